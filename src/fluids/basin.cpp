#include "fluids/basin.hpp"

#include "collision/convex/convex.hpp"
#include "collision/queries.hpp"
#include "math/functions.hpp"

namespace hazumi {
namespace {

/// Calls `visit(normal, depth)` with the planes that stand for a round piece near a point: its flat ends, and the plane
/// that touches its curved surface nearest to the point.
template <class Visit>
void forEachRoundPlane(const Piece& piece, float scale, const Vec3& point, const Visit& visit) {
    const Convex convex = convexOf(piece, scale);
    const Vec3 local = unrotate(piece.pose.rotation, point - piece.pose.position * scale);
    const auto along = [&](const Vec3& normal) {
        visit(rotate(piece.pose.rotation, normal), extent(convex, normal) - dot(normal, local));
    };
    if (piece.kind == PieceKind::Plane) return along({0, 1, 0});
    if (piece.kind != PieceKind::Cylinder)
        return along(normalized(local - Vec3{0, clamp(local.y, -convex.halfHeight, convex.halfHeight), 0}));
    along({0, 1, 0});
    along({0, -1, 0});
    along(normalized(radialOf(local) * (2 * convex.halfHeight) + Vec3{0, convex.radius - convex.topRadius, 0}));
}

}  // namespace

Basin::Basin(const State& state, const CarriedFluid& carried)
    : carrier(carried.body),
      fluid(carried.fluid.get()),
      geometry_(&state.geometryOf(carrier)),
      scale_(state.bodies.forms[carrier].scale),
      pose_(state.bodies.originPose(carrier)),
      spin_(state.bodies.velocity(carrier).angular),
      box_{splat(-infinity), splat(infinity)},
      up_(-normalized(state.settings.gravity, {})),
      gravity_(length(state.settings.gravity)),
      startTime_(state.clock.epochTime +
                 static_cast<double>(state.clock.steps - state.clock.epochSteps) * state.settings.deltaTime) {
    velocity_ =
        state.bodies.velocity(carrier).linear + cross(spin_, toFloat(pose_.position - state.bodies[carrier].center));
    if (geometry_->pieces.empty() || geometry_->pieces[0].kind == PieceKind::Mesh) return;
    box_ = state.broadPhase.box(carrier);
    for (const Wave& wave : fluid->waves) box_ = padded(box_, wave.amplitude);
}

bool Basin::mayReach(const State& state, Index body) const {
    return body != carrier && overlap(box_, state.broadPhase.box(body)) &&
           accept(state.bodies.forms[carrier].filter, state.bodies.forms[body].filter);
}

// Airy's waves on deep water, in which each drop goes round a circle that shrinks as exp(-k depth). A body spans
// waves that are shorter than itself, and feels only their mean: the share exp(-k^2 s^2 / 2) of each, if its volume has
// the standard deviation s along the wave.
Basin::Swell Basin::swellAt(const Swimmer& swimmer, const Vec3& point, const Quat& toBody) const {
    Swell swell;
    const Sym3& gyration = swimmer.profile->gyration;
    const double depth = max(geometry_->bounds.high.y * scale_ - point.y, 0.0f);
    for (const Wave& wave : fluid->waves) {
        const Vec3 ahead = normalized(Vec3{wave.direction.x, 0, wave.direction.z}), inBody = rotate(toBody, ahead);
        const double variance =
            ((gyration.xx + gyration.yy + gyration.zz) / 2 - dot(inBody, gyration * inBody)) * square(swimmer.scale);
        const double number = 2 * pi / wave.length, frequency = sqrt(gravity_ * number);
        const auto [sine, cosine] =
            sinCos(number * dot(ahead, point) - frequency * (startTime_ + swimmer.time) + wave.phase);
        const double amplitude = wave.amplitude * exponential(-square(number) * max(variance, 0.0) / 2);
        const double speed = amplitude * frequency * exponential(-number * depth);
        swell.height += static_cast<float>(amplitude * sine);
        swell.slope += ahead * static_cast<float>(amplitude * number * cosine);
        swell.flow += toFloat((toDouble(ahead) * sine - Vec3d{0, cosine, 0}) * speed);
    }
    return swell;
}

bool Basin::bound(const Piece& piece, const Vec3d& exact, float reach, const Swell& swell,
                  std::vector<Cut>& cuts) const {
    cuts.clear();
    const Vec3 point = toFloat(exact);
    bool near = true;
    const auto add = [&](Vec3 normal, float depth) {
        if (normal.y > 0.999f && !fluid->waves.empty()) {
            normal = normalized(normal - swell.slope);
            depth = (depth + swell.height) * normal.y;
        }
        near = near && depth > -reach;
        if (depth < reach) cuts.push_back({normal, depth});
    };
    if (piece.kind == PieceKind::Hull) {
        // In floats, the depth in a deep sea would be rounded to more than a leaf draws.
        for (const HullFace& face : piece.hull->faces)
            add(face.normal, static_cast<float>(double{face.offset} * scale_ - dot(toDouble(face.normal), exact)));
    } else if (piece.kind != PieceKind::Mesh) {
        forEachRoundPlane(piece, scale_, point, add);
    } else {
        // All that is under a height field, by the triangle over the point.
        const Collider field{geometry_, scale_, {}, {}, {}, {}, 0, {}};
        const Vec3 above{point.x, (piece.bounds.high.y + 1) * scale_, point.z};
        const std::optional<SurfacePoint> top = castRay(field, {}, above, {0, -1, 0}, infinity);
        if (!top) return false;
        add(top->normal, dot(top->normal, top->point - point));
    }
    return near;
}

Soaking Basin::soak(const Swimmer& swimmer, SoakScratch& scratch) const {
    const Geometry& solid = *swimmer.profile->geometry;
    const Quat rotation = spin_ == Vec3{} ? pose_.rotation : rotationBy(spin_ * swimmer.time) * pose_.rotation;
    const Vec3d offset = swimmer.center - pose_.position + toDouble(swimmer.arm - velocity_ * swimmer.time);
    const Vec3d point = unrotate(Quaternion<double>{rotation.x, rotation.y, rotation.z, rotation.w}, offset);
    const Vec3 up = unrotate(swimmer.rotation, up_);
    const Quat toBody = inverse(swimmer.rotation) * rotation;
    const Swell swell = fluid->waves.empty() ? Swell{} : swellAt(swimmer, toFloat(point), toBody);

    Soaking soaking;
    Immersion sum;
    if (geometry_->pieces.empty()) sum = scratch.clipper.immerse(*swimmer.profile, {}, up);
    for (const Piece& piece : geometry_->pieces) {
        if (geometry_->hasDryParts && geometry_->parts[piece.part].dry) continue;
        if (!bound(piece, point, solid.outerRadius * swimmer.scale, swell, scratch.cuts)) continue;
        for (Cut& cut : scratch.cuts) {
            if (soaking.outward == Vec3{} || cut.offset < soaking.depth) {
                soaking.outward = rotate(rotation, cut.normal);
                soaking.depth = cut.offset;
            }
            cut.normal = rotate(toBody, cut.normal);
            cut.offset = cut.offset / swimmer.scale + dot(cut.normal, solid.mass.center);
        }
        sum.add(scratch.clipper.immerse(*swimmer.profile, scratch.cuts, up));
    }
    if (!(sum.volume > 1e-7f * swimmer.profile->volume)) return {};

    soaking.share = min(sum.volume / swimmer.profile->volume, 1.0f);  // the parts of a compound may overlap
    soaking.volume = soaking.share * swimmer.profile->volume * swimmer.scale * square(swimmer.scale);
    soaking.waterline = max(sum.waterline, 0.0f) * square(swimmer.scale);
    soaking.arm = swimmer.arm + rotate(swimmer.rotation, (sum.moment / sum.volume - solid.mass.center) * swimmer.scale);
    soaking.flow = velocity_ + cross(spin_, toFloat(offset)) + rotate(rotation, fluid->current + swell.flow);
    return soaking;
}

}  // namespace hazumi
