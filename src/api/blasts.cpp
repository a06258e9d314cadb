// Blasts, which break what cannot bear them and push what is loose.
//
// For one by pressure, the area that a body shows is measured by parallel rays, one through each cell of a grid on the
// faces of its bounding box that are turned to the centre. That is exact for a box, and as good for a pole as for a
// ball.

#include <algorithm>

#include "api/search.hpp"
#include "base/checks.hpp"
#include "fracture/breakup.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "world/body_setup.hpp"

namespace hazumi {
namespace {

constexpr int cellsAcross = 12;

/// An impulse in N s, and its moment about the centre of mass in N m s.
struct Shove {
    Vec3 linear, angular;
};

class Exposure {
public:
    Exposure(const World& world, const State& state, const PressureBlast& blast, BodyId body,
             std::span<const BodyId> unseen)
        : world_(world),
          blast_(blast),
          collider_(stillCollider(state, body.index, blast.center)),
          shelter_{.mask = blast.shelter, .ignore = body, .ignoreAll = unseen} {}

    [[nodiscard]] Shove measure() const {
        const std::optional<SurfacePoint> nearest = closestPoint(collider_, {blast_.mask}, {}, blast_.radius);
        if (!nearest) return {};
        // Only the part of its box that is in reach, or the grid on a ship would be wider than the blast.
        const Aabb& bounds = collider_.geometry->bounds;
        const Vec3 center = untransform(collider_.pose, {}), reach = splat(blast_.radius);
        const Vec3 low = max(bounds.low * collider_.scale - collider_.center, center - reach);
        const Vec3 high = min(bounds.high * collider_.scale - collider_.center, center + reach);
        Shove sum;
        for (int axis = 0; axis < 3; ++axis) addFace(low, high - low, axis, -nearest->normal, sum);
        return sum;
    }

    /// In N s/m^2, at a point from the centre.
    [[nodiscard]] float strengthAt(Vec3 point) const {
        const float distance = length(point);
        if (distance >= blast_.radius) return 0;
        // What only touches either end is no shelter: the floor under a grenade, or under a crate.
        const float gap = 0.001f * blast_.radius;
        const Ray way{blast_.center + toDouble(normalized(point) * gap), normalized(point), distance - 2 * gap};
        if (way.maxDistance > 0 && world_.anyHit(way, shelter_)) return 0;
        return blast_.impulsePerArea * (1 - distance / blast_.radius);
    }

private:
    void addFace(Vec3 low, Vec3 size, int axis, Vec3 away, Shove& sum) const {
        const Vec3 local = unrotate(collider_.pose.rotation, away);
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        const float area = component(size, u) * component(size, v) * abs(component(local, axis)) / square(cellsAcross);
        if (!(area > 1e-9f * lengthSquared(size))) return;
        const float standOff = 0.01f * length(size);  // m, so that no ray starts on the surface
        for (int cell = 0; cell < square(cellsAcross); ++cell) {
            const int row = cell / cellsAcross, column = cell % cellsAcross;
            Vec3 share;
            component(share, axis) = component(local, axis) > 0 ? 0 : 1;
            component(share, u) = (static_cast<float>(row) + 0.5f) / cellsAcross;
            component(share, v) = (static_cast<float>(column) + 0.5f) / cellsAcross;
            const Vec3 origin = transform(collider_.pose, low + scaled(size, share)) - away * standOff;
            const std::optional<SurfacePoint> hit = castRay(collider_, {blast_.mask}, origin, away, 2 * length(size));
            if (!hit) continue;
            const Vec3 impulse = away * (area * strengthAt(hit->point));
            sum.linear += impulse;
            sum.angular += cross(hit->point - collider_.pose.position, impulse);
        }
    }

