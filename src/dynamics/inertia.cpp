#include "dynamics/inertia.hpp"

#include "dynamics/tumbling.hpp"

namespace hazumi {
namespace {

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

Attitude turnFreely(const Body& body, const Attitude& start, float duration) {
    if (!body.tumbles) return {normalized(rotationBy(start.spin * duration) * start.rotation), start.spin};
    const Quat frame = start.rotation * body.principalAxes;
    const Vec3 momentum = scaled(body.moments, unrotate(frame, start.spin));
    const Tumble<float> end = tumbleFreely<float>(body.moments, {frame, momentum}, duration, true);
    const Quat turned = normalized(end.frame);
    return {turned * inverse(body.principalAxes), rotate(turned, scaled(reciprocal(body.moments), end.momentum))};
}

}  // namespace hazumi
