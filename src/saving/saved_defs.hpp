// The public definitions and events, as a saved state holds them. Released files depend on the order of these
// fields: a new field goes at the end of its list, under a test of `Archive::format`.
#pragma once

#include "base/archive.hpp"
#include "hazumi/character.hpp"
#include "hazumi/events.hpp"
#include "hazumi/joint.hpp"
#include "hazumi/settings.hpp"

namespace hazumi {

void transfer(Archive& archive, WorldSettings& settings);
/// Without its shape, which is a number in a ShapeTable.
void transfer(Archive& archive, BodyDef& def);
void transfer(Archive& archive, JointDef& def);
void transfer(Archive& archive, CharacterDef& def);
void transfer(Archive& archive, CharacterTouch& touch);

void transfer(Archive& archive, Feature& feature);
void transfer(Archive& archive, BodyPair& event);
void transfer(Archive& archive, Hit& event);
void transfer(Archive& archive, SensorEvent& event);
void transfer(Archive& archive, JointBreak& event);

/// Each distinct shape once. A compound comes after its parts, which it names by number.
class ShapeTable {
public:
    /// Adds the shape if it is new.
    std::uint32_t numberOf(const Shape& shape);

    std::vector<Shape> shapes;

private:
    std::vector<std::vector<std::uint32_t>> buckets_;  // of numbers, by hash
};

void transfer(Archive& archive, ShapeTable& table);

}  // namespace hazumi
