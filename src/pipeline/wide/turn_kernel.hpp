// From the turn that the solver gave each body to its new rotation, spin and inertia.
#pragma once

#include "dynamics/tumbling.hpp"
#include "pipeline/wide/item_lanes.hpp"
#include "pipeline/wide/step_kernels.hpp"

namespace hazumi {

/// For bodies whose spin changes as they turn. It was not `spin` all along, so they have turned by some extra.
///
/// A body that turns while its angular momentum L stays put changes its energy, L . I^-1 L / 2, unless it turns about
/// an axis of symmetry. For a pole this is violent: a hundredth of a radian leans L toward its length, where the same
/// momentum is thousands of times more energy. The torques that made the extra turn swung along with the pole, so L
/// must too. About each principal axis, L is taken along by the share |I1 - I2| / (I1 + I2) of the other two moments:
/// all of the way across a pole, and not at all for a ball.
template <class Real, class Mask>
HAZUMI_INLINE void tumbleWithExtra(const Turning<Real>& it, Mask free, Turned<Real>& turned) {
    const Vector3<Real>&m = it.moments, inverseMoments = reciprocal(m);
    const Vector3<Real> shares{abs(m.y - m.z) / (m.y + m.z), abs(m.z - m.x) / (m.z + m.x),
                               abs(m.x - m.y) / (m.x + m.y)};
    const Quaternion<Real> frame = it.rotation * it.principalAxes;
    const Vector3<Real> extra = select(free, unrotate(frame, it.turn - it.spin * it.duration), {});
    const Vector3<Real> along = select(free, scaled(shares, extra), {});

    const Quaternion<Real> alone = rotationBy(extra - along);
    const Vector3<Real> first = scaled(m, unrotate(frame, it.spin)), leaned = unrotate(alone, first);
    const Real before = dot(first, scaled(inverseMoments, first)), after = dot(leaned, scaled(inverseMoments, leaned));
    const Vector3<Real> momentum = select(after > before, leaned * sqrt(before / after), leaned);

    const Tumble<Real> end = tumbleFreely(m, {frame * rotationBy(along) * alone, momentum}, it.duration, free);
    const Quaternion<Real> last = normalized(end.frame);
    turned.rotation = select(free, last * inverse(it.principalAxes), turned.rotation);
    turned.spin = select(free, rotate(last, scaled(inverseMoments, end.momentum)), turned.spin);
}

template <class Real>
void turnBodies(const Turning<float>* items, Turned<float>* results, Index count) {
    for (Index first = 0; first < count; first += laneCount<Real>) {
        const ItemLanes<Real, const Turning<float>> batch(items, first, count);
        const auto it = gather<Turning, Real>([&](int lane) { return &batch[lane]; });
        const auto turns = maxComponent(abs(it.turn)) > Real(0.0f);

        const Quaternion<Real> by = rotationBy(it.turn);
        Turned<Real> turned;
        turned.rotation = select(turns, normalized(by * it.rotation), it.rotation);
        turned.spin = select(both(turns, it.tumbles > Real(0.0f)), rotate(by, it.spin), it.spin);
        if (const auto free = both(turns, it.free > Real(0.0f)); any(free)) tumbleWithExtra(it, free, turned);
        turned.inverseInertia = fromPrincipal(toMatrix(turned.rotation * it.principalAxes), reciprocal(it.moments));

        const ItemLanes<Real, Turned<float>> to(results, first, count);
        scatter(turned, [&](int lane) { return &to[lane]; });
    }
}

}  // namespace hazumi
