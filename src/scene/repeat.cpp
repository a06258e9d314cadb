#include "scene/repeat.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace hazumi::format {
namespace {

constexpr std::array colorByNames{"random", "order", "layer"};
constexpr Rule copies{1, limits::bodies};
constexpr Rule reach{0, limits::position};

Position carried(const Frame& frame, const Position& point) { return frame.position + rotate(frame.rotation, point); }

Vec3 turned(const Frame& frame, const Vec3& direction) { return toFloat(rotate(frame.rotation, toDouble(direction))); }

}  // namespace

Repeat::Repeat(Json json, Members& members) {
    for (const char* ofRow : {"count", "step", "turn"})
        for (const char* ofGrid : {"grid", "spacing", "taper"})
            members.exclude(ofRow, ofGrid, "a row takes count, step and turn; a grid takes grid, spacing and taper");
    const bool isRow = members.get("count", count_, copies);
    members.get("step", step_, rules::place);
    if (const Json turn = members.take("turn")) turn_ = readEuler(turn);
    members.get("spacing", spacing_, rules::place);
    members.get("taper", taper_);
    if (const Json grid = members.take("grid")) {
        readGrid(grid);
    } else if (!isRow) {
        json.fail(R"(expected "count" or "grid")", R"(such as {"grid": [4, 2, 4], "spacing": [1, 1, 1]})");
    }

    members.get("jitter", jitter_, reach);
    members.get("velJitter", velocityJitter_, {0, limits::speed});
    members.get("randomRot", randomAxes_);
    members.get("sizes", sizes_, rules::positive);
    members.get("colors", colors_, rules::color);
    members.get("colorBy", colorBy_, {.words = colorByNames});
    std::uint64_t seed = 0;
    members.get("seed", seed);
    random_.add(seed);

    const bool spreads = (grid_ ? spacing_ : step_) != Position{} || jitter_ != Position{} || json.find("turn");
    if (count_ > 1 && !spreads) {
        json.warn("all " + std::to_string(count_) + " copies are in one place; set them apart with " +
                  (grid_ ? R"("spacing")" : R"("step", such as [0, 1, 0])"));
    }
}

void Repeat::readGrid(Json grid) {
    std::vector<std::uint32_t> cells;
    read(grid, cells, copies);
    if (cells.size() != 3)
        grid.fail("expected 3 numbers, found " + std::to_string(cells.size()), "copies along x, y and z");
    if (grid.failed()) return;

    grid_ = Cell{cells[0], cells[1], cells[2]};
    double total = 0;
    for (std::uint32_t layer = 0; layer < cells[1]; ++layer) {
        const Cell size = layerSize(layer);
        if (size.x == 0 || size.z == 0) break;
        total += static_cast<double>(size.x) * size.z;
    }
    if (!grid.exceeds(total, limits::bodies, "copies")) count_ = static_cast<std::uint32_t>(total);
}

Repeat::Cell Repeat::layerSize(std::uint32_t layer) const {
    const Cell base = grid_.value_or(Cell{});
    const auto along = [&](std::uint32_t cells, bool tapers) {
        return tapers ? cells - std::min(cells, layer) : cells;
    };
    return {along(base.x, taper_.x), 1, along(base.z, taper_.z)};
}

Copy Repeat::next() {
    const std::uint32_t layer = cell_.y;
    Copy copy{.turn = rowHeading_};
    copy.shift = grid_ ? nextInGrid() : nextInRow();

    // Every copy draws the same numbers whichever keys are given, so that adding colours moves nothing.
    copy.shift += randomWithin(jitter_);
    copy.push = toFloat(randomWithin(velocityJitter_));
    copy.turn = randomTurn() * copy.turn;
    const std::size_t size = randomIndex(sizes_.size());
    std::size_t color = randomIndex(colors_.size());
    if (colorBy_ != ColorBy::Random) color = colorBy_ == ColorBy::Order ? made_ : layer;
    if (!sizes_.empty()) copy.size = sizes_[size];
    if (!colors_.empty()) copy.color = colors_[color % colors_.size()];
    ++made_;
    return copy;
}

