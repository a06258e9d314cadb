// A joint's records. Every type of joint is a list of rows, and a row is a measure with a law: one number that
// says how frame a stands in frame b, and what is to be done about it. A hinge is three offsets and two tilts that
// are locked, and a twist that may have a limit, a spring and a motor.
#pragma once

#include "base/array.hpp"
#include "hazumi/joint.hpp"
#include "math/matrix.hpp"

namespace hazumi {

/// What a row measures. Its `axis` and `toward` are in the axes of the frames.
enum class Measure : std::uint8_t {
    Offset,    // m of a's anchor along b's axis
    Distance,  // m of a's anchor from b's, counting the components in which `axis` is 1
    Twist,     // rad about the axis
    Tilt,      // the sine of the angle by which a's axis leans toward b's `toward`
    Heading,   // rad by which a's axis has turned from b's, in the plane of `toward`
    Swing,     // rad between a's axis and b's
    Angle,     // rad of the whole turn from b to a
    Circling,  // only a speed: the rad/s at which a's axis goes round b's, along the rim of a cone
    Turn,      // 2 sin(angle / 2) of the turn to a from the rotation whose vector part is `toward`, about b's axis
};

/// What a row does about its measure.
enum class Law : std::uint8_t {
    Lock,       // holds it at `min`
    Spring,     // draws it toward `position` and `velocity`
    Motor,      // changes it at `velocity`, but not past `min` or `max`
    Servo,      // takes it to `position`, no faster than `velocity`
    SoftLimit,  // a spring that acts outside `min` to `max`
    Rub,        // resists its change, with `maxForce`; on the rim of a cone, with a share of what the cone bears
    Limit,      // keeps it from `min` to `max`
    Idle,       // only follows it
};

/// Stands for infinity in a row's range, where arithmetic must stay finite.
inline constexpr float unbounded = 1e12f;

/// The enumerations are held as numbers, so that each lane may have its own.
template <class Real>
struct RowRule {
    Vector3<Real> axis;
    Real measure{};
    Vector3<Real> toward;
    Real law{static_cast<float>(Law::Idle)};
    Real min{-unbounded}, max{unbounded};  // m or rad
    Real position{}, velocity{};
    Real stiffness{}, damping{};
    Real maxForce{};  // N or N m
    Real perMass{};   // 1 if stiffness and damping are for each unit of the mass that the row moves

    bool operator==(const RowRule&) const = default;
    [[nodiscard]] HAZUMI_INLINE auto is(Measure kind) const { return equals(measure, static_cast<float>(kind)); }
    [[nodiscard]] HAZUMI_INLINE auto is(Law kind) const { return equals(law, static_cast<float>(kind)); }
    [[nodiscard]] HAZUMI_INLINE auto angular() const { return measure >= Real(static_cast<float>(Measure::Twist)); }

private:
    HAZUMI_INLINE static auto equals(Real a, float b) { return both(a >= Real(b), a <= Real(b)); }
};

/// How the last step left a row.
template <class Real>
struct RowState {
    Real force{};     // N or N m, from which the next step starts
    Real value{};     // m or rad; a twist counts whole turns
    Real speed{};     // m/s or rad/s
    Real mobility{};  // 1/kg or 1/(kg m^2), with the joint's locks holding
};

struct JointRow {
    RowRule<float> rule;
    RowState<float> state;
    Index next = none;
};

/// A frame in its body's axes.
template <class Real>
struct Mount {
    Quaternion<Real> rotation;
    Vector3<Real> arm;  // m from the centre of mass
    Real unused{};
};

/// What a joint bore in the last step. All of it acts on body a at its anchor, in world axes.
template <class Real>
struct JointLoad {
    Vector3<Real> heldForce;   // N of the locked offsets, from which the next step starts
    Real leverageA{};          // N m: the force times the length of a's arm
    Vector3<Real> heldTorque;  // N m of the locked tilts, likewise
    Real leverageB{};
    Vector3<Real> force;  // N, the mean of all rows
    Real breakForce{};
    Vector3<Real> torque;  // N m
    Real breakTorque{};

    [[nodiscard]] HAZUMI_INLINE auto breakable() const { return min(breakForce, breakTorque) < Real(unbounded); }
    [[nodiscard]] HAZUMI_INLINE auto breaks() const {
        return either(lengthSquared(force) > square(breakForce), lengthSquared(torque) > square(breakTorque));
    }
};

/// What a joint has borne in this step's impacts, as a mean over the step. It counts toward its rating.
template <class Real>
struct JointBlows {
    Vector3<Real> force;  // N
    Real unused{};
    Vector3<Real> torque;  // N m
    Real unusedToo{};
};

/// Each kind has a kernel of its own, with room for so many rows.
enum JointKind : std::uint8_t { PlainBall, OneRow, SixRows, EightRows, ManyRows };

inline constexpr int maxJointLimits = 12, maxJointMotors = 6;
inline constexpr int maxJointRows = 18;

/// What a step reads of a joint.
struct Joint {
    JointLoad<float> load;
    JointBlows<float> blows;  // zero between steps
    Mount<float> mounts[2];
    Position origin;                                           // m; b's anchor if b is the world, and otherwise zero
    Index body[2] = {none, none};                              // a and b; `none` is the world
    Index next[2] = {none, none}, previous[2] = {none, none};  // in each body's list of joints
    Index firstRow = none;
    Index firstDrive = none;  // its springs, motors and servos follow each other
    std::uint8_t rowCount = 0, driveCount = 0;
    JointKind kind = PlainBall;
    bool collide = false;
    bool muscled = false;  // springs turn it toward a rotation
    bool guides = false;   // it locks a rotation

    [[nodiscard]] bool driven() const { return driveCount > 0; }
    [[nodiscard]] int sideOf(Index one) const { return body[0] == one ? 0 : 1; }
    [[nodiscard]] Index other(Index one) const { return body[0] == one ? body[1] : body[0]; }
};

/// One optional field of a JointDef, or one entry of its lists.
struct JointTerm {
    enum Field : std::uint8_t {
        Length,
        Cone,
        Spring,
        Limit,
        Motor,
        Steering,
        AxisLimit,
        AxisMotor,
        Friction,
        Rotation
    };
    Field field = Length;
    std::uint8_t axes = 0;  // a bit to an axis for a limit, and the number of the axis for a motor
    bool angular = false, hasSpring = false, hasPosition = false, scaleByMass = false;
    std::uint8_t unused[2]{};
    float numbers[4]{};  // min and max; or position, velocity and maxForce; or a quaternion
    hazumi::Spring spring;
    Index next = none;
};

/// The rest of what the caller said.
struct JointSpec {
    JointFrames frames;
    std::uint64_t userData = 0;
    std::uint64_t birth = 0;  // how many joints were attached before it
    Index firstTerm = none;
    JointType type = JointType::Ball;
    std::uint8_t unused[3]{};
};

}  // namespace hazumi
