// Where the copies of a repeated object or group go. The same seed gives the same bits on every machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "hazumi/scene.hpp"
#include "math/vector.hpp"
#include "scene/read_values.hpp"

namespace hazumi::format {

/// How one copy differs from the original.
struct Copy {
    Position shift{};  // m
    Quaternion<double> turn{};
    Vec3 push{};  // m/s
    float size = 1;
    std::string_view color{};
};

class Repeat {
public:
    Repeat(Json json, Members& members);

    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// The copies in turn.
    Copy next();

private:
    enum class ColorBy : std::uint8_t { Random, Order, Layer };
    struct Cell {
        std::uint32_t x = 0, y = 0, z = 0;
    };

    void readGrid(Json grid);
    [[nodiscard]] Cell layerSize(std::uint32_t layer) const;
    Position nextInGrid();
    Position nextInRow();
    double random();  // from -1 to 1
    std::size_t randomIndex(std::size_t size);
    Position randomWithin(const Position& reach);
    Quaternion<double> randomTurn();

    std::uint32_t count_ = 0;
    std::optional<Cell> grid_;
    Position spacing_{1, 1, 1};
    Axes taper_;
    Position step_;
    Quat turn_;
    Position jitter_;
    Position velocityJitter_;
    Axes randomAxes_;
    std::vector<float> sizes_;
    std::vector<std::string> colors_;
    ColorBy colorBy_ = ColorBy::Random;

    Hasher random_;
    std::uint32_t made_ = 0;
    Cell cell_;
    Position rowEnd_;
    Quaternion<double> rowHeading_;
};

/// A group's axes as seen from the scene's.
struct Frame {
    Position position{};
    Quaternion<double> rotation{};
};

Quaternion<double> toPrecise(const Quat& rotation);
Quat toRounded(const Quaternion<double>& rotation);

/// These take a body or a joint from a frame's axes into those around it.
void carry(const Frame& frame, BodyDef& body);
void carry(const Frame& frame, SceneJoint& joint);

}  // namespace hazumi::format
