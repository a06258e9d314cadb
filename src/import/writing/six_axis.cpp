#include "import/writing/six_axis.hpp"

namespace hazumi::import {
namespace {

constexpr Axes onlyX{.x = true}, onlyY{.y = true}, acrossX{.y = true, .z = true}, acrossY{.x = true, .z = true};
constexpr Axes everyAxis{true, true, true};
constexpr Limit lockedAtZero{0, 0};
constexpr bool linear = false, angular = true;

/// glTF's drives are all springs. These stand in for rigid motors, as accelerations: one that reaches its speed in a
/// millisecond, and a critically damped one of 100 rad/s, which sags by g / stiffness = 1 mm.
constexpr Spring speedGains{0, 1000}, positionGains{10'000, 200};

void addDrive(SixAxis& to, AxisMotor drive) {
    Motor& motor = drive.motor;
    if (motor.rotation) return;
    if (!motor.spring) {
        if (motor.position && motor.velocity != 0) to.lost.push_back("the speed limit of a motor with a position");
        if (motor.position) motor.velocity = 0;
        motor.spring = motor.position ? positionGains : speedGains;
        motor.scaleByMass = true;
    }
    if (!motor.position) motor.spring->stiffness = 0;
    to.drives.push_back(drive);
}

/// The joint's own freedom, along or about its x.
void addFreedom(SixAxis& to, bool turns, const JointDef& joint) {
    if (joint.spring) to.limits.push_back({turns, onlyX, {0, 0, joint.spring}});
    if (joint.limit) to.limits.push_back({turns, onlyX, *joint.limit});
    if (joint.motor) addDrive(to, {turns, 0, *joint.motor});
}

void addBall(SixAxis& to, const JointDef& joint) {
    to.limits.push_back({linear, everyAxis, lockedAtZero});
    if (joint.cone) to.limits.push_back({angular, acrossX, {0, *joint.cone}});
    if (joint.spring) to.limits.push_back({angular, acrossX, {0, 0, joint.spring}});
    addFreedom(to, angular, joint);
}

void addLine(SixAxis& to, const JointDef& joint) {
    const float length = joint.length.value_or(0);
    if (joint.type == JointType::Rope) to.limits.push_back({linear, everyAxis, {0, length}});
    if (joint.type == JointType::Distance && !joint.limit) to.limits.push_back({linear, everyAxis, {length, length}});
    if (joint.spring) to.limits.push_back({linear, everyAxis, {length, length, joint.spring}});
    if (joint.limit) to.limits.push_back({linear, everyAxis, *joint.limit});
    if (joint.motor) to.lost.push_back("a motor that changes a distance");
}

void addWheel(SixAxis& to, const JointDef& joint) {
    to.limits = {{linear, acrossY, lockedAtZero}, {angular, acrossX, lockedAtZero}};
    if (joint.spring || !joint.limit) to.limits.push_back({linear, onlyY, {0, 0, joint.spring}});
    if (joint.limit) to.limits.push_back({linear, onlyY, *joint.limit});
    if (joint.motor) addDrive(to, {angular, 0, *joint.motor});
    if (joint.steering) to.lost.push_back("steering");
}

}  // namespace

SixAxis toSixAxis(const JointDef& joint) {
    SixAxis result;
    switch (joint.type) {
        case JointType::Ball: addBall(result, joint); break;
        case JointType::Hinge:
            result.limits = {{linear, everyAxis, lockedAtZero}, {angular, acrossX, lockedAtZero}};
            addFreedom(result, angular, joint);
            break;
        case JointType::Slider:
            result.limits = {{linear, acrossX, lockedAtZero}, {angular, everyAxis, lockedAtZero}};
            addFreedom(result, linear, joint);
            break;
        case JointType::Fixed:
            result.limits = {{linear, everyAxis, lockedAtZero}, {angular, everyAxis, lockedAtZero}};
            break;
        case JointType::Distance:
        case JointType::Rope:
        case JointType::Spring: addLine(result, joint); break;
        case JointType::Wheel: addWheel(result, joint); break;
        case JointType::SixAxis:
            result.limits = joint.limits;
            for (const AxisMotor& drive : joint.motors) addDrive(result, drive);
            break;
        default: result.lost.push_back("this type of joint");
    }
    if (joint.motor && joint.motor->rotation) result.lost.push_back("a motor with a rotation");
    if (joint.friction > 0) result.lost.push_back("a joint's friction");
    if (joint.breakForce < infinity || joint.breakTorque < infinity) result.lost.push_back("a joint's breaking");
    return result;
}

SixAxis toSixAxis(const Locks& locks) {
    SixAxis result;
    const Axes& turning = locks.rotation;
    if (locks.position != Axes{}) result.limits.push_back({linear, locks.position, lockedAtZero});
    // A limit holds an angle. With two other axes to turn about, no angle stands for having no spin about this one.
    const int lockedTurns = turning.x + turning.y + turning.z;
    if (lockedTurns == 1) result.lost.push_back("a lock of one axis of rotation");
    if (lockedTurns > 1) result.limits.push_back({angular, turning, lockedAtZero});
    return result;
}

}  // namespace hazumi::import