/// Each layer is centred on the original, and the layers rise from it.
Position Repeat::nextInGrid() {
    const Cell size = layerSize(cell_.y);
    const Position place{cell_.x - (size.x - 1) / 2.0, static_cast<double>(cell_.y), cell_.z - (size.z - 1) / 2.0};
    if (++cell_.x == size.x) cell_ = {0, cell_.y, cell_.z + 1};
    if (cell_.z == size.z) cell_ = {0, cell_.y + 1, 0};
    return scaled(place, spacing_);
}

/// Half of each turn comes before the step, so that copies on an arc lie along it, as the original does.
Position Repeat::nextInRow() {
    const Position place = rowEnd_;
    Quaternion<double> turn = toPrecise(turn_);
    if (turn.w < 0) turn = {-turn.x, -turn.y, -turn.z, -turn.w};
    const Quaternion<double> halfTurn = normalized(Quaternion<double>{turn.x, turn.y, turn.z, turn.w + 1});
    rowEnd_ += rotate(rowHeading_ * halfTurn, step_);
    rowHeading_ = normalized(rowHeading_ * turn);
    return place;
}

double Repeat::random() {
    random_.add(std::uint64_t{0});
    return static_cast<double>(random_.value() >> 11) * 0x1p-52 - 1;
}

std::size_t Repeat::randomIndex(std::size_t size) {
    random_.add(std::uint64_t{0});
    return static_cast<std::size_t>(((random_.value() >> 32) * size) >> 32);
}

Position Repeat::randomWithin(const Position& most) {
    return scaled(Position{random(), random(), random()}, most);  // braces are evaluated in order
}

Quaternion<double> Repeat::randomTurn() {
    // A point in the unit ball of quaternions points evenly in all directions. With an axis left out it still
    // does among the rest, so one axis alone gives an even angle about it.
    for (;;) {
        const Quaternion<double> point{random(), random(), random(), random()};
        if (dot(point, point) > 1 || square(point.w) < 1e-12) continue;
        if (randomAxes_ == Axes{}) return {};
        return normalized(Quaternion<double>{randomAxes_.x ? point.x : 0, randomAxes_.y ? point.y : 0,
                                             randomAxes_.z ? point.z : 0, point.w});
    }
}

Quaternion<double> toPrecise(const Quat& rotation) {
    return normalized(Quaternion<double>{rotation.x, rotation.y, rotation.z, rotation.w});
}

Quat toRounded(const Quaternion<double>& rotation) {
    const Vec3 vector = toFloat(vectorPart(rotation));
    return {vector.x, vector.y, vector.z, static_cast<float>(rotation.w)};
}

void carry(const Frame& frame, BodyDef& body) {
    body.position = carried(frame, body.position);
    body.rotation = toRounded(frame.rotation * toPrecise(body.rotation));
    body.velocity = turned(frame, body.velocity);
    body.angularVelocity = turned(frame, body.angularVelocity);
}

void carry(const Frame& frame, SceneJoint& joint) {
    JointDef& def = joint.joint;
    if (!def.up && (def.type == JointType::Wheel || def.type == JointType::SixAxis)) {
        const Vec3 up = across(Vec3{0, 1, 0}, normalized(def.axis));
        if (lengthSquared(up) > 1e-6f) def.up = up;  // the default is the group's up, not the world's
    }
    def.anchor = carried(frame, def.anchor);
    def.axis = turned(frame, def.axis);
    if (def.anchorB) def.anchorB = carried(frame, *def.anchorB);
    if (def.up) def.up = turned(frame, *def.up);
    if (def.linkage && def.linkage->axisB) def.linkage->axisB = turned(frame, *def.linkage->axisB);
    if (def.linkage && !(def.type == JointType::Path && def.frames && joint.b)) {
        for (Position& point : def.linkage->points) point = carried(frame, point);
        for (Vec3& up : def.linkage->ups) up = turned(frame, up);
    }
    if (def.frames && !joint.b) {
        Pose& pose = def.frames->b;
        pose = {carried(frame, pose.position), toRounded(frame.rotation * toPrecise(pose.rotation))};
    }
}

}  // namespace hazumi::format
