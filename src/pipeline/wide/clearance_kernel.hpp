// Rules out the pairs that pass each other without touching, with one pair in each lane. In a moving scene that is half
// of all that the narrow phase is asked.
//
// It is the separating axis test on the two bodies' outlines, with an axis that is fixed in the larger. Seen from
// there, each point of the smaller keeps within a t^2 / 2 of the straight line on which it starts, where a bounds its
// acceleration. On straight lines the gap along an axis is least at one end of the way, so the two ends decide.
#pragma once

#include "pipeline/wide/path_kernel.hpp"

namespace hazumi {

/// A body at the time from which its pair is followed.
template <class Real>
struct Passer {
    Outline<Real> outline;  // about its centre of mass, in the world's axes
    Vector3<Real> spin;     // rad/s, as far as it moves the surface

    Passer(const Traveller<Real>& it, const Real& time)
        : outline(it.outline.scaledAbout(it.sizes.scale, it.sizes.localCenter)),
          spin(select(it.sizes.turnRadius > Real(0.0f), swingOf(it.pose, it.velocity.angular), {})) {
        Quaternion<Real> rotation = it.pose.rotation;
        if (const auto later = time > it.pose.clock; any(later))
            rotation = select(later, rotationBy(spin * (time - it.pose.clock)) * rotation, rotation);
        outline.axes = rotation * outline.axes;
        outline.center = rotate(rotation, outline.center);
    }
};

/// The search for the axis that parts two outlines best. All is in the axes of the larger, from its centre.
template <class Real>
class PartingAxis {
public:
    /// `centers` is from the larger's centre of mass to the smaller's, and `velocity` its rate of change.
    HAZUMI_INLINE PartingAxis(const Passer<Real>& large, const Passer<Real>& small, const Vector3<Real>& centers,
                              const Vector3<Real>& velocity, const Real& duration)
        : large_(large.outline), small_(small.outline), axes_(toMatrix(inverse(large_.axes) * small_.axes)) {
        const Matrix3<Real> inLarge = toMatrix(inverse(large_.axes));
        const Vector3<Real> place = centers + small_.center;
        offset_ = inLarge * (place - large_.center);
        shift_ = inLarge * (velocity + cross(small.spin, small_.center) - cross(large.spin, place)) * duration;
        turn_ = inLarge * (small.spin - large.spin) * duration;
    }

    /// The axes of each box, and the way from the larger's nearest point to the smaller's centre.
    HAZUMI_INLINE void tryFaces() {
        const Real zero(0.0f), one(1.0f);
        const Vector3<Real> outward = offset_ - min(max(offset_, -large_.halfSize), large_.halfSize);
        for (const Vector3<Real>& axis : {Vector3<Real>{one, zero, zero},
                                          {zero, one, zero},
                                          {zero, zero, one},
                                          axes_.x,
                                          axes_.y,
                                          axes_.z,
                                          normalized(outward)})
            offer(axis);
    }

    /// The directions across an axis of each.
    HAZUMI_INLINE void tryEdges() {
        const Real zero(0.0f);
        for (const Vector3<Real>& edge : {axes_.x, axes_.y, axes_.z})
            for (const Vector3<Real>& axis :
                 {Vector3<Real>{zero, -edge.z, edge.y}, {edge.z, zero, -edge.x}, {-edge.y, edge.x, zero}})
                offer(normalized(axis));
    }

    /// In m, along the best axis so far.
    [[nodiscard]] HAZUMI_INLINE Real gapAtStart() const { return gap_; }
    [[nodiscard]] HAZUMI_INLINE Real leastGap() const {
        const Vector3<Real> turned = transposed(axes_) * (best_ - cross(turn_, best_));
        return min(gap_, dot(best_, offset_ + shift_) - large_.reachAlong(best_) - small_.reachAlong(turned));
    }

private:
    void offer(const Vector3<Real>& either) {
        const Real along = dot(either, offset_);
        const Vector3<Real> axis = select(along < Real(0.0f), -either, either);
        const Real gap = abs(along) - large_.reachAlong(axis) - small_.reachAlong(transposed(axes_) * axis);
        const Real score = gap + min(dot(axis, shift_), Real(0.0f));
        const auto better = score > score_;
        best_ = select(better, axis, best_);
        gap_ = select(better, gap, gap_);
        score_ = max(score, score_);
    }

    const Outline<Real>&large_, &small_;
    Matrix3<Real> axes_;                   // of the smaller
    Vector3<Real> offset_, shift_, turn_;  // m, m and rad: where the smaller is, and how it moves
    Vector3<Real> best_;
    Real gap_{-infinity}, score_{-infinity};  // m
};

/// In m: how far a point of the smaller may leave its straight line, by the bound of `AccelerationBound`, and what
/// rounding may add to that.
template <class Real>
HAZUMI_INLINE Real strayOf(const Passer<Real>& large, const Passer<Real>& small, const Real& turnRadius,
                           const Real& distance, const Real& speed, const Real& duration) {
    const Real frameRate = length(large.spin), farthest = distance + speed * duration;
    const Real acceleration =
        frameRate * (frameRate * farthest + (speed + speed)) + square(frameRate + length(small.spin)) * turnRadius;
    return acceleration * square(duration) * Real(0.5f) +
           (farthest + maxComponent(large.outline.halfSize)) * Real(2e-6f);
}

/// As Passing::clearance.
template <class Real>
HAZUMI_INLINE Real clearanceOf(const Traveller<Real>& a, const Traveller<Real>& b, const Real& margin,
                               const Real& end) {
    const Real zero(0.0f), time = max(a.pose.clock, b.pose.clock), duration = max(end - time, zero);
    const Vector3<Real> centers = betweenAt(a.pose, a.velocity, b.pose, b.velocity, time);
    const Vector3<Real> velocity = b.velocity.linear - a.velocity.linear;
    const Real distance = length(centers), speed = length(velocity);

    // However they whirl, each stays inside its bounding ball.
    const Real radii = a.sizes.outerRadius + b.sizes.outerRadius;
    const Real nearest = clamp(-dot(centers, velocity) * inverseOrZero(square(speed)), zero, duration);  // s
    Real clearance = select(length(centers + velocity * nearest) > radii + margin, distance - radii, zero);

    const Passer<Real> large(a, time), small(b, time);
    const Real needed = margin + strayOf(large, small, b.sizes.turnRadius, distance, speed, duration);
    PartingAxis<Real> axis(large, small, centers, velocity, duration);
    axis.tryFaces();
    clearance = select(axis.leastGap() > needed, max(axis.gapAtStart(), clearance), clearance);
    if (const auto open = clearance <= zero; any(open)) {
        axis.tryEdges();
        clearance = select(both(open, axis.leastGap() > needed), axis.gapAtStart(), clearance);
    }
    return clearance;
}

template <class Real>
void findClearances(const BodyArrays& bodies, Passing* items, Index count) {
    for (Index first = 0; first < count; first += laneCount<Real>) {
        const ItemLanes<Real, Passing> batch(items, first, count);
        float clearances[laneCount<Real>];
        clearanceOf(travellersOf(bodies, batch, &Passing::large), travellersOf(bodies, batch, &Passing::small),
                    batch.load(&Passing::margin), batch.load(&Passing::end))
            .store(clearances);
        for (int lane = 0; lane < batch.count; ++lane) batch[lane].clearance = clearances[lane];
    }
}

}  // namespace hazumi
