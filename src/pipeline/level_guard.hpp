// The level is solid. Contacts are soft, and are found along the path that a body had before the solver, so a heavy
// load could press a body through a thin floor, and a motor could fling it through a wall. This guard has the last word
// on each new pose. It holds two rules:
//
//   1. The centre of no convex piece crosses a fixed or kinematic surface.
//   2. No part of a body sinks deeper into one than half its core, or than it was before.
//
// Collision pushes a piece out toward the side where its centre is, so by the first rule it never forgets which side
// the body came from. The guard only moves a body back, and leaves its velocity for the next step's contacts.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Where a body is to go, from its pose at its clock.
struct Move {
    Vec3 shift;  // m
    Quat rotation;
    float time;  // s into the step at which it arrives
};

class alignas(128) LevelGuard {
public:
    explicit LevelGuard(Memory memory) : memory_(memory) {}

    /// The move, or one near it that keeps the rules. It reads no dynamic body but this one.
    Move allow(const State& state, Index body, const Move& wanted);

private:
    /// The body and one of the level, at the start and at the end of the move, from the body's centre at the start.
    struct Encounter {
        Collider body[2], level[2];
        Index index;  // of the one of the level
    };

    void gatherObstacles(const State& state, Index body, const Move& move);
    static Vec3 undoCrossings(const State& state, const Encounter& encounter, float clearance);
    Vec3 undoOverlap(const State& state, const Encounter& encounter, float maxDepth);

    Memory memory_;
    Array<Index> obstacles_{memory_};
    Array<Manifold> manifolds_{memory_};
    CollisionScratch collision_{memory_};
};

}  // namespace hazumi
