// A contact: a manifold (collision/manifold.hpp), its material, and the forces that it needed last time.
// In all that concerns a contact, body a is the manifold's reference and b its incident body.
#pragma once

#include "collision/manifold.hpp"
#include "dynamics/path.hpp"

namespace hazumi {

/// The manifold without its points.
template <class Real>
struct ContactPlane {
    Vector3<Real> normal;
    Real offset{};
    Real radius{};
    Real time{};
    Real round{};         // 1 or 0
    Real activePoints{};  // all of the manifold's, or none if the contact is muted: see pipeline/detection/seams.cpp
};

template <class Real>
struct ContactPoint {
    Vector3<Real> position;
    Real force{};  // N, in the latest substep
};

template <class Real>
struct ContactGrip {
    Vector3<Real> frictionForce;  // N on b, in world axes
    Real frictionTorque{};        // N m about the normal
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
    Vector3<Real> rollingTorque;    // N m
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

    [[nodiscard]] bool muted() const { return plane.activePoints == 0; }
    void setMuted(bool mute) { plane.activePoints = mute ? 0.0f : static_cast<float>(pointCount); }

    /// In N, over all its points.
    [[nodiscard]] float normalForce() const {
        return (points[0].force + points[1].force) + (points[2].force + points[3].force);
    }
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

/// Takes the contact between bodies that stand so at `time`. `centers` is from a's centre of mass to b's.
template <class Real>
HAZUMI_INLINE ContactFrame<Real> frameBetween(const ContactPlane<Real>& plane, const Vector3<Real>& firstPoint,
                                              const Quaternion<Real>& rotationA, const Quaternion<Real>& rotationB,
                                              const Vector3<Real>& centers, Real time) {
    Vector3<Real> normal = rotate(rotationA, plane.normal);
    Real offset = plane.offset;
    if (const auto round = plane.round > Real(0.0f); any(round)) {
        const Vector3<Real> sphereA = normal;
        normal = select(round, normalized(centers + rotate(rotationB, firstPoint) - sphereA), normal);
        offset = select(round, offset + dot(normal, sphereA), offset);
    }
    return {normal, centers, rotationB, offset, plane.radius, time};
}

/// Takes the contact at the time when it was found, or at either body's clock if that is later.
template <class Real>
HAZUMI_INLINE ContactFrame<Real> frameOf(const ContactPlane<Real>& plane, const Vector3<Real>& firstPoint,
                                         const BodyPose<Real>& a, const Velocity<Real>& velocityA,
                                         const BodyPose<Real>& b, const Velocity<Real>& velocityB) {
    const Real time = max(plane.time, max(a.clock, b.clock));
    Quaternion<Real> rotationA = a.rotation, rotationB = b.rotation;
    Vector3<Real> centers = between(a, b);
    if (const auto later = time > min(a.clock, b.clock); any(later)) {
        rotationA = select(later, rotationAt(a, velocityA, time), rotationA);
        rotationB = select(later, rotationAt(b, velocityB, time), rotationB);
        centers = select(later, betweenAt(a, velocityA, b, velocityB, time), centers);
    }
    return frameBetween(plane, firstPoint, rotationA, rotationB, centers, time);
}

}  // namespace hazumi
