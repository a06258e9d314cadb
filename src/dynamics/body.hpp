// A body's records. Each stage of a step reads only the few that it needs, so they lie in separate arrays.
// Those that are templates can be gathered into lanes (math/lanes.hpp).
#pragma once

#include "base/array.hpp"
#include "hazumi/body.hpp"
#include "math/matrix.hpp"

namespace hazumi {

/// A displacement or an acceleration, in world axes and about the centre of mass.
template <class Real>
struct SpatialVector {
    Vector3<Real> linear;
    Real unused{};
    Vector3<Real> angular;
    Real unusedToo{};
};

template <class Real>
struct Velocity {
    Vector3<Real> linear;   // m/s, of the centre of mass
    Real normalImpulses{};  // N s; the contacts of a substep add theirs up here, where they are writing anyway
    Vector3<Real> angular;  // rad/s, in world axes
    Real unused{};
};

/// What the solver's sweeps read and write: one cache line.
struct alignas(64) Movement {
    Velocity<float> velocity;
    SpatialVector<float> shift;  // m, rad; since the solver began, and zero at other times
};

/// What drives an awake body through a step.
struct alignas(64) Drive {
    SpatialVector<float> acceleration;  // m/s^2 and rad/s^2, from everything but constraints
    Velocity<float> unforced;           // its velocity in the latest substep, had no constraint acted in it
};

/// Where a body stands at the time `clock`. Within a step each body has its own: an impact or the end of a slice
/// moves it on. Its path from there is a straight line at its velocity (dynamics/path.hpp).
template <class Real>
struct BodyPose {
    Quaternion<Real> rotation;
    Vector3<Real> coarse;  // m; the centre of mass, rounded to floats
    Real clock{};          // s into the step; zero between steps
    Vector3<Real> fine;    // m; what the rounding left over
    Real solvedUntil{};    // s into the step; its velocity does not yet include the acceleration since then
    Vector3<Real> axis;    // in its own axes, about which its shape is round and it spins freely; or else zero
    Real maxDepth{};       // m that it may sink into the level
};

/// From a's centre of mass to b's, as precise far from the origin as near it.
template <class Real>
HAZUMI_INLINE Vector3<Real> between(const BodyPose<Real>& a, const BodyPose<Real>& b) {
    return (b.coarse - a.coarse) + (b.fine - a.fine);
}

/// How a body yields to an impulse. A locked axis has a zero here, as has all of a body that is not dynamic.
template <class Real>
struct InverseMass {
    Vector3<Real> linear;      // 1/kg, along each world axis
    Symmetric3<Real> angular;  // 1/(kg m^2), in world axes
    Vector3<Real> unused;
};

/// How much work a body's island gets in a step. pipeline/islands/effort.hpp chooses it.
struct Effort {
    enum Company : std::uint8_t { Alone, Few, Crowd };

    std::uint16_t stiffening = 1;  // each slice has so many times the world's substeps
    std::uint8_t slices = 1;       // the step is cut into so many short ones
    Company company = Alone;       // of dynamic bodies in the island
    std::uint16_t wanted = 1;      // times the world's substeps, in a whole step, as far as the island can afford them
    std::uint8_t spareSteps = 0;   // for how long under half of that would have done
    std::uint8_t newcomer = 1;     // counts its first steps, in which no force tells what it weighs on others; then 0

    /// Bodies of one tier are solved together.
    [[nodiscard]] constexpr Index tier() const { return Index{slices} << 16 | stiffening; }
    [[nodiscard]] int substepsPerStep(int least) const { return least * stiffening * slices; }
};

/// How still a body has been. pipeline/islands/sleep.cpp watches it a window of time after another.
struct Rest {
    Vec3 moved, turned;   // m that its centre and its surface have gone in this window
    float lastDrift = 0;  // m in the window before
    Index held = 0;       // 1 if anything has borne it in this window
};

/// How far a body's surface can have moved in the last step, and will in the next at its present velocity.
template <class Real>
struct Travel {
    Vector3<Real> moved;  // m, of its centre
    Real turned{};        // m, of its surface about the centre
    Vector3<Real> willMove;
    Real willTurn{};
};

/// How large a body is.
template <class Real>
struct Sizes {
    Real scale{1.0f};
    Vector3<Real> localCenter;  // m; the centre of mass, from the origin in the body's axes
    Real turnRadius{};          // m; turning by 1 rad moves its surface at most this far. 0 for a centred sphere
    Real outerRadius{};         // m, from the centre of mass
    Real core{infinity};  // m; the radius of its thinnest piece: how deep it may sink before it might pass through
    Real margin{};        // m; contacts are made this far ahead of touching
};

/// What collision needs.
struct alignas(64) Form : Sizes<float> {
    Filter filter;
    Index geometry = none;
    Motion motion = Motion::Fixed;
    bool enabled = false;
    bool present = false;  // it is enabled and has a shape, so the broad phase has it
    bool solid = false;
    bool senses = false;           // it is a sensor, or has sensor parts
    bool curved = false;           // it rolls on points that wander over its surface, as a cylinder does
    bool oneMaterial = true;       // no part or triangle has its own
    bool oddSurface = false;       // it is one-way, or a conveyor
    bool ownFilters : 1 = false;   // some part has a filter of its own
    bool ignoresSome : 1 = false;  // it may be in State::ignoredPairs
    bool walks : 1 = false;        // it is a pushable character's
    bool freeBall = false;         // a sphere about its centre of mass, that moves and turns alike in all directions
    bool round = false;            // its pose has an axis
};

/// What integration needs, and the body's links.
struct Body {
    Position center;          // m, of mass
    Position previousCenter;  // at the start of the last step
    Quat previousRotation;

    float mass = 0;      // kg; may be infinite
    Vec3 moments;        // kg m^2, principal; may be infinite
    Quat principalAxes;  // turns them into the body's axes
    Locks locks;
    bool tumbles = false;  // its moments differ and it may turn freely, so its spin changes as it turns
    bool canSleep = true;

    Vec3 force, torque;  // N and N m, for the next step
    float gravityScale = 1;
    float linearDamping = 0, angularDamping = 0;  // 1/s
    float maxSpeed = 0, maxAngularSpeed = 0;      // m/s, rad/s
    float stillTime = 0;                          // s for which it has been nearly at rest
    Rest rest;

    float pressure = 0;  // m/s^2: the sum of the normal forces on it in its last substep, over its mass

    Index awakeIndex = none;    // into Bodies::awake
    Index nextInIsland = none;  // a ring through the bodies that fell asleep together
    Index firstPair = none;
    Index pairCount = 0;
    Index solidPairs = 0;
    Index levelPairs = 0;       // those of them with the level: with a body that is not dynamic
    Index fixedNeighbours = 0;  // those of them that have contacts
    bool atSeam = false;        // some of these contacts may be muted
    bool borne = false;         // a contact or a joint acted on it in its last substep
    bool unguarded = false;     // it may have gone too deep into the level, whatever its path says

    [[nodiscard]] bool isotropic() const { return moments.x == moments.y && moments.y == moments.z; }
};

}  // namespace hazumi
