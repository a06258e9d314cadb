// The start of a vehicle's slice: the driver acts, the wheels are cast, and their rows are aimed.

#include "vehicles/rolling.hpp"
#include "vehicles/tuning.hpp"
#include "world/contacts.hpp"

namespace hazumi {

/// Where the chassis is expected at the end of the slice.
struct Rolling::Course {
    Position center;
    Mat3 axes;       // right, up and forward
    Quat toMiddle;   // turns those back to the middle of the slice
    Vec3 shift;      // m in the slice
    float duration;  // s
    float end;       // s into the step
};

Rolling::Rolling(State& state, Vehicle& vehicle, std::span<WheelRows> rows)
    : state_(&state),
      vehicle_(&vehicle),
      wheels_(state.vehicles.wheelsOf(vehicle)),
      rows_(rows),
      velocity_(&state.bodies.velocity(vehicle.chassis)),
      inverseMass_(state.bodies.inverseMasses[vehicle.chassis].linear) {}

// Each wheel points across the line from its hub to the centre of the turn (Ackermann). One that leans needs less lock.
void Rolling::steerWheels(float upright) {
    const float curvature = commands_.curvature;
    for (Wheel& wheel : wheels_) {
        const Vec3& hub = wheel.tuning.hub;
        const float tangent = (hub.z - vehicle_->pivot) * curvature / max(1 - hub.x * curvature, 0.2f);
        wheel.motion.steer = wheel.tuning.steers ? tangent * upright : 0;
    }
}

void Rolling::aim(Index index, const WheelTouch& touch, const Mat3& axes, const Course& course, const Vec3& arm,
                  bool coupled) {
    const Bodies& bodies = state_->bodies;
    WheelRows& rows = rows_[index];
    const Velocity<float>& ground = bodies.velocity(touch.body);
    const Vec3 groundShift = ground.linear * (course.end - course.duration / 2 - bodies.poses[touch.body].clock);
    rows.ground = coupled ? touch.body : none;
    rows.groundArm = toFloat(course.center - bodies[touch.body].center) - course.shift / 2.0f + arm - groundShift;

    Vec3 carried = coupled ? Vec3{} : ground.linear + cross(ground.angular, rows.groundArm);
    if (bodies.forms[touch.body].oddSurface)
        carried +=
            across(rotate(bodies.poses[touch.body].rotation, bodies.specs[touch.body].surfaceVelocity), touch.normal);
    const auto along = [&](const Vec3& direction) {
        const Vec3 moment = cross(arm, direction), turn = bodies.inverseMasses[vehicle_->chassis].angular * moment;
        float mobility = dot(direction, scaled(inverseMass_, direction)) + dot(moment, turn);
        if (coupled) {
            const InverseMass<float>& other = bodies.inverseMasses[touch.body];
            const Vec3 lever = cross(rows.groundArm, direction);
            mobility += dot(direction, scaled(other.linear, direction)) + dot(lever, other.angular * lever);
        }
        return WheelAxis{direction, moment, turn, mobility, dot(direction, carried)};
    };
    const Vec3 ahead = normalized(cross(touch.normal, rotate(course.toMiddle, axes.x)), axes.z);
    rows.normal = along(touch.normal);
    rows.ahead = along(ahead);
    rows.aside = along(cross(ahead, touch.normal));
    rows.leverage = 1 / max(dot(touch.normal, axes.y), 0.5f);

    const Material& material = materialOf(*state_, touch.body, touch.leaf);
    const Tyre& tyre = vehicle_->def->wheels[index].tyre;
    const WheelTuning& tuning = wheels_[index].tuning;
    rows.tyre = {tyre.grip * gripShareOn(material.staticFriction),
                 tyre.slidingGrip * gripShareOn(material.dynamicFriction), tuning.peakSlip, 3 * tuning.radius};
}

void Rolling::place(Index index, const Tier& tier, const Course& course) {
    Wheel& wheel = wheels_[index];
    const WheelTuning& tuning = wheel.tuning;
    WheelMotion& motion = wheel.motion;
    WheelRows& rows = rows_[index];
    const Vec3 ahead = normalized(course.axes.z + course.axes.x * motion.steer), hub = course.axes * tuning.hub;
    const WheelCast cast{course.center + toDouble(hub),
                         {cross(ahead, course.axes.y), course.axes.y, ahead},
                         tuning.radius,
                         tuning.width,
                         -tuning.droop,
                         tuning.travel + max(-dot(course.shift, course.axes.y), 0.0f),
                         course.end};
    const WheelTouch touch = castWheel(*state_, vehicle_->chassis, cast);
    const Feature ground = touch.body == none ? Feature{} : state_->featureOf(touch.body, touch.leaf);
    const bool stood = static_cast<bool>(wheel.ground.body);
    changedGround = changedGround || ground.body != wheel.ground.body;
    wheel.ground = ground;
    if (tier.start == 0) motion.turned = motion.risen = 0;
    if (!ground.body) {
        motion.load = motion.traction = motion.cornering = motion.sideSpeed = 0;
        motion.groundSpeed = vehicle_->motion.speed;
        motion.risen += -tuning.droop - std::exchange(motion.lift, -tuning.droop);
        rows.ground = none;
        return;
    }

    motion.arm = hub + touch.point;
    motion.normal = touch.normal;
    const bool coupled = tier.holds(state_->bodies, touch.body);
    movesGround = movesGround || coupled;
    aim(index, touch, cast.axes, course, rotate(course.toMiddle, motion.arm), coupled);

    const float closing = -speedAlong(rows, rows.normal) * rows.leverage;
    const float start = touch.lift - closing * course.duration;
    if (!stood) motion.risen += start - std::exchange(motion.lift, start);
    rows.rising = (start - motion.lift) / course.duration;
    rows.slip = stood ? sqrt(square(wheels_[tuning.rotor].motion.speed - motion.groundSpeed) + square(motion.sideSpeed))
                      : infinity;
}

void Rolling::aimBalance(const Mat3& axes) {
    const Vec3 vertical = -normalized(state_->settings.gravity, -axes.y);
    rollAxis_ = axes.z;
    rollTurn_ = state_->bodies.inverseMasses[vehicle_->chassis].angular * rollAxis_;
    const float lean = angleOf(dot(vertical, axes.y), -dot(vertical, axes.x));
    leanError_ = angleOf(1.0f, commands_.lean) - lean;
}

void Rolling::begin(const Tier& tier) {
    Vehicle& vehicle = *vehicle_;
    tune(*state_, vehicle, wheels_);
    substep_ = tier.substep();
    const BodyPose<float>& pose = state_->bodies.poses[vehicle.chassis];
    const float end = tier.start + tier.duration, left = end - pose.clock;
    const Course course{state_->bodies[vehicle.chassis].center + toDouble(velocity_->linear * left),
                        toMatrix(rotationBy(velocity_->angular * left) * pose.rotation) * vehicle.axes,
                        rotationBy(velocity_->angular * (-tier.duration / 2)),
                        velocity_->linear * tier.duration,
                        tier.duration,
                        end};
    const Mat3 now = toMatrix(pose.rotation) * vehicle.axes;
    up_ = now.y;
    yaw_ = dot(velocity_->angular, up_) * (substep_ - tier.duration) / 2;

    Vec3 velocity = velocity_->linear;
    const auto standing =
        std::ranges::find_if(wheels_, [](const Wheel& wheel) { return wheel.ground.body != BodyId{}; });
    if (standing != wheels_.end()) velocity -= state_->bodies.velocity(standing->ground.body.index).linear;
    vehicle.motion.speed = dot(velocity, now.z);
    commands_ = operate(vehicle, wheels_, tier.duration);

    const bool leans = vehicle.def->kind == VehicleKind::Motorcycle;
    if (leans) aimBalance(now);
    steerWheels(leans ? 1 / sqrt(1 + square(commands_.lean)) : 1);
    for (Index index = 0; index < wheels_.size(); ++index) place(index, tier, course);
}

}  // namespace hazumi
