#include "shapes/concave/fit.hpp"

#include <algorithm>

namespace hazumi {

Fit::Fit(const Solid& solid, double tolerance) : solid_(solid), tolerance_(tolerance) {
    const std::vector<Chunk> whole = wholeChunks(solid, false);
    SurfaceSampler sampler(whole[0].surface);
    for (int i = 0; i < 1000 && !solid.exhausted(); ++i) {
        const SurfaceSampler::Sample sample = sampler.next();
        const Vec3d probe = sample.point + sample.fragment->normal * (1.25 * tolerance);
        if (solid.distanceOutside(probe) > tolerance) probes_.push_back(probe);
    }
}

std::optional<Vec3d> Fit::findProbeInside(const TriangleHull& hull) const {
    const Extent extent(hull.points);
    for (const Vec3d& probe : probes_) {
        bool inside = extent.gapTo(Extent({&probe, 1})) < 0;
        for (std::size_t t = 0; inside && t < hull.triangles.size(); ++t)
            inside = dot(hull.normals[t], probe - hull.points[hull.triangles[t][0]]) < 0;
        if (inside) return probe;
    }
    return std::nullopt;
}

// The distance d to the solid changes no faster than position: d(x) <= d(p) + |x - p|. So one measurement at p bounds
// it over a whole triangle of the hull around p. A triangle whose bound is over the tolerance is halved and tried
// again.
std::optional<Vec3d> Fit::findBulge(const TriangleHull& hull) {
    if (const std::optional<Vec3d> probe = findProbeInside(hull)) return probe;
    std::vector<std::array<Vec3d, 3>> patches;
    for (const auto& [a, b, c] : hull.triangles) patches.push_back({hull.points[a], hull.points[b], hull.points[c]});

    for (std::size_t i = 0; i < patches.size(); ++i) {
        std::array<Vec3d, 3> patch = patches[i];
        if (solid_.exhausted()) return patch[0];  // out of budget, so count it as a misfit
        const auto side = [&](std::size_t k) { return lengthSquared(patch[k] - patch[(k + 1) % 3]); };
        for (int turn = 0; turn < 2 && side(0) < max(side(1), side(2)); ++turn)
            std::ranges::rotate(patch, patch.begin() + 1);
        const Vec3d middle = (patch[0] + patch[1]) * 0.5;  // of the longest side
        const double radius = max(length(patch[0] - middle), length(patch[2] - middle));

        const Solid::Nearest nearest = solid_.nearest(middle);
        const auto nearSameTriangle = [&](const Vec3d& corner) {
            return solid_.distanceTo(nearest.triangle, corner) <= tolerance_;
        };
        if (nearest.distance + radius <= tolerance_ || std::ranges::all_of(patch, nearSameTriangle)) continue;
        // Giving up a little short of the tolerance keeps the halving from going on for ever.
        const bool far = nearest.distance > 0.9 * tolerance_, deepEnough = radius - nearest.distance <= tolerance_;
        if (far || deepEnough) {
            const bool inside = solid_.contains(middle);
            if (far && !inside) return middle;
            if (deepEnough && inside) continue;
        }
        patches.push_back({patch[0], middle, patch[2]});
        patches.push_back({middle, patch[1], patch[2]});
    }
    return std::nullopt;
}

}  // namespace hazumi
