// A contact: a manifold (collision/manifold.hpp), its material, and the impulses that it needed last time.
// In all that concerns a contact, body a is the manifold's reference and b its incident body.
#pragma once

#include "collision/manifold.hpp"
#include "dynamics/body.hpp"

namespace hazumi {

/// The manifold without its points.
template <class Real>
struct ContactPlane {
    Vector3<Real> normal;
    Real offset{};
    Real radius{};
    Real time{};
    Real round{};  // 1 or 0
    Real lift{};   // m by which the solver takes it to be deeper than it is: see `adjustLift`
};

/// A lift so far the other way that the contact cannot act. It mutes one at a seam: see pipeline/seams.cpp.
inline constexpr float outOfReach = -1e9f;

template <class Real>
struct ContactPoint {
    Vector3<Real> position;
    Real impulse{-1.0f};  // N s in one substep; negative marks a point that is not in use
};

template <class Real>
struct ContactGrip {
    Vector3<Real> frictionImpulse;  // N s on b in one substep, in world axes
    Real twistImpulse{};            // N m s about the normal
    Real staticFriction{};
    Real dynamicFriction{};
    Real slip{};      // m that it has slid without pause
    Real touching{};  // 1 or 0, as of the last step
};

/// What few contacts need.
template <class Real>
struct ContactExtras {
    Vector3<Real> surfaceVelocity;  // m/s in world axes, at which friction wants b to move over a
    Real rollingResistance{};       // m
    Vector3<Real> rollingImpulse;   // N m s
    Real unused{};
};

struct alignas(64) ContactRecord {
    ContactPlane<float> plane;
    ContactGrip<float> grip;
    ContactPoint<float> points[maxManifoldPoints];
    ContactExtras<float> extras;

    Leaf leafA, leafB;
    Index next = none;  // of the same pair
    Index pair = none;
    float restitution = 0;
    std::uint8_t pointCount = 0;
    std::uint8_t impacts = 0;    // in this pass over the impacts
    bool flipped = false;        // a is the pair's second body
    std::uint8_t faces : 2 = 0;  // bit 0: the normal is that of a flat face of the pair's first body; bit 1: second
    std::uint8_t betweenBalls : 6 = 0;  // 1 if both bodies are a Form::freeBall

    [[nodiscard]] bool muted() const { return plane.lift == outOfReach; }
};

/// A point of a contact, in world axes.
template <class Real>
struct TouchPoint {
    Vector3<Real> armA, armB;  // m, from each centre of mass
    Real separation;           // m; negative is overlap
};

/// A contact carried into world axes, at some time in the step.
template <class Real>
struct ContactFrame {
    Vector3<Real> normal;   // from a to b
    Vector3<Real> centers;  // m, from a's centre of mass to b's
    Quaternion<Real> rotationB;
    Real offset, radius;
    Real time;  // s

    [[nodiscard]] HAZUMI_INLINE TouchPoint<Real> locate(const Vector3<Real>& point) const {
        const Vector3<Real> core = rotate(rotationB, point);
        const Vector3<Real> armB = core - normal * radius;
        return {centers + armB, armB, dot(normal, centers + core) - offset - radius};
    }
};

/// Takes the contact at the time when it was found, or at either body's latest impact if that was later.
template <class Real>
HAZUMI_INLINE ContactFrame<Real> frameOf(const ContactPlane<Real>& plane, const Vector3<Real>& firstPoint,
                                         const BodyPose<Real>& a, const SpatialVector<Real>& velocityA,
                                         const BodyPose<Real>& b, const SpatialVector<Real>& velocityB) {
    const Real time = max(plane.time, max(a.clock, b.clock));
    Quaternion<Real> rotationA = a.rotation, rotationB = b.rotation;
    Vector3<Real> centers = between(a, b);
    if (const auto later = time > Real(0.0f); any(later)) {
        rotationA = select(later, rotationBy(velocityA.angular * time) * rotationA, rotationA);
        rotationB = select(later, rotationBy(velocityB.angular * time) * rotationB, rotationB);
        centers = select(later, centers + (velocityB.linear - velocityA.linear) * time, centers);
    }

    Vector3<Real> normal = rotate(rotationA, plane.normal);
    Real offset = plane.offset;
    if (const auto round = plane.round > Real(0.0f); any(round)) {
        const Vector3<Real> sphereA = normal;
        normal = select(round, normalized(centers + rotate(rotationB, firstPoint) - sphereA), normal);
        offset = select(round, offset + dot(normal, sphereA), offset);
    }
    return {normal, centers, rotationB, offset, plane.radius, time};
}

}  // namespace hazumi
