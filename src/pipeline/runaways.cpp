// The last guard against tunnelling. A body was swept along the path that it had before the solver. If the solver
// then flings it elsewhere, as a motor or a huge force can, nothing has looked at what lies that way. Nor can a few
// points of contact be trusted to hold a body that a blow has set whirling.

#include "collision/queries.hpp"
#include "pipeline/step.hpp"

namespace hazumi {
namespace {

constexpr float whirlingTurn = 0.3f;  // rad in a step

bool standsInTheWay(const Simulation& sim, Index body, Index other, const Vec3& path) {
    // What moves along with the body is not in its way. The others have been moved already, or are runaways too.
    const Vec3 otherPath = sim.bodies.travels[other].moved + sim.bodies.movements[other].shift.linear;
    if (other == body || lengthSquared(otherPath) > lengthSquared(path) / 4 || !mayCollide(sim, body, other))
        return false;
    const std::optional<Vec3>& side = sim.bodies.specs[other].oneWay;
    return !(side && dot(rotate(sim.bodies.poses[other].rotation, *side), path) >= 0) &&
           (sim.bodies.forms[other].filter.mask & sim.bodies.forms[body].filter.layers) != 0;
}

// The share of a straight path that is free. It casts a ball from deep inside the body, so that what the body merely
// touches does not stop it.
float freeShare(const Simulation& sim, Index body, const Position& origin, const Vec3& path) {
    const Form& form = sim.bodies.forms[body];
    const float distance = length(path);
    if (distance == 0) return 1;
    Collider ball;
    ball.geometry = sim.unitSphere.get();
    ball.scale = 0.5f * sim.geometryOf(body).innerRadius * form.scale;
    ball.filter = form.filter;

    float free = distance;
    sim.broadPhase.forEachOverlap(placed(swept(padded({{}, {}}, ball.scale), path), origin), [&](Index other) {
        if (!standsInTheWay(sim, body, other, path)) return;
        const Collider obstacle = sim.colliderFrom(other, origin);
        const auto hit = castShape(obstacle, {.mask = form.filter.mask}, ball, path / distance, distance);
        if (!hit) return;
        if (hit->distance > 0) {
            free = min(free, hit->distance);
        } else if (const auto ray = castRay(obstacle, {.mask = form.filter.mask}, {}, path / distance, 2 * distance);
                   ray && ray->distance > 0) {
            free = min(free, ray->distance / 2);  // the ball is in already, but its centre must not pass
        }
    });
    return free / distance;
}

}  // namespace

bool ranAway(const Simulation& sim, Index body) {
    const Form& form = sim.bodies.forms[body];
    const SpatialVector<float>& shift = sim.bodies.movements[body].shift;
    const float limit = square(form.core);
    const bool flung = lengthSquared(shift.linear) > limit &&
                       lengthSquared(shift.linear - sim.plannedShifts[sim.bodies[body].awakeIndex]) > limit;
    const bool whirls = form.turnRadius > 0 && lengthSquared(shift.angular) > square(whirlingTurn) &&
                        (sim.bodies[body].fixedNeighbours > 0 || sim.bodies.poses[body].clock > 0);
    return (flung || whirls) && form.present && form.solid && form.motion == Motion::Dynamic;
}

// Follows its path from corner to corner. If it is stopped it keeps its speed, and strikes in the next step.
void stopRunaway(Simulation& sim, Index body) {
    const Form& form = sim.bodies.forms[body];
    const Body& record = sim.bodies[body];
    Vec3& shift = sim.bodies.movements[body].shift.linear;
    const Vec3 heart =
        rotate(record.previousRotation, sim.geometryOf(body).innerCenter * form.scale - form.localCenter);

    Position from = record.previousCenter;
    const auto reaches = [&](const Position& to) {
        const Vec3 path = toFloat(to - from);
        const float share = freeShare(sim, body, from + toDouble(heart), path);
        if (share < 1) shift = toFloat(from - record.center) + path * share;
        from = to;
        return share >= 1;
    };
    for (const Waypoint& waypoint : waypointsOf(sim, body))
        if (!reaches(waypoint.center)) return;
    reaches(record.center + toDouble(shift));
}

}  // namespace hazumi
