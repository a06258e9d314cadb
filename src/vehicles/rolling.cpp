// A vehicle's substep. Every force starts from what it was in the last one, and is then corrected once.

#include "vehicles/rolling.hpp"

namespace hazumi {
namespace {

constexpr float stopStiffness = 12;  // of a bump stop, in times the spring's
// A damper's valve opens at this many times the load at rest. Without one, a kerb at speed would throw the car.
constexpr float damperLimit = 2;

// Shares of the peak slip that the assists allow. A wheel that does not steer keeps more in hand, so the tail stays
// behind.
constexpr float frontBrakeSlip = 0.9f, rearBrakeSlip = 0.5f, driveSlip = 0.6f;

constexpr float leanRate = 8;  // 1/s at which a rider mends the lean

}  // namespace

float Rolling::speedAlong(const WheelRows& rows, const WheelAxis& axis) const {
    const float own = dot(axis.direction, velocity_->linear) + dot(axis.moment, velocity_->angular) - axis.offset;
    if (rows.ground == none) return own;
    const Velocity<float>& ground = state_->bodies.velocity(rows.ground);
    return own - dot(axis.direction, ground.linear + cross(ground.angular, rows.groundArm));
}

void Rolling::exert(const WheelRows& rows, const WheelAxis& axis, float change) {
    const Vec3 impulse = axis.direction * (change * substep_);
    velocity_->linear += scaled(inverseMass_, impulse);
    velocity_->angular += axis.turn * (change * substep_);
    if (rows.ground == none) return;
    const InverseMass<float>& inverseMass = state_->bodies.inverseMasses[rows.ground];
    Velocity<float>& ground = state_->bodies.velocity(rows.ground);
    ground.linear -= scaled(inverseMass.linear, impulse);
    ground.angular -= inverseMass.angular * cross(rows.groundArm, impulse);
}

void Rolling::warmStart() {
    for (Index index = 0; index < wheels_.size(); ++index) {
        if (!wheels_[index].ground.body) continue;
        const WheelRows& rows = rows_[index];
        const WheelMotion& motion = wheels_[index].motion;
        exert(rows, rows.normal, motion.load);
        exert(rows, rows.ahead, motion.traction);
        exert(rows, rows.aside, motion.cornering);
    }
    velocity_->angular += rollTurn_ * (vehicle_->motion.balancing * substep_);
}

// The solver repeats the last substep's impulses on bodies, and this does so on the wheels.
void Rolling::spinWheels() {
    for (const Wheel& wheel : wheels_) {
        const WheelMotion& motion = wheel.motion;
        Wheel& rotor = wheels_[wheel.tuning.rotor];
        const float force =
            wheel.tuning.gearing * vehicle_->motion.torque + motion.shared + motion.braking - motion.traction;
        rotor.motion.speed += force * substep_ / rotor.tuning.mass;
    }
}

// Open differentials give each wheel a fixed share of the torque, and so turn at the same mean of the wheels' spins.
// The engine is a motor on that mean, which stops at its own limit, or with assists at the limit of the tyres.
void Rolling::pushEngine() {
    float& torque = vehicle_->motion.torque;
    if (commands_.torque == 0 && torque == 0) return;
    const float sign = commands_.torque < 0 ? -1 : 1;
    float spin = 0, mobility = 0, gripping = 0;
    for (const Wheel& wheel : wheels_) {
        const WheelTuning& tuning = wheel.tuning;
        const float speed = max(sign * wheel.motion.groundSpeed, 0.0f);
        spin += tuning.gearing * wheel.motion.speed;
        mobility += square(tuning.gearing) * substep_ / tuning.mass;
        gripping += tuning.gearing * (speed + driveSlip * tuning.peakSlip * max(speed, 6 * tuning.radius));
    }
    const bool assisted = vehicle_->def->assists && vehicle_->def->kind != VehicleKind::Tracked;
    const float limit = assisted ? sign * min(gripping, abs(commands_.topSpin)) : commands_.topSpin;
    const float wanted = clamp(torque + (limit - spin) * inverseOrZero(mobility), min(commands_.torque, 0.0f),
                               max(commands_.torque, 0.0f));
    const float change = wanted - std::exchange(torque, wanted);
    for (Wheel& wheel : wheels_) wheel.motion.speed += wheel.tuning.gearing * change * substep_ / wheel.tuning.mass;
}

// The clutches of a limited-slip differential draw the driven wheels toward one speed, with forces that add up to
// nothing, and that grow with the torque that it passes on.
void Rolling::pushDifferential() {
    const float most = vehicle_->def->drivetrain.limitedSlip * abs(vehicle_->motion.torque);
    const auto freeSpeed = [&](const Wheel& wheel) {
        return wheel.motion.speed - wheel.motion.shared * substep_ / wheel.tuning.mass;
    };
    float momentum = 0, mass = 0;
    for (const Wheel& wheel : wheels_) {
        if (wheel.tuning.gearing == 0) continue;
        momentum += wheel.tuning.mass * freeSpeed(wheel);
        mass += wheel.tuning.mass;
    }
    const float mean = momentum * inverseOrZero(mass);
    const auto forceOn = [&](const Wheel& wheel) { return (mean - freeSpeed(wheel)) * wheel.tuning.mass / substep_; };
    float share = 1;
    for (const Wheel& wheel : wheels_)
        if (wheel.tuning.gearing > 0 && abs(forceOn(wheel)) * share > most * wheel.tuning.gearing)
            share = most * wheel.tuning.gearing / abs(forceOn(wheel));
    for (Wheel& wheel : wheels_) {
        const float force = wheel.tuning.gearing > 0 ? forceOn(wheel) * share : 0;
        wheel.motion.speed += (force - std::exchange(wheel.motion.shared, force)) * substep_ / wheel.tuning.mass;
    }
}

// A motor runs one track against the other. It is strong enough to make both slide.
void Rolling::pushTracks() {
    const auto other = std::ranges::find_if(wheels_, [](const Wheel& wheel) { return wheel.tuning.rotor != 0; });
    if (other == wheels_.end()) return;
    const bool firstIsLeft = wheels_[0].tuning.hub.x < other->tuning.hub.x;
    Wheel &left = firstIsLeft ? wheels_[0] : *other, &right = firstIsLeft ? *other : wheels_[0];
    const float most =
        vehicle_->tunedFor.mass * max(vehicle_->tunedFor.gravity, 9.81f) * vehicle_->def->wheels[0].tyre.grip;
    const float error = commands_.trackGap - (left.motion.speed - right.motion.speed);
    const float force =
        clamp(left.motion.shared + error / (substep_ / left.tuning.mass + substep_ / right.tuning.mass), -most, most);
    left.motion.speed += (force - std::exchange(left.motion.shared, force)) * substep_ / left.tuning.mass;
    right.motion.speed += (-force - std::exchange(right.motion.shared, -force)) * substep_ / right.tuning.mass;
}

// The strut pushes with restLoad + k x + c x', and the damper is solved at the speed that it leaves. A spring that is
// stiff beside the substep is solved so too, as a joint's is.
void Rolling::pushSuspension(Index index) {
    const WheelTuning& tuning = wheels_[index].tuning;
    WheelMotion& motion = wheels_[index].motion;
    const WheelRows& rows = rows_[index];
    const float mobility = rows.normal.mobility * square(rows.leverage) * substep_;  // m/s of lift for each N of strut
    const float rate = rows.rising - speedAlong(rows, rows.normal) * rows.leverage;

    const float past = motion.lift - tuning.travel;
    const float stiffness = tuning.stiffness * (past > 0 ? 1 + stopStiffness : 1) + 2 * tuning.barStiffness;
    float spring = tuning.restLoad + tuning.stiffness * (motion.lift + stopStiffness * max(past, 0.0f));
    if (tuning.opposite != none) {
        const Wheel& other = wheels_[tuning.opposite];
        spring += tuning.barStiffness * (motion.lift - max(other.motion.lift, -other.tuning.droop));
    }
    const float limit = damperLimit * max(tuning.restLoad, tuning.stiffness * tuning.radius / 3);
    float damping = rate > 0 ? min(tuning.damping, limit / rate) : tuning.damping;
    if (past > 0 && rate < 0) damping *= 4;  // a bump stop gives little back
    damping += stiffness * substep_ * min(4 * stiffness * mobility * substep_, 1.0f);

    const float strut = motion.load / rows.leverage;
    const float wanted = strut + (spring + damping * rate - strut) / (1 + damping * mobility);
    const float load = motion.lift + rate * substep_ < -tuning.droop ? 0 : max(wanted, 0.0f) * rows.leverage;
    exert(rows, rows.normal, load - std::exchange(motion.load, load));
}

// A wheel is far lighter than its load, so its brake and its tyre are solved together: first as if the brake held it,
// and if the brake cannot, with all that the brake has. The tyre is a damper whose force is its limit when it slides at
// its give.
void Rolling::pushTyre(Index index) {
    Wheel& wheel = wheels_[index];
    WheelMotion& motion = wheel.motion;
    WheelRows& rows = rows_[index];
    const Tyre& tyre = vehicle_->def->wheels[index].tyre;
    float& tread = wheels_[wheel.tuning.rotor].motion.speed;
    const float h = substep_, yield = h / wheels_[wheel.tuning.rotor].tuning.mass;

    Grip grip;
    float ahead = 0, aside = 0;  // m/s without the tyre's forces
    if (wheel.ground.body) {
        motion.groundSpeed = speedAlong(rows, rows.ahead);
        motion.sideSpeed = speedAlong(rows, rows.aside) + yaw_ * motion.groundSpeed;
        ahead = motion.groundSpeed - rows.ahead.mobility * h * motion.traction;
        aside = motion.sideSpeed - rows.aside.mobility * h * motion.cornering;
        const float slip = sqrt(square(tread - motion.groundSpeed) + square(motion.sideSpeed));
        grip = rows.tyre.gripAt(motion.load * gripShareUnder(motion.load, wheel.tuning.restLoad, tyre),
                                min(slip, rows.slip), sqrt(square(motion.groundSpeed) + square(motion.sideSpeed)));
    }
    const auto forcesAt = [&](float speed, float wheelYield) {
        const auto solve = [&](float slip, float mobility) {
            return slip * grip.limit * inverseOrZero(mobility * grip.limit + grip.give);
        };
        const float traction = solve(speed - ahead, rows.ahead.mobility * h + wheelYield);
        const float cornering = solve(-aside, rows.aside.mobility * h), squared = square(traction) + square(cornering);
        const float share = squared > square(grip.limit) ? grip.limit / sqrt(squared) : 1;
        return std::pair(traction * share, cornering * share);
    };

    const float handbrake = commands_.handbrake * wheel.tuning.handbrake;
    const float most = commands_.brake * wheel.tuning.brake + handbrake + commands_.drag * wheel.tuning.gearing +
                       tyre.rollingResistance * motion.load;
    float held = 0;  // m/s to which the brake slows the tread
    if (vehicle_->def->assists && vehicle_->def->kind != VehicleKind::Tracked && handbrake == 0 && wheel.ground.body &&
        abs(motion.groundSpeed) > rows.tyre.crawl)
        held =
            motion.groundSpeed * (1 - (wheel.tuning.steers ? frontBrakeSlip : rearBrakeSlip) * wheel.tuning.peakSlip);

    const float free = tread - (motion.braking - motion.traction) * yield;
    auto [traction, cornering] = forcesAt(held, 0);
    const float needed = (held - free) / yield + traction;
    motion.braking = clamp(needed, held < 0 ? 0 : -most, held > 0 ? 0 : most);
    if (motion.braking != needed) std::tie(traction, cornering) = forcesAt(free + motion.braking * yield, yield);
    tread = motion.braking == needed ? held : free + (motion.braking - traction) * yield;
    if (!wheel.ground.body) return;

    motion.groundSpeed = ahead + rows.ahead.mobility * h * traction;
    motion.sideSpeed = aside + rows.aside.mobility * h * cornering;
    rows.slip = sqrt(square(tread - motion.groundSpeed) + square(motion.sideSpeed));
    exert(rows, rows.ahead, traction - std::exchange(motion.traction, traction));
    exert(rows, rows.aside, cornering - std::exchange(motion.cornering, cornering));
}

// A rider's steering and shifting of weight stand here as a torque. In a steady turn the lean balances it, and the
// torque is nothing.
void Rolling::pushBalance() {
    float& torque = vehicle_->motion.balancing;
    const float height = max(wheels_[0].tuning.radius - wheels_[0].tuning.hub.y, wheels_[0].tuning.radius);
    const float most = 2 * vehicle_->tunedFor.mass * max(vehicle_->tunedFor.gravity, 9.81f) * height;
    const float error = leanRate * leanError_ - dot(rollAxis_, velocity_->angular);
    const float wanted = clamp(torque + error * inverseOrZero(dot(rollAxis_, rollTurn_) * substep_), -most, most);
    velocity_->angular += rollTurn_ * ((wanted - std::exchange(torque, wanted)) * substep_);
}

void Rolling::push() {
    const VehicleKind kind = vehicle_->def->kind;
    spinWheels();
    pushEngine();
    kind == VehicleKind::Tracked ? pushTracks() : pushDifferential();
    for (Index index = 0; index < wheels_.size(); ++index)
        if (wheels_[index].ground.body) pushSuspension(index);
    for (Index index = 0; index < wheels_.size(); ++index) pushTyre(index);
    if (kind == VehicleKind::Motorcycle) pushBalance();
}

void Rolling::follow() {
    yaw_ += dot(velocity_->angular, up_) * substep_;
    leanError_ -= dot(velocity_->angular, rollAxis_) * substep_;
    for (Index index = 0; index < wheels_.size(); ++index) {
        WheelMotion& motion = wheels_[index].motion;
        const WheelRows& rows = rows_[index];
        motion.speed = wheels_[wheels_[index].tuning.rotor].motion.speed;
        const float turn = motion.speed / wheels_[index].tuning.radius * substep_;
        motion.angle += turn;
        motion.turned += turn;
        if (!wheels_[index].ground.body) continue;
        const float rise = (rows.rising - speedAlong(rows, rows.normal) * rows.leverage) * substep_;
        motion.lift += rise;
        motion.risen += rise;
    }
}

}  // namespace hazumi
