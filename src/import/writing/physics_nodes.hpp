// The nodes of a glTF physics file that is being written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/writing/glb_writer.hpp"

namespace hazumi::import {

/// A collider, a trigger or both. It has a `shape` or a `mesh`.
struct WrittenVolume {
    Index shape = none, mesh = none;
    bool convexHull = false;
    bool solid = false, senses = false;
    Index material = none, filter = none;
};

struct WrittenMotion {
    const BodyDef* body = nullptr;
    float mass = 0;  // kg
    float gravityFactor = 1;
};

struct WrittenJoint {
    Index connectedNode = none, joint = none;
    bool enableCollision = false;
};

struct WrittenNode {
    std::string name{};
    Pose pose{};
    Vec3 scale{1, 1, 1};
    Index mesh = none;
    std::vector<Index> children{};

    bool simulated = false;  // has the extension, even if that is empty
    std::optional<WrittenMotion> motion{};
    std::optional<WrittenVolume> volume{};
    std::vector<Index> triggers{};  // the members of its compound trigger
    std::optional<WrittenJoint> joint{};
};

/// -1 along each axis that a scale mirrors.
inline Vec3 signsOf(const Vec3& scale) {
    return {scale.x < 0 ? -1.0f : 1.0f, scale.y < 0 ? -1.0f : 1.0f, scale.z < 0 ? -1.0f : 1.0f};
}

/// What to write below a node of that scale, to have `rotation` in the node's unmirrored axes.
Quat belowMirror(const Quat& rotation, const Vec3& scale);

void writePhysicsNode(format::JsonWriter& json, const WrittenNode& node, bool withFilters);

}  // namespace hazumi::import
