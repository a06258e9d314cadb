// Shapes are built in doubles, and rounded to floats once. These are the tools that all the builders share.
#pragma once

#include <array>
#include <span>

#include "base/array.hpp"
#include "math/aabb.hpp"

namespace hazumi {

using Mat3d = Matrix3<double>;

/// Three indices of points, counter-clockwise from outside.
using Triangle = std::array<Index, 3>;

/// The size of a container, as an index.
template <class Container>
Index countOf(const Container& items) {
    return static_cast<Index>(items.size());
}

inline Mat3d diagonal(const Vec3d& d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }

/// A linear map, which may stretch, shear and mirror, and then a shift.
struct Affine {
    Mat3d linear = diagonal({1, 1, 1});
    Vec3d shift;

    Vec3d operator()(const Vec3d& point) const { return linear * point + shift; }
    Affine operator*(const Affine& inner) const { return {linear * inner.linear, (*this)(inner.shift)}; }

    [[nodiscard]] double determinant() const { return dot(linear.x, cross(linear.y, linear.z)); }
    [[nodiscard]] bool mirrors() const { return determinant() < 0; }
    /// How much longer it makes each axis.
    [[nodiscard]] Vec3d stretch() const { return {length(linear.x), length(linear.y), length(linear.z)}; }

    /// Normals go by the inverse transpose, whose columns are cross products.
    [[nodiscard]] Vec3d normal(const Vec3d& n) const {
        const Mat3d cofactors{cross(linear.y, linear.z), cross(linear.z, linear.x), cross(linear.x, linear.y)};
        return normalized(cofactors * n / determinant());
    }
};

/// A bounding box in doubles.
struct Extent {
    Vec3d low = splat<double>(infinity), high = splat<double>(-infinity);

    Extent() = default;
    explicit Extent(std::span<const Vec3d> points) {
        for (const Vec3d& point : points) add(point);
    }

    void add(const Vec3d& point) {
        low = min(low, point);
        high = max(high, point);
    }
    [[nodiscard]] Vec3d center() const { return (low + high) * 0.5; }
    [[nodiscard]] double diagonal() const { return length(high - low); }
    /// m; how far points that were given as floats may be from where they were meant.
    [[nodiscard]] double rounding() const { return 2e-7 * maxComponent(max(abs(low), abs(high))); }
    /// Along each axis, the greatest gap to the other box; negative if they overlap.
    [[nodiscard]] double gapTo(const Extent& other) const {
        return maxComponent(max(low - other.high, other.low - high));
    }
};

/// All points x with dot(normal, x) <= offset.
struct HalfSpace {
    Vec3d normal;
    double offset = 0;

    [[nodiscard]] double heightOf(const Vec3d& point) const { return dot(normal, point) - offset; }
    [[nodiscard]] HalfSpace opposite() const { return {-normal, -offset}; }
};

/// Along the triangle's normal, and twice as long as its area.
inline Vec3d areaVector(std::span<const Vec3d> points, const Triangle& t) {
    return cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
}

/// The same for a polygon.
inline Vec3d areaVector(std::span<const Vec3d> points, std::span<const Index> corners) {
    Vec3d sum;
    for (std::size_t k = 2; k < corners.size(); ++k)
        sum += areaVector(points, Triangle{corners[0], corners[k - 1], corners[k]});
    return sum;
}

/// Like `normalized`, for vectors as short as the area of the smallest face. Zero stays zero.
inline Vec3d directionOf(const Vec3d& v) { return lengthSquared(v) > 0 ? v / length(v) : v; }

inline HalfSpace behind(std::span<const Vec3d> points, const Triangle& t) {
    const Vec3d normal = directionOf(areaVector(points, t));
    return {normal, dot(normal, points[t[0]])};
}

inline std::vector<Vec3d> mapped(std::span<const Vec3> points, const Affine& map = {}) {
    std::vector<Vec3d> result;
    result.reserve(points.size());
    for (const Vec3& point : points) result.push_back(map(toDouble(point)));
    return result;
}

}  // namespace hazumi