    const World& world_;
    const PressureBlast& blast_;
    Collider collider_;  // from the centre
    QueryFilter shelter_;
};

// A wall of density rho and thickness t gains the speed I / (rho t) from the impulse I on each m^2. It breaks where
// that is more than its breaking speed, which is within some distance of the centre. Returns whether it broke.
bool breakByPressure(const World& world, Simulation& sim, const PressureBlast& blast, Index body,
                     std::span<const BodyId> unseen) {
    const std::optional<SurfacePoint> nearest =
        closestPoint(stillCollider(sim, body, blast.center), {blast.mask}, {}, blast.radius);
    if (!nearest) return false;
    const Brittle& record = sim.breakables[body];
    const Breakable spec = record.spec.value_or(Breakable{});
    const Geometry& solid = sim.geometries[record.solid];
    const Piece& piece = sim.geometryOf(body).pieces[nearest->leaf.piece];
    const double thickness = 2 * (piece.hull ? piece.hull->innerRadius : solid.innerRadius);  // before its scale
    const double bearable = spec.speed * thickness * sim.bodies[body].mass /
                            (solid.mass.volume * square<double>(sim.bodies.forms[body].scale));  // N s/m^2
    const float strength = Exposure(world, sim, blast, sim.bodies.id(body), unseen).strengthAt(nearest->point);
    if (!(abs(strength) > bearable)) return false;

    const Position point = blast.center + toDouble(nearest->point);
    const double reach = blast.radius * (1 - bearable / abs(blast.impulsePerArea));
    fracture::Breakup breakup(sim, body, fracture::solidOf(sim, body), 0);
    if (!breakup.shatter(spec.bonds ? blast.center : point, reach, 0)) return false;
    sim.fracturer.breakNow(sim, breakup, point);
    return true;
}

// As under a blow, a body bears the impulse that brings its struck mass to the breaking speed. The loose pieces share
// the impulse by their mass: each is so light that all of it would make it a bullet. Returns whether it broke.
bool breakByImpulse(Simulation& sim, const Position& center, Index body, const Position& point, double impulse) {
    if (!sim.breakables.canBreak(body)) return false;
    const double moved = abs(impulse) / sim.breakables[body].spec.value_or(Breakable{}).speed;  // kg
    if (!(moved > sim.breakables[body].struckMass)) return false;
    fracture::Breakup breakup(sim, body, fracture::solidOf(sim, body), 0);
    if (!breakup.shatter(point, 0, moved)) return false;
    sim.fracturer.breakNow(sim, breakup, point);

    std::vector<BodyId> loose = sim.comingEvents.fractures.back().pieces;
    std::erase_if(loose, [&](BodyId piece) { return !sim.bodies.isDynamic(piece.index); });
    double mass = 0;
    for (const BodyId piece : loose) mass += sim.bodies[piece.index].mass;
    for (const BodyId piece : loose) {
        const double speed = clamp<double>(impulse / mass, -limits::speed, limits::speed);
        const Vec3 gain = toFloat(directionOf(sim.bodies[piece.index].center - center) * speed);
        const Velocity<float>& velocity = sim.bodies.velocity(piece.index);
        setBodyVelocity(sim, piece.index, velocity.linear + gain, velocity.angular);
    }
    return true;
}

}  // namespace

Result<> World::applyBlast(const Blast& blast) {
    const StrictFloats strict;
    constexpr double maxImpulse = 1e21;  // N s; the greatest mass at the greatest speed
    Checks checks;
    checks.position("center", blast.center)
        .within("radius", blast.radius, limits::minSize, limits::position)
        .within("impulse", blast.impulse, -maxImpulse, maxImpulse);
    if (checks.failed()) return checks.error();

    const Aabb box = placed(padded(pinpoint, blast.radius), blast.center);
    for (const Index body : bodiesIn(*sim_, box, {.fixed = !sim_->breakables.empty()})) {
        const bool moves = sim_->bodies.isDynamic(body);
        if (!moves && !sim_->breakables.canBreak(body)) continue;
        const Collider collider = sim_->colliderFrom(body, blast.center);
        const std::optional<SurfacePoint> nearest = hazumi::closestPoint(collider, {blast.mask}, {}, blast.radius);
        if (!nearest) continue;
        // A body that holds the centre is pushed through its centre of mass.
        const Vec3 arm = nearest->distance > 0 ? nearest->point : collider.pose.position;
        const Vec3 away = nearest->distance > 0 ? -nearest->normal : normalized(arm);
        const float impulse = blast.impulse * (1 - nearest->distance / blast.radius);
        if (!breakByImpulse(*sim_, blast.center, body, blast.center + toDouble(nearest->point), impulse) && moves)
            applyImpulse(sim_->bodies.id(body), away * impulse, blast.center + toDouble(arm));
    }
    return {};
}

Result<> World::applyPressureBlast(const PressureBlast& blast) {
    const StrictFloats strict;
    Checks checks;
    checks.position("center", blast.center)
        .within("radius", blast.radius, limits::minSize, limits::maxSize)
        .within("impulsePerArea", blast.impulsePerArea, -1e9, 1e9)
        .within("maxSpeed", blast.maxSpeed, 0, infinity);
    if (checks.failed()) return checks.error();

    const Position reach = splat(double{blast.radius}), edge = splat(limits::position);
    const Position low = max(blast.center - reach, -edge), high = min(blast.center + reach, edge);
    std::vector<BodyId> bodies, casings;  // a barrel does not shelter the world from its own contents
    const auto findBodies = [&] {
        bodies = *bodiesInBox(low, high, {.mask = blast.mask, .fixed = false});
        std::erase_if(bodies, [&](BodyId body) { return !sim_->bodies.isDynamic(body.index); });
        for (const BodyId body : bodies)
            if (containsPoint(stillCollider(*sim_, body.index, blast.center), {})) casings.push_back(body);
    };
    findBodies();
    if (!sim_->breakables.empty()) {
        const std::vector<BodyId> reached = *bodiesInBox(low, high, {.mask = blast.mask});
        for (const BodyId body : reached) {
            const bool broke =
                sim_->breakables.canBreak(body.index) && breakByPressure(*this, *sim_, blast, body.index, casings);
            if (broke && std::ranges::count(casings, body) > 0)
                for (const BodyId piece : sim_->comingEvents.fractures.back().pieces) casings.push_back(piece);
        }
        findBodies();
    }

    for (const BodyId body : bodies) {
        const Shove shove = Exposure(*this, *sim_, blast, body, casings).measure();
        const InverseMass<float>& response = sim_->bodies.inverseMasses[body.index];
        const Vec3 gain = scaled(response.linear, shove.linear), spin = response.angular * shove.angular;
        const double fastest =
            max(length(toDouble(gain)), length(toDouble(spin)) * sim_->bodies.forms[body.index].outerRadius);
        if (!(fastest > 0 && fastest < infinity)) continue;
        const auto share = static_cast<float>(min(blast.maxSpeed / fastest, 1.0));
        const Velocity<float>& velocity = sim_->bodies.velocity(body.index);
        setBodyVelocity(*sim_, body.index, velocity.linear + gain * share, velocity.angular + spin * share);
    }
    return {};
}

}  // namespace hazumi
