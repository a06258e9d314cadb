// How the pieces of a body move off. They start as the rigid whole that they were, and take the blow as one. Only then
// are they spread, by motions that have no momentum and no angular momentum, and that a share of the energy which the
// blow has cost pays for.
#pragma once

#include "fracture/framework.hpp"
#include "world/state.hpp"

namespace hazumi::fracture {

/// One side of a blow.
struct RigidMotion {
    Position center;
    Vec3d velocity, spin;
    Vec3d inverseMass;
    Tensor inverseInertia;

    [[nodiscard]] Vec3d velocityAt(const Position& point) const { return velocity + cross(spin, point - center); }
    /// In 1/kg: the speed along `direction` that a unit impulse gives the point.
    [[nodiscard]] double yieldAt(const Position& point, const Vec3d& direction) const;
    void push(const Position& point, const Vec3d& impulse);
};

/// A body as it stands at some time in the step, on its path.
struct Moment {
    Moment(const State& state, Index body, float at);

    float time;  // s into the step; no earlier than the body's clock
    Quat rotation;
    RigidMotion motion;
};

/// The loose pieces of one body, while their velocities are worked out.
class Scatter {
public:
    /// They take over the momentum and the angular momentum of the whole.
    Scatter(const State& state, std::span<const Index> pieces, Index whole, const Moment& moment);

    /// Moves each away from their centre, so that every crack opens: at a mean `speed`, or with `energy` J if that is
    /// less.
    void burst(double speed, double energy);
    /// Moves an impulse that they took as one to those near its point, as far as `energy` J allow.
    void concentrate(const Position& point, const Vec3d& impulse, double energy);
    /// Gives the bodies their velocities.
    void release(State& state) const;
    /// Sets `marks` to `mark` for each piece that moves with nothing but the rigid motion and the burst.
    void markCalm(const State& state, Index mark, std::span<Index> marks) const;

    RigidMotion motion;  // of all of them as one

private:
    struct Member {
        Index body;
        double mass;
        Vec3d arm;        // m from their centre
        Vec3d extra;      // m/s beyond the rigid motion
        double kick = 0;  // m/s at most that `concentrate` gave it
    };

    void addInternal(std::span<const Vec3d> velocities, double energy);

    std::vector<Member> members_;
    double mass_ = 0;
};

}  // namespace hazumi::fracture
