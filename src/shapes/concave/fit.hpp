// Judges whether a hull may stand for a part of a solid.
#pragma once

#include "shapes/concave/chunk.hpp"

namespace hazumi {

class Fit {
public:
    /// `tolerance` is in m. The solid must have some surface.
    Fit(const Solid& solid, double tolerance);

    /// A point of the hull that is too far outside the solid. If there is none, all of its surface is within tolerance.
    std::optional<Vec3d> findBulge(const TriangleHull& hull);

private:
    [[nodiscard]] std::optional<Vec3d> findProbeInside(const TriangleHull& hull) const;

    const Solid& solid_;
    double tolerance_;
    std::vector<Vec3d> probes_;  // in the open, just out of tolerance. They tell when a hull has swallowed a cavity
};

}  // namespace hazumi
