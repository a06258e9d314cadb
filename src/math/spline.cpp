#include "math/spline.hpp"

#include <algorithm>

namespace hazumi {
namespace {

struct CubicPoint {
    Vec3d value, slope, bend;
};

// The cubic with these values and slopes at 0 and at `span` (Hermite).
CubicPoint cubicAt(const Vec3d& from, const Vec3d& fromSlope, const Vec3d& to, const Vec3d& toSlope, double span,
                   double x) {
    const Vec3d mean = (to - from) / span;
    const Vec3d second = (mean * 3.0 - fromSlope * 2.0 - toSlope) / span;
    const Vec3d third = (fromSlope + toSlope - mean * 2.0) / square(span);
    return {from + (fromSlope + (second + third * x) * x) * x, fromSlope + (second * 2.0 + third * (3 * x)) * x,
            second * 2.0 + third * (6 * x)};
}

}  // namespace

Spline::Spline(std::span<const Position> points, std::span<const Vec3> ups, const Vec3& upright, bool closed)
    : closed_(closed) {
    const bool repeatsFirst = closed && points.front() == points.back();
    for (std::size_t i = 0; i < points.size() + (closed && !repeatsFirst ? 1 : 0); ++i) {
        const std::size_t given = i % (points.size() - (repeatsFirst ? 1 : 0));
        const double at = i == 0 ? 0 : knots_.back().at + hazumi::length(points[given] - knots_.back().point);
        knots_.push_back({at, points[given], {}, ups.empty() ? Vec3d{} : normalized(toDouble(ups[given])), {}});
    }
    fit(&Knot::point, &Knot::slope);
    for (int round = 0; round < 2; ++round) {
        measure();
        fit(&Knot::point, &Knot::slope);
    }
    if (ups.empty()) stand(toDouble(upright));
    fit(&Knot::up, &Knot::upSlope);
    refine();
}

// The second derivative is continuous at a knot, between spans a and b with the mean slopes A and B, if
//
//     b m' + 2 (a + b) m + a m" = 3 (b A + a B)
//
// for the slopes m', m and m" at it and its neighbours. At an open end it is zero. Each sweep at least halves the
// error.
void Spline::fit(Vec3d Knot::* value, Vec3d Knot::* slope) {
    const std::size_t last = knots_.size() - 1;
    for (int sweep = 0; sweep < 32; ++sweep) {
        for (std::size_t i = 0; i <= last; ++i) {
            Vec3d sum;
            double weight = 0;
            const auto addSpan = [&](std::size_t first, std::size_t neighbour) {
                const double span = knots_[first + 1].at - knots_[first].at;
                const Vec3d mean = (knots_[first + 1].*value - knots_[first].*value) / span;
                sum += (mean * 3.0 - knots_[neighbour].*slope) / span;
                weight += 2 / span;
            };
            if (i > 0 || closed_) addSpan(i > 0 ? i - 1 : last - 1, i > 0 ? i - 1 : last - 1);
            if (i < last || closed_) addSpan(i < last ? i : 0, i < last ? i + 1 : 1);
            knots_[i].*slope = sum / weight;
        }
    }
}

// Moves each knot's parameter to its arc length, by Simpson's rule.
void Spline::measure() {
    double before = 0;
    for (std::size_t i = 1; i < knots_.size(); ++i) {
        const Knot& from = knots_[i - 1];
        Knot& to = knots_[i];
        const double span = to.at - before;
        double sum = 0;
        for (int k = 0; k <= 8; ++k) {
            const double weight = k % 8 == 0 ? 1 : 2 + 2 * (k % 2);
            sum +=
                weight * hazumi::length(cubicAt(from.point, from.slope, to.point, to.slope, span, span * k / 8).slope);
        }
        before = to.at;
        to.at = from.at + max(sum / 24, 1e-3) * span;
    }
}

// Carries the up from knot to knot with no twist, and rolls it level wherever the curve is not steep.
void Spline::stand(const Vec3d& upright) {
    Vec3d up = upright, ahead = normalized(knots_[0].slope);
    for (Knot& knot : knots_) {
        const Vec3d next = normalized(knot.slope), halfway = normalized(ahead + next, next);
        up = normalized(across(across(up, halfway), next), perpendicular(next));
        if (const Vec3d level = across(upright, next); lengthSquared(level) > 0.25)
            up = normalized(dot(level, up) < 0 ? -level : level);
        knot.up = up;
        ahead = next;
    }
    if (closed_) knots_.back().up = knots_.front().up;
}

// Between knots that are far apart the parameter strays from the arc length by a tenth, and so would a motor's speed.
// More knots along the same curve mend that.
void Spline::refine() {
    const std::size_t parts = std::clamp<std::size_t>(4096 / knots_.size(), 1, 8);
    std::vector<Knot> fine{knots_[0]};
    for (std::size_t i = 1; i < knots_.size(); ++i) {
        for (std::size_t k = 1; k < parts; ++k) {
            const double share = static_cast<double>(k) / static_cast<double>(parts);
            const double along = knots_[i - 1].at + share * (knots_[i].at - knots_[i - 1].at);
            const Sample sample = at(along);
            fine.push_back({along, sample.point, sample.slope, sample.axes.y, {}});
        }
        fine.push_back(knots_[i]);
    }
    knots_ = std::move(fine);
    measure();
    fit(&Knot::point, &Knot::slope);
    fit(&Knot::up, &Knot::upSlope);
}

Spline::Sample Spline::at(double along) const {
    if (closed_) along -= std::floor(along / length()) * length();
    const auto to =
        std::partition_point(knots_.begin() + 1, knots_.end() - 1, [&](const Knot& knot) { return knot.at <= along; });
    const Knot& from = *(to - 1);
    const double span = to->at - from.at, x = clamp(along - from.at, 0.0, span);
    const CubicPoint curve = cubicAt(from.point, from.slope, to->point, to->slope, span, x);
    const Vec3d ahead = normalized(curve.slope);
    const Vec3d up = normalized(across(cubicAt(from.up, from.upSlope, to->up, to->upSlope, span, x).value, ahead),
                                perpendicular(ahead));
    return {curve.value + curve.slope * (along - from.at - x), curve.slope, curve.bend, {ahead, up, cross(ahead, up)}};
}

// Newton's method on slope . (point - curve) = 0.
double Spline::nearest(const Vec3d& point, double guess) const {
    for (int iteration = 0; iteration < 8; ++iteration) {
        const Sample here = at(guess);
        const Vec3d offset = point - here.point;
        const double stride = dot(here.slope, offset) / max(lengthSquared(here.slope) - dot(here.bend, offset), 0.25);
        guess += stride;
        if (abs(stride) < 1e-5) break;
    }
    return guess;
}

double Spline::nearest(const Vec3d& point) const {
    double best = 0, least = infinity;
    for (std::size_t i = 1; i < knots_.size(); ++i) {
        const Knot &from = knots_[i - 1], &to = knots_[i];
        const Vec3d chord = to.point - from.point;
        const double share = clamp(dot(point - from.point, chord) * inverseOrZero(lengthSquared(chord)), 0.0, 1.0);
        const double along = clamp(nearest(point, from.at + share * (to.at - from.at)), from.at, to.at);
        const double squared = lengthSquared(point - at(along).point);
        if (squared >= least - 1e-12) continue;
        least = squared;
        best = along;
    }
    return best;
}

}  // namespace hazumi
