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

// The implicit midpoint rule for Euler's equations. In the principal frame the angular momentum L turns backward
// as the body turns, to L' = R(w t)^T L after a slice of length t. With w = I^-1 (L + L') / 2, the change in L is
// at right angles to w, so the energy is kept exactly, as is the momentum.
FreeTurn turnFreely(const Body& body, const Quat& rotation, const Vec3& spin, float duration) {
    constexpr float maxSliceAngle = 0.3f;  // rad; the iteration converges only for small turns
    const int slices = 1 + static_cast<int>(min(length(spin) * duration / maxSliceAngle, 127.0f));
    const float slice = duration / static_cast<float>(slices);
    const Vec3 inverseMoments = reciprocal(body.moments);

    Quat frame = rotation * body.principalAxes;
    Vec3 momentum = scaled(body.moments, unrotate(frame, spin));
    FreeTurn result;
    for (int i = 0; i < slices; ++i) {
        Vec3 middle = scaled(inverseMoments, momentum);
        Quat turn = rotationBy(middle * slice);
        for (int iteration = 0; iteration < 12; ++iteration) {
            const Vec3 guess = middle;
            middle = scaled(inverseMoments, momentum + unrotate(turn, momentum)) * 0.5f;
            turn = rotationBy(middle * slice);
            if (lengthSquared((middle - guess) * slice) < 1e-11f) break;
        }
        result.meanSpin += rotate(frame, middle);
        frame = frame * turn;
        momentum = unrotate(turn, momentum);
    }
    return {normalized(frame * inverse(body.principalAxes)), result.meanSpin / static_cast<float>(slices)};
}

Vec3 carrySpin(const Body& body, const Quat& from, const Quat& to, const Vec3& spin) {
    const Quat before = from * body.principalAxes, after = to * body.principalAxes;
    const Vec3 oldSpin = unrotate(before, spin);
    const Vec3 oldMomentum = scaled(body.moments, oldSpin);
    const Vec3 momentum = rotate(inverse(after) * before, oldMomentum);
    const Vec3 newSpin = scaled(reciprocal(body.moments), momentum);

    // Where the turn was not the free one, keeping the momentum could make energy. Then keep the energy instead.
    const float oldEnergy = dot(oldSpin, oldMomentum), newEnergy = dot(newSpin, momentum);
    return rotate(after, newEnergy > 1.001f * oldEnergy ? newSpin * sqrt(oldEnergy / newEnergy) : newSpin);
}

}  // namespace hazumi
