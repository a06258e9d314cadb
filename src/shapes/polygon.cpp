#include "shapes/polygon.hpp"

#include <algorithm>

namespace hazumi {
namespace {

/// A quad that is bent by more than 3 degrees has no one surface, and so is best cut as it will be drawn.
bool isBentQuad(std::span<const Vec3d> points, std::span<const Index> corners) {
    if (corners.size() != 4) return false;
    const Vec3d first = behind(points, {corners[0], corners[1], corners[2]}).normal;
    return length(cross(first, behind(points, {corners[0], corners[2], corners[3]}).normal)) > 0.05;
}

/// Tells with no square root that a point is outside a triangle, by twice the angle that could be rounding.
class Surround {
public:
    Surround(std::span<const Vec3d> points, const Triangle& t, const Vec3d& normal, double angle) {
        for (std::size_t k = 0; k < 3; ++k) {
            heads_[k] = points[t[(k + 1) % 3]];
            outward_[k] = cross(directionOf(heads_[k] - points[t[k]]), normal) / (2 * angle);
        }
    }

    [[nodiscard]] bool isClearOf(const Vec3d& point) const {
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3d arm = point - heads_[k];
            if (const double out = dot(outward_[k], arm); out * abs(out) > lengthSquared(arm)) return true;
        }
        return false;
    }

private:
    std::array<Vec3d, 3> heads_, outward_;
};

}  // namespace

// Ear clipping (Meisters, 1975). Where a fan from the first corner will do, it is taken, as most programs draw it so.
void triangulatePolygon(std::span<const Vec3d> points, std::span<const Index> corners,
                        std::vector<Triangle>& triangles) {
    if (corners.size() == 3) return triangles.push_back({corners[0], corners[1], corners[2]});
    const Vec3d normal = directionOf(areaVector(points, corners));
    // The sine of the turn at b, of which a little is needed to tell a corner from a rounding error.
    const auto turn = [&](Index a, Index b, Index c) {
        return dot(normal, cross(directionOf(points[b] - points[a]), directionOf(points[c] - points[b])));
    };
    constexpr double straight = 1e-6;

    std::vector<Index> ring(corners.begin(), corners.end()), dents;  // only a reflex corner (a dent) can lie in an ear
    const auto triangleAt = [&](std::size_t k) {
        return Triangle{ring[(k + ring.size() - 1) % ring.size()], ring[k], ring[(k + 1) % ring.size()]};
    };
    bool fanFolds = false;
    for (std::size_t k = 2; k < ring.size() && ring.size() <= mostPolygonCorners; ++k)
        fanFolds = fanFolds || turn(ring[0], ring[k - 1], ring[k]) <= straight;
    fanFolds = fanFolds && !isBentQuad(points, corners);
    for (std::size_t k = 0; k < ring.size() && fanFolds; ++k)
        if (const auto [a, b, c] = triangleAt(k); turn(a, b, c) <= straight) dents.push_back(b);

    const auto isEar = [&](const Triangle& t) {
        if (points[t[0]] == points[t[1]] || points[t[1]] == points[t[2]]) return true;
        if (!(turn(t[0], t[1], t[2]) > straight)) return false;
        const Surround surround(points, t, normal, straight);
        return std::ranges::none_of(dents, [&](Index dent) {
            if (surround.isClearOf(points[dent])) return false;
            if (std::ranges::any_of(t, [&](Index corner) { return points[corner] == points[dent]; })) return false;
            return turn(t[0], t[1], dent) >= -straight && turn(t[1], t[2], dent) >= -straight &&
                   turn(t[2], t[0], dent) >= -straight;
        });
    };
    for (std::size_t k = 1, misses = 0; !dents.empty() && ring.size() > 3 && misses < ring.size(); k %= ring.size()) {
        if (isEar(triangleAt(k))) {
            triangles.push_back(triangleAt(k));
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(k));
            misses = 0;
        } else {
            ++k, ++misses;
        }
    }
    // What is left is convex, or crosses itself and has no right answer.
    for (std::size_t k = 2; k < ring.size(); ++k) triangles.push_back({ring[0], ring[k - 1], ring[k]});
}

std::vector<Vec3d> clipPolygon(std::span<const Vec3d> corners, const HalfSpace& kept, double tolerance) {
    std::vector<Vec3d> result;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Vec3d &from = corners[k], &to = corners[(k + 1) % corners.size()];
        const double a = kept.heightOf(from), b = kept.heightOf(to);
        if (a <= tolerance) result.push_back(from);
        if (min(a, b) < -tolerance && max(a, b) > tolerance) result.push_back(from + (to - from) * (a / (a - b)));
    }
    return result;
}

double distanceToTriangle(std::span<const Vec3d> points, const Triangle& triangle, const Vec3d& point) {
    const Vec3d area = areaVector(points, triangle);
    double squared = infinity;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3d edge = points[triangle[(k + 1) % 3]] - points[triangle[k]], arm = point - points[triangle[k]];
        if (dot(cross(edge, arm), area) > 1e-12 * lengthSquared(edge) * lengthSquared(arm)) continue;
        const double share = clamp(dot(arm, edge) / max(lengthSquared(edge), 1e-100), 0.0, 1.0);
        squared = min(squared, lengthSquared(edge * share - arm));
    }
    const bool overFace = squared == infinity;
    return overFace ? abs(dot(area, point - points[triangle[0]])) / length(area) : sqrt(squared);
}

}  // namespace hazumi
