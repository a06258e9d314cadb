// A smooth curve through some points, with an up direction all along it.
//
// It is the cubic spline whose curvature is continuous. What rides on it must turn at its speed times the curvature, so
// a jump in that would be a blow, and would cost energy. Its parameter is the arc length, exactly at the points and
// very nearly between them.
#pragma once

#include <span>
#include <vector>

#include "math/matrix.hpp"

namespace hazumi {

class Spline {
public:
    struct Sample {
        Vec3d point;
        Vec3d slope, bend;     // the first and second derivatives of the point
        Matrix3<double> axes;  // ahead, up and aside
    };

    Spline() = default;
    /// It takes two points or more, of which no neighbours are equal, and an up for each or for none. Without ups it
    /// is as upright as it can be, or upside down at the top of a loop.
    Spline(std::span<const Position> points, std::span<const Vec3> ups, const Vec3& upright, bool closed);

    [[nodiscard]] double length() const { return knots_.back().at; }  // m
    /// `along` is in m from the first point. A closed curve counts whole laps, and an open one goes on straight.
    [[nodiscard]] Sample at(double along) const;
    /// Where it comes nearest to a point: near a guess, or anywhere.
    [[nodiscard]] double nearest(const Vec3d& point, double guess) const;
    [[nodiscard]] double nearest(const Vec3d& point) const;

private:
    struct Knot {
        double at = 0;  // m
        Vec3d point, slope, up, upSlope;
    };

    void fit(Vec3d Knot::* value, Vec3d Knot::* slope);
    void measure();
    void refine();
    void stand(const Vec3d& upright);

    std::vector<Knot> knots_;  // a closed curve's first is also its last
    bool closed_ = false;
};

}  // namespace hazumi
