#include "shapes/concave/chunk.hpp"

#include <algorithm>

#include "shapes/polygon.hpp"

namespace hazumi {
namespace {

/// A line between two points of a chunk that leaves the solid. No convex piece may hold both ends.
struct Bridge {
    Vec3d from, to;
    double weight = 0;
};

std::vector<Bridge> findBridges(const Solid& solid, SurfaceSampler& sampler, const TriangleHull& hull, double allowed) {
    std::vector<Bridge> bridges;
    const auto consider = [&](const Vec3d& from, const Vec3d& to) {
        if (length(to - from) <= 2 * allowed || solid.exhausted()) return;
        const double excess = solid.distanceOutside((from + to) * 0.5) - allowed;
        if (excess > 0) bridges.push_back({from, to, excess});
    };
    // Lines between random points find the wide hollows. The hull's edges span the small ones, which those miss.
    for (int i = 0; i < 400 && bridges.size() < 200; ++i) {
        const Vec3d from = sampler.next().point;
        consider(from, sampler.next().point);
    }
    for (std::size_t t = 0; t < hull.triangles.size(); t += 1 + hull.triangles.size() / 100) {
        for (std::size_t k = 0; k < 3; ++k) {
            const Index tail = hull.triangles[t][k], head = hull.triangles[t][(k + 1) % 3];
            if (tail < head) consider(hull.points[tail], hull.points[head]);
        }
    }
    return bridges;
}

/// The place along a direction where a plane parts the most weight; of equal ones, the middle.
HalfSpace bestAlong(const Vec3d& normal, std::span<const Bridge> bridges) {
    constexpr std::size_t steps = 64;
    double low = infinity, high = -infinity;
    for (const Bridge& bridge : bridges)
        for (const Vec3d& end : {bridge.from, bridge.to})
            low = min(low, dot(normal, end)), high = max(high, dot(normal, end));
    const double step = max(high - low, 1e-30) / steps;

    std::array<double, steps + 2> changes{};
    const auto stepAfter = [&](double height) { return static_cast<std::size_t>((height - low) / step) + 1; };
    for (const Bridge& bridge : bridges) {
        const double a = dot(normal, bridge.from), b = dot(normal, bridge.to);
        changes[stepAfter(min(a, b))] += bridge.weight;
        changes[stepAfter(max(a, b))] -= bridge.weight;
    }
    double weight = 0, most = 0, offset = (low + high) / 2;
    for (std::size_t i = 1; i < steps; ++i) {
        weight += changes[i];
        const double score = weight * (1 - 0.1 * square(2.0 * static_cast<double>(i) / steps - 1));
        if (score > most) most = score, offset = low + step * static_cast<double>(i);
    }
    return {normal, offset};
}

}  // namespace

std::vector<Chunk> wholeChunks(const Solid& solid, bool byLump) {
    std::vector<Chunk> chunks(byLump ? solid.lumpCount : 1);
    for (Index t = 0; t < solid.triangles.size(); ++t) {
        if (solid.normals[t] == Vec3d{}) continue;
        Chunk& chunk = chunks[byLump ? solid.lumps[t] : 0];
        chunk.lump = byLump ? solid.lumps[t] : none;
        chunk.surface.push_back(fragmentOf(solid, t));
    }
    std::erase_if(chunks, [](const Chunk& chunk) { return chunk.surface.empty(); });
    return chunks;
}

std::array<Chunk, 2> split(const Solid& solid, const Chunk& chunk, const HalfSpace& plane) {
    std::array<Chunk, 2> halves{Chunk{chunk.lump, {}, chunk.cuts}, Chunk{chunk.lump, {}, chunk.cuts}};
    halves[0].cuts.push_back(plane);
    halves[1].cuts.push_back(plane.opposite());
    for (const Fragment& fragment : chunk.surface) {
        const auto& [a, b, c] = fragment.corners;
        const Vec3d heights{plane.heightOf(a), plane.heightOf(b), plane.heightOf(c)};
        const bool below = minComponent(heights)<-solid.precision, above = maxComponent(heights)> solid.precision;
        if (below && above) {
            for (Chunk& half : halves) {
                const std::vector<Vec3d> rest = clipPolygon(fragment.corners, half.cuts.back(), solid.precision);
                for (std::size_t k = 2; k < rest.size(); ++k)
                    half.surface.push_back({{rest[0], rest[k - 1], rest[k]}, fragment.normal});
            }
        } else {
            // One that lies in the plane goes with the solid behind it.
            const bool front = above || (!below && dot(fragment.normal, plane.normal) < 0);
            halves[front ? 1 : 0].surface.push_back(fragment);
        }
    }
    return halves;
}

// They are on the surface, or else they are corners where three cuts meet inside the solid.
std::vector<Vec3d> outermostPoints(const Solid& solid, const Chunk& chunk) {
    std::vector<Vec3d> points, corners;
    for (const Fragment& fragment : chunk.surface)
        points.insert(points.end(), fragment.corners.begin(), fragment.corners.end());
    if (chunk.cuts.size() < 3) return points;

    // Each cut is clipped by all. In a tangle that no cut improves, this is where the time goes.
    solid.spend(std::uint64_t{3} * chunk.cuts.size() * chunk.cuts.size());
    for (const HalfSpace& cut : chunk.cuts) {
        const Vec3d middle = solid.points[0] - cut.normal * cut.heightOf(solid.points[0]);
        const Vec3d u = perpendicular(cut.normal) * (2 * solid.size), v = cross(cut.normal, u);
        std::vector<Vec3d> face{middle + u, middle + v, middle - u, middle - v};
        for (const HalfSpace& other : chunk.cuts) face = clipPolygon(face, other, solid.precision / 100);
        corners.insert(corners.end(), face.begin(), face.end());
    }
    Vec3d center;
    for (const Vec3d& corner : corners) center += corner / static_cast<double>(corners.size());
    for (const Vec3d& corner : corners)  // it may lie on the surface, so ask a little way in
        if (solid.contains(corner + directionOf(center - corner) * (10 * solid.precision), chunk.lump))
            points.push_back(corner);
    return points;
}

SurfaceSampler::SurfaceSampler(std::span<const Fragment> surface) : surface_(surface) {
    double sum = 0;
    for (const Fragment& fragment : surface)
        areaUpTo_.push_back(sum += length(areaVector(fragment.corners, Triangle{0, 1, 2})));
}

double SurfaceSampler::random() {
    state_.add(std::uint64_t{1});
    return static_cast<double>(state_.value() >> 11) * 0x1p-53;
}

SurfaceSampler::Sample SurfaceSampler::next() {
    const auto found = std::ranges::lower_bound(areaUpTo_, random() * areaUpTo_.back());
    const Fragment& fragment = surface_[static_cast<std::size_t>(found - areaUpTo_.begin())];
    double u = random(), v = random();
    if (u + v > 1) u = 1 - u, v = 1 - v;
    const auto& [a, b, c] = fragment.corners;
    return {a + (b - a) * u + (c - a) * v, &fragment};
}

std::optional<HalfSpace> chooseCut(const Solid& solid, const Chunk& chunk, const TriangleHull& hull, double allowed,
                                   std::span<const HalfSpace> required) {
    if (chunk.surface.empty()) return std::nullopt;
    SurfaceSampler sampler(chunk.surface);
    const std::vector<Bridge> bridges = findBridges(solid, sampler, hull, allowed);

    std::optional<HalfSpace> best;
    double most = required.empty() ? 0 : -1;
    const auto consider = [&](const HalfSpace& plane, double favour) {
        double parted = 0;
        for (const Bridge& bridge : bridges)
            if ((plane.heightOf(bridge.from) > solid.precision) != (plane.heightOf(bridge.to) > solid.precision))
                parted += bridge.weight;
        if (parted * favour > most) most = parted * favour, best = plane;
    };
    for (const HalfSpace& plane : required) consider(plane, 1);
    if (!required.empty() || bridges.empty()) return best;

    // Cuts along the model's own faces and axes leave neater pieces, and more of them can be joined again.
    for (int i = 0; i < 48; ++i) consider(sampler.next().fragment->plane(), 1.1);
    for (const Vec3d& axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) consider(bestAlong(axis, bridges), 1.05);
    for (std::size_t i = 0; i < bridges.size(); i += 1 + bridges.size() / 48)
        consider(bestAlong(directionOf(bridges[i].to - bridges[i].from), bridges), 1);
    return best;
}

}  // namespace hazumi
