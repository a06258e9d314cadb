// A body's records. Each stage of a step reads only the few that it needs, so they lie in separate arrays.
// Those that are templates can be gathered into lanes (math/lanes.hpp).
#pragma once

#include "base/array.hpp"
#include "hazumi/body.hpp"
#include "math/matrix.hpp"

namespace hazumi {

/// A linear and an angular quantity: a velocity, or a displacement. World axes, about the centre of mass.
template <class Real>
struct SpatialVector {
    Vector3<Real> linear;
    Real load{};  // N s; on a velocity, the sum of the normal impulses on the body in the latest substep
    Vector3<Real> angular;
    Real unused{};
};

/// What the solver's sweeps read and write: one cache line.
struct alignas(64) Movement {
    SpatialVector<float> velocity;  // m/s, rad/s
    SpatialVector<float> shift;     // m, rad; since the start of the step, and zero between steps
};

/// Where a body stands at the start of the step.
template <class Real>
struct BodyPose {
    Quaternion<Real> rotation;
    Vector3<Real> coarse;  // m; the centre of mass, rounded to floats
    // s; the time of its latest impact in this step. An impact moves the pose to where the body would have had
    // to start, to come there at its new velocity. So the pose and velocity describe its path from `clock` on.
    Real clock{};
    Vector3<Real> fine;  // m; what the rounding left over
    Real unused{};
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
    Real lightness{1.0f};      // the solver multiplies both inverses by it: see pipeline/ballast.cpp
    Symmetric3<Real> angular;  // 1/(kg m^2), in world axes
    Real give{1.0f};           // m of overlap that nobody would notice at its size
    Real unused{};
};

/// How far a body's surface can have moved in the last step, and will in the next at its present velocity.
template <class Real>
struct Travel {
    Vector3<Real> moved;  // m, of its centre
    Real turned{};        // m, of its surface about the centre
    Vector3<Real> willMove;
    Real willTurn{};
};

/// What collision needs.
struct alignas(64) Form {
    Index geometry = none;
    float scale = 1;
    Vec3 localCenter;       // m; the centre of mass, from the origin in the body's axes
    float turnRadius = 0;   // m; turning by 1 rad moves its surface at most this far. 0 for a centred sphere
    float outerRadius = 0;  // m, from the centre of mass
    float core = infinity;  // m; the radius of its thinnest piece: how deep it may sink before it might pass through
    Filter filter;
    float margin = 0;  // m; contacts are made this far ahead of touching
    Motion motion = Motion::Fixed;
    bool enabled = false;
    bool present = false;  // it is enabled and has a shape, so the broad phase has it
    bool solid = false;
    bool senses = false;       // it is a sensor, or has sensor parts
    bool curved = false;       // it rolls on points that wander over its surface, as a cylinder does
    bool oneMaterial = true;   // no part or triangle has its own
    bool oddSurface = false;   // it is one-way, or a conveyor
    bool ownFilters = false;   // some part has a filter of its own
    bool ignoresSome = false;  // it may be in State::ignoredPairs
    bool freeBall = false;     // a sphere about its centre of mass, that moves and turns alike in all directions
    std::uint8_t unused[1]{};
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

    Index awakeIndex = none;    // into Bodies::awake
    Index nextInIsland = none;  // a ring through the bodies that fell asleep together
    Index firstPair = none;
    Index pairCount = 0;
    Index fixedNeighbours = 0;  // pairs with contacts whose other body is not dynamic
    bool atSeam = false;        // some of their contacts may be muted
    std::uint8_t unused[3]{};

    [[nodiscard]] bool isotropic() const { return moments.x == moments.y && moments.y == moments.z; }
};

}  // namespace hazumi
