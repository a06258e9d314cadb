// Geometry in a place and in motion: all that collision knows of a body.
#pragma once

#include "hazumi/material.hpp"
#include "math/rotation.hpp"
#include "shapes/geometry.hpp"

namespace hazumi {

struct Collider {
    const Geometry* geometry = nullptr;
    float scale = 1;
    Vec3 center;           // m; the centre of mass in the scaled geometry. It is the origin of the collider's frame
    Transform pose;        // of that frame at time 0, from a point that the caller picks near the smaller collider
    Vec3 velocity;         // m/s
    Vec3 angularVelocity;  // rad/s
    float turnRadius = 0;  // m; turning by 1 rad moves its surface at most this far. 0 for a centred sphere
    Filter filter;         // for the parts that have none of their own

    [[nodiscard]] Transform poseAt(float time) const {
        if (time == 0) return pose;
        return {pose.position + velocity * time, rotationBy(angularVelocity * time) * pose.rotation};
    }
};

inline bool accept(const Filter& a, const Filter& b) { return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0; }

}  // namespace hazumi
