// A blast by pressure. The area that a body shows is measured by parallel rays, one through each cell of a grid on the
// faces of its bounding box that are turned to the centre. That is exact for a box, and as good for a pole as for a
// ball.

#include "api/search.hpp"
#include "base/checks.hpp"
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

    const World& world_;
    const PressureBlast& blast_;
    Collider collider_;  // from the centre
    QueryFilter shelter_;
};

}  // namespace

Result<> World::applyPressureBlast(const PressureBlast& blast) {
    const StrictFloats strict;
    Checks checks;
    checks.position("center", blast.center)
        .within("radius", blast.radius, limits::minSize, limits::maxSize)
        .within("impulsePerArea", blast.impulsePerArea, -1e9, 1e9)
        .within("maxSpeed", blast.maxSpeed, 0, infinity);
    if (checks.failed()) return checks.error();

    const Position reach = splat(double{blast.radius}), edge = splat(limits::position);
    std::vector<BodyId> bodies = *bodiesInBox(max(blast.center - reach, -edge), min(blast.center + reach, edge),
                                              {.mask = blast.mask, .fixed = false});
    std::erase_if(bodies, [&](BodyId body) { return !sim_->bodies.isDynamic(body.index); });
    std::vector<BodyId> casings = bodies;  // a barrel does not shelter the world from its own contents
    std::erase_if(casings,
                  [&](BodyId body) { return !containsPoint(stillCollider(*sim_, body.index, blast.center), {}); });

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
