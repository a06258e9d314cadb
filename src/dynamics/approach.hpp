// How the points of a contact approach its plane, with one point in each lane.
#pragma once

#include "dynamics/pairs.hpp"
#include "math/four.hpp"

namespace hazumi {

static_assert(maxManifoldPoints == laneCount<Float4>);

struct Approach {
    Float4 separation;  // m; negative is overlap
    Float4 speed;       // m/s of parting
    Mask4 holdsPoint;
};

/// With c from a's centre of mass to b's, a point at r from b's parts at
///
///     n . (vB + wB x r - vA - wA x (c + r)) = n . (vB - vA - wA x c) + r . (n x (wB - wA)).
HAZUMI_INLINE Approach approachOf(const ContactRecord& contact, const ContactFrame<float>& frame,
                                  const Velocity<float>& a, const Velocity<float>& b) {
    const auto points = gather<ContactPoint, Float4>([&](int lane) { return &contact.points[lane]; });
    const Vec3x4 cores = rotate(inEveryLane(frame.rotationB), points.position);
    const Vec3& normal = frame.normal;
    return {dot(cores, inEveryLane(normal)) + (dot(normal, frame.centers) - frame.offset - frame.radius),
            dot(cores, inEveryLane(cross(normal, b.angular - a.angular))) +
                dot(normal, b.linear - a.linear - cross(a.angular, frame.centers)),
            fourOf(0, 1, 2, 3) < Float4(contact.pointCount)};
}

}  // namespace hazumi
