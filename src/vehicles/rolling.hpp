// One vehicle through the substeps of a slice: its suspension, tyres, brakes and engine as rows of the solver.
//
// Each wheel is cast once, from where the chassis is expected at the end of the slice, and the ground under it rises
// evenly from where the last cast left it. So a kerb that passes within one step lifts the wheel by just its height.
#pragma once

#include "solver/solver.hpp"
#include "vehicles/driver.hpp"
#include "vehicles/tyre.hpp"
#include "vehicles/wheel_cast.hpp"

namespace hazumi {

/// A direction in which a wheel pushes its chassis, and the ground the other way.
struct WheelAxis {
    Vec3 direction;
    Vec3 moment, turn;   // its moment about the chassis's centre, and the spin that a unit impulse gives that
    float mobility = 0;  // 1/kg
    float offset = 0;    // m/s along it, of ground that no impulse moves
};

/// A wheel's working memory.
struct WheelRows {
    WheelAxis normal, ahead, aside;
    Index ground = none;  // if its impulses move that
    Vec3 groundArm;       // m
    float leverage = 1;   // m of lift for each m along the normal
    float rising = 0;     // m/s of lift that the shape of the ground adds
    float slip = 0;       // m/s, as the last substep left it
    TyreOnGround tyre;
};

class Rolling {
public:
    Rolling(State& state, Vehicle& vehicle, std::span<WheelRows> rows);

    /// Casts the wheels. It changes only this vehicle.
    void begin(const Tier& tier);
    void warmStart();
    void push();
    void follow();

    bool movesGround = false;    // it pushes some body other than its chassis
    bool changedGround = false;  // some wheel stands on another body than before

private:
    struct Course;

    void steerWheels(float upright);
    void place(Index index, const Tier& tier, const Course& course);
    void aim(Index index, const WheelTouch& touch, const Mat3& axes, const Course& course, const Vec3& arm,
             bool coupled);
    void aimBalance(const Mat3& axes);

    [[nodiscard]] float speedAlong(const WheelRows& rows, const WheelAxis& axis) const;
    /// Changes a force of the last substep, in N.
    void exert(const WheelRows& rows, const WheelAxis& axis, float change);

    void spinWheels();
    void pushEngine();
    void pushDifferential();
    void pushTracks();
    void pushSuspension(Index index);
    void pushTyre(Index index);
    void pushBalance();

    State* state_;
    Vehicle* vehicle_;
    std::span<Wheel> wheels_;
    std::span<WheelRows> rows_;
    Velocity<float>* velocity_;
    Vec3 inverseMass_;
    Commands commands_;
    float substep_ = 0;
    Vec3 up_;
    float yaw_ = 0;  // rad that it has turned about `up_` since the middle of the slice
    Vec3 rollAxis_, rollTurn_;
    float leanError_ = 0;  // rad that a rider has yet to lean it to the right
};

}  // namespace hazumi
