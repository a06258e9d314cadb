// A seeded player that runs and jumps round a level, and judges its character by the world's queries.
#pragma once

#include <algorithm>

#include "lab.hpp"

namespace hazumi::lab {

class Bot {
public:
    /// It keeps within about `range` m of where it starts.
    Bot(World& world, const CharacterDef& def, float range, std::uint32_t seed)
        : world_(world), def_(def), range_(range), dice_(seed), id_(*world.addCharacter(def)) {}

    /// Plays one step, and says what went wrong in it, if anything.
    std::string play() {
        const CharacterState before = *world_.state(id_);
        if (dice_.below(40) == 0)
            wish_ = levelOf(dice_.inCube(6) + toFloat(def_.position - before.position) * (4 / range_));
        if (dice_.below(90) == 0) world_.jump(id_, dice_.between(2, 6));
        world_.walk(id_, wish_);
        world_.step();

        const CharacterState now = *world_.state(id_);
        const Vec3 move = toFloat(now.position - before.position), middle{0, def_.height / 2, 0};
        travelled += length(move);
        hanging_ = !now.onGround && length(move) < 1e-3f ? hanging_ + 1 : 0;
        const bool still = before.onGround && now.onGround && length(move) * 60 < 0.01f * length(wish_);
        if (!world_.overlaps(capsule(-0.005f), {now.position}, level)->empty()) return "it is inside the level";
        if (length(move) > 0 && *world_.castRay({before.position + toDouble(middle), move, length(move)}, level))
            return "it went through a surface";
        if (hanging_ > 10) return "it hangs in the air";
        return still && !facesWall() && hasWayOn(now) ? "it sticks where it could go on" : "";
    }

    [[nodiscard]] Position position() const { return world_.state(id_)->position; }

    double travelled = 0;  // m

private:
    static constexpr QueryFilter level{.moving = false};

    static Vec3 levelOf(Vec3 vector) { return {vector.x, 0, vector.z}; }

    [[nodiscard]] Shape capsule(float growth) const {
        return Capsule{def_.radius + growth, def_.height - 2 * def_.radius, {}, {0, def_.height / 2, 0}};
    }

    /// Straight against a wall it has no side to slide to. A steep slope counts as an upright wall.
    [[nodiscard]] bool facesWall() const {
        return std::ranges::any_of(*world_.touches(id_), [&](const CharacterTouch& touch) {
            const Vec3 wall = normalized(levelOf(touch.normal));
            return touch.kind == TouchKind::Wall && length(across(wish_, wall)) < 0.01f * length(wish_);
        });
    }

    /// Whether the capsule can go 5 cm, level or up its ground, in a direction within 75 degrees of the wish.
    [[nodiscard]] bool hasWayOn(const CharacterState& now) const {
        for (int degrees = -75; degrees <= 75; degrees += 5) {
            Vec3 way = rotate(rotationAbout({0, 1, 0}, degrees * pi / 180), wish_);
            way.y = max(-dot(way, now.groundNormal) / now.groundNormal.y, 0.0f);
            if (!*world_.castShape(capsule(0), {}, {now.position, way, 0.05f}, level)) return true;
        }
        return false;
    }

    World& world_;
    CharacterDef def_;
    float range_;
    Dice dice_;
    CharacterId id_;
    Vec3 wish_;
    int hanging_ = 0;  // steps
};

}  // namespace hazumi::lab
