#include "dynamics/inertia.hpp"

namespace hazumi {
namespace {

Vec3 reciprocal(const Vec3& v) { return {1 / v.x, 1 / v.y, 1 / v.z}; }

// A lock applies whatever torque about its axis e keeps the spin about it zero. Eliminating that torque turns
// W into W - (W e)(W e)^T / (e^T W e), which is the inverse of the inertia tensor's free block.
Sym3 lockAxis(const Sym3& w, const Vec3& axis) {
    const Vec3 c = w * axis;
    const Vec3 d = c * inverseOrZero(dot(axis, c));
    const Vec3 keep = splat(1.0f) - axis;  // so that the locked row and column are exactly zero
    return {keep.x * max(w.xx - c.x * d.x, 0.0f), keep.y * max(w.yy - c.y * d.y, 0.0f),
            keep.z * max(w.zz - c.z * d.z, 0.0f), keep.x * keep.y * (w.xy - c.x * d.y),
            keep.x * keep.z * (w.xz - c.x * d.z), keep.y * keep.z * (w.yz - c.y * d.z)};
}

/// A body's principal axes, and its angular momentum along them in kg m^2/s.
struct Tumble {
    Quat frame;
    Vec3 momentum;
};

// The principal axis across which the other two moments are equal, to within their rounding.
std::optional<int> symmetryAxis(const Vec3& moments) {
    for (int axis = 0; axis < 3; ++axis) {
        const float first = component(moments, (axis + 1) % 3), second = component(moments, (axis + 2) % 3);
        if (abs(first - second) <= 1e-6f * first) return axis;
    }
    return {};
}

// The symmetric top has a closed form (Landau and Lifshitz, Mechanics, 33). With the moment A across its axis e and C
// about it, it goes round L at the rate L / A, and meanwhile turns about e at (1 / C - 1 / A) L . e.
Tumble precess(const Vec3& moments, int axis, const Tumble& start, float duration) {
    const float across = component(moments, (axis + 1) % 3);
    Vec3 twirl;
    component(twirl, axis) = component(start.momentum, axis) * (1 / component(moments, axis) - 1 / across) * duration;
    const Quat own = normalized(rotationBy(twirl));
    return {start.frame * rotationBy(start.momentum * (duration / across)) * own, unrotate(own, start.momentum)};
}

// The implicit midpoint rule for Euler's equations. In the principal frame the angular momentum L turns backward
// as the body turns, to L' = R(w t)^T L after a time t. With w = I^-1 (L + L') / 2, the change in L is at right
// angles to w, so the energy is kept exactly, as is the momentum.
Tumble integrate(const Vec3& moments, Tumble tumble, float duration) {
    constexpr float maxAngle = 0.3f;  // rad in a stride; the iteration converges only for small turns
    const Vec3 inverseMoments = reciprocal(moments);
    const float energy = dot(tumble.momentum, scaled(inverseMoments, tumble.momentum));
    const int strides =
        1 + static_cast<int>(min(length(scaled(inverseMoments, tumble.momentum)) * abs(duration) / maxAngle, 127.0f));
    const float stride = duration / static_cast<float>(strides);
    for (int i = 0; i < strides; ++i) {
        // A turn by the angle t about e changes L by 2 tan(t / 2) times the mean of its two values, crossed with e.
        Vec3 mean = tumble.momentum, middle = scaled(inverseMoments, mean);
        for (int iteration = 0; iteration < 12; ++iteration) {
            const float squared = min(lengthSquared(middle * stride), 1.0f);
            const float stretch = 1 + squared * (1.0f / 12 + squared * (1.0f / 120));  // tan(t / 2) / (t / 2)
            const Vec3 guess = middle;
            mean = tumble.momentum + cross(mean, middle) * (stretch * stride / 2);
            middle = scaled(inverseMoments, mean);
            if (lengthSquared((middle - guess) * stride) < 1e-11f) break;
        }
        const Quat turn = rotationBy(middle * stride);
        tumble = {tumble.frame * turn, unrotate(turn, tumble.momentum)};
    }
    // Past the most strides the iteration no longer converges, and could make energy.
    const float gained = dot(tumble.momentum, scaled(inverseMoments, tumble.momentum));
    if (gained > 1.001f * energy) tumble.momentum *= sqrt(energy / gained);
    return tumble;
}

}  // namespace

Sym3 inverseInertia(const Body& body, const Quat& rotation) {
    const Vec3 principal = reciprocal(body.moments);
    Sym3 result = body.isotropic() ? Sym3{principal.x, principal.x, principal.x}
                                   : fromPrincipal(toMatrix(rotation * body.principalAxes), principal);
    if (body.locks.rotation.x) result = lockAxis(result, {1, 0, 0});
    if (body.locks.rotation.y) result = lockAxis(result, {0, 1, 0});
    if (body.locks.rotation.z) result = lockAxis(result, {0, 0, 1});
    return result;
}

Attitude turnFreely(const Body& body, const Attitude& start, float duration) {
    if (!body.tumbles) return {normalized(rotationBy(start.spin * duration) * start.rotation), start.spin};
    const Quat frame = start.rotation * body.principalAxes;
    const Vec3 momentum = scaled(body.moments, unrotate(frame, start.spin));
    const std::optional<int> axis = symmetryAxis(body.moments);
    const Tumble end = axis ? precess(body.moments, *axis, {frame, momentum}, duration)
                            : integrate(body.moments, {frame, momentum}, duration);
    const Quat turned = normalized(end.frame);
    return {turned * inverse(body.principalAxes), rotate(turned, scaled(reciprocal(body.moments), end.momentum))};
}

// A body that turns while its angular momentum L stays put changes its energy, L . I^-1 L / 2, unless it turns about
// an axis of symmetry. For a pole this is violent: a hundredth of a radian leans L toward its length, where the same
// momentum is thousands of times more energy. The torques that made the extra turn swung along with the pole, so L
// must too. About each principal axis, L is taken along by the share |I1 - I2| / (I1 + I2) of the other two moments:
// all of the way across a pole, and not at all for a ball.
Attitude turnWithExtra(const Body& body, const Attitude& start, float duration, const Vec3& extra) {
    if (extra == Vec3{}) return turnFreely(body, start, duration);
    const Vec3& m = body.moments;
    const Vec3 shares{abs(m.y - m.z) / (m.y + m.z), abs(m.z - m.x) / (m.z + m.x), abs(m.x - m.y) / (m.x + m.y)};
    const Quat frame = start.rotation * body.principalAxes;
    const Vec3 local = unrotate(frame, extra), along = scaled(shares, local);

    const Quat alone = rotationBy(local - along);
    const Vec3 spin = unrotate(frame, start.spin), momentum = unrotate(alone, scaled(m, spin));
    Vec3 newSpin = scaled(reciprocal(m), momentum);
    const float before = dot(spin, scaled(m, spin)), after = dot(newSpin, momentum);
    if (after > before) newSpin *= sqrt(before / after);

    const Attitude free =
        turnFreely(body, {frame * alone * inverse(body.principalAxes), rotate(frame * alone, newSpin)}, duration);
    const Quat together = rotationBy(rotate(frame, along));
    return {normalized(together * free.rotation), rotate(together, free.spin)};
}

}  // namespace hazumi
