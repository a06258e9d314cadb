// Joints. Each holds a frame on body `a` to a frame on body `b`, and measures a's frame as seen from b's:
// a positive angle or speed is `a` turning counter-clockwise about the axis, or moving along it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hazumi/body.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

enum class JointType : std::uint8_t {
    Ball,      ///< turns freely about the anchor; `cone` bounds the swing of the axis, and `limit` the twist about it
    Hinge,     ///< turns about the axis; takes `limit`, `spring` and `motor`
    Slider,    ///< moves along the axis; takes `limit`, `spring` and `motor`
    Fixed,     ///< a weld
    Distance,  ///< keeps the two anchors `length` apart, or within `limit`; takes `motor`
    Rope,      ///< keeps them at most `length` apart
    Spring,    ///< draws them toward `length` with `spring`; takes `limit`
    Wheel,     ///< wheel `a` spins about the axis (`motor`), and travels along `up` (`spring`, `limit`) on chassis `b`
    SixAxis,   ///< holds only what `limits` and `motors` say
    Gear,      ///< about the axis, `b` turns at `-ratio` times the spin of `a`
    RackAndPinion,  ///< `b` slides along `linkage.axisB` by `ratio` m for each rad that `a` turns about the axis
    Pulley,  ///< a rope of `length` from the anchor over two `linkage.points` to `anchorB`; b's part counts `ratio`
             ///< times
    Path,    ///< the anchor runs along a curve through `linkage.points`; takes `limit`, `spring` and `motor`
};

/// Effort is stiffness * displacement + damping * speed.
struct Spring {
    float stiffness = 0;  ///< N/m or N m/rad
    float damping = 0;    ///< N s/m or N m s/rad
    bool operator==(const Spring&) const = default;
};

/// The free range, in m or rad. Equal ends lock it.
struct Limit {
    float min = -infinity;
    float max = infinity;
    std::optional<Spring> spring{};  ///< acts outside the range; by default the ends are rigid
    bool operator==(const Limit&) const = default;
};

/// Drives one freedom, with an effort of at most `maxForce`.
struct Motor {
    std::optional<float> position{};  ///< m or rad; by default only the velocity is driven
    float velocity = 0;               ///< m/s or rad/s; a rigid motor with a position goes no faster, unless this is 0
    float maxForce = infinity;        ///< N or N m
    /// Effort is stiffness * (position - x) + damping * (velocity - v). By default the motor is rigid.
    std::optional<Spring> spring{};
    bool scaleByMass = false;  ///< `spring` gives an acceleration (1/s^2 and 1/s) instead of an effort
    /// For a ball or a six-axis joint: drives all turning, toward this rotation of a's frame in b's.
    std::optional<Quat> rotation{};
    bool operator==(const Motor&) const = default;
};

/// Bounds one quantity of a six-axis joint. One linear axis: the offset along it; two: the distance from the third;
/// three: the distance. One angular axis: the twist about it; two: the swing of the third; three: the whole angle.
struct AxisLimit {
    bool angular = false;
    Axes axes{};
    Limit limit{};
    bool operator==(const AxisLimit&) const = default;
};

struct AxisMotor {
    bool angular = false;
    int axis = 0;  ///< 0, 1 or 2 for the frame's x, y or z
    Motor motor{};
    bool operator==(const AxisMotor&) const = default;
};

/// A joint's two frames, each in its body's axes from its origin (scaled), or in the world's. Their x is the
/// joint's axis, and their y its up.
struct JointFrames {
    Pose a{};
    Pose b{};
    bool operator==(const JointFrames&) const = default;
};

/// The rest of a gear, a rack and pinion, a pulley or a path. It is in the world as the bodies stand now, but a path
/// whose joint has `frames` is in b's axes.
struct Linkage {
    std::optional<Vec3> axisB{};  ///< about which a gear `b` turns, or along which a rack slides; by default the axis
    std::vector<Position> points{};  ///< m: a's pulley and b's, or those that a path runs through
    std::vector<Vec3> ups{};         ///< one for each point, to bank a path; by default it is upright
    bool closed = false;             ///< the path returns to its first point; or else its ends are stops
    bool turns = true;               ///< `a` turns with the path, as a cart does; or else freely, as a bead does
    bool operator==(const Linkage&) const = default;
};

struct JointDef {
    JointType type = JointType::Ball;
    BodyId a{};
    BodyId b{};                         ///< by default the world
    Position anchor{};                  ///< m, in the world as the bodies stand now
    std::optional<Position> anchorB{};  ///< m, the end on `b`; by default `anchor`
    Vec3 axis{1, 0, 0};                 ///< in the world
    std::optional<Vec3> up{};           ///< across the axis; by default as near +y as can be
    /// Stands in for the four fields above. `World::describe` fills it, so that `changeJoint` keeps the frames.
    std::optional<JointFrames> frames{};

    std::optional<float> length{};  ///< m; by default the distance between the anchors
    std::optional<Limit> limit{};
    std::optional<float> cone{};     ///< rad, the half angle
    std::optional<Spring> spring{};  ///< toward the pose in which the frames coincide, or toward `length`
    std::optional<Motor> motor{};
    std::optional<Motor> steering{};  ///< turns a wheel about `up`; by default it cannot turn
    std::vector<AxisLimit> limits{};  ///< of a six-axis joint, at most 12
    std::vector<AxisMotor> motors{};  ///< of a six-axis joint, at most 6

    float breakForce = infinity;   ///< N; beyond it the joint is removed, with an event
    float breakTorque = infinity;  ///< N m
    bool collide = false;          ///< lets the two bodies touch each other
    std::uint64_t userData = 0;
    float friction = 0;  ///< N or N m that it takes to move its own freedom; for a ball, about each axis

    std::optional<Linkage> linkage{};
    float ratio = 1;  ///< of a gear, a rack and pinion, or a pulley
};

struct JointState {
    Position anchorA{};  ///< m, in the world
    Position anchorB{};  ///< m, in the world
    float position = 0;  ///< rad about the axis; m for a slider and for the distance between two anchors
    float velocity = 0;  ///< rad/s or m/s, likewise
    Vec3 force{};        ///< N on `a` in the last step, in world axes
    Vec3 torque{};       ///< N m on `a`, about its anchor
};

}  // namespace hazumi
