// The last guard against tunnelling. A body was swept along the path that it had before the solver. If the solver
// then flings it elsewhere, as a motor or a huge force can, nothing has looked at what lies that way.

#include "collision/queries.hpp"
#include "world/step.hpp"

namespace hazumi {

bool ranAway(const Simulation& sim, Index body) {
    const Form& form = sim.bodies.forms[body];
    const Vec3& shift = sim.bodies.movements[body].shift.linear;
    const float limit = square(form.core);
    return lengthSquared(shift) > limit &&
           lengthSquared(shift - sim.plannedShifts[sim.bodies[body].awakeIndex]) > limit && form.present && form.solid;
}

// Casts a ball from deep inside the body, so that what it merely touches does not stop it. It keeps its speed, and
// strikes in the next step.
void stopRunaway(Simulation& sim, Index body) {
    const Form& form = sim.bodies.forms[body];
    const Geometry& geometry = sim.geometryOf(body);
    const Stance<float>& stance = sim.bodies.stances[body];
    Vec3& shift = sim.bodies.movements[body].shift.linear;

    const Vec3 start = sim.plannedShifts[sim.bodies[body].awakeIndex] * (stance.clock / sim.deltaTime());
    const Vec3 path = shift - start, direction = normalized(path);
    const Vec3 heart = start + rotate(stance.rotation, geometry.innerCenter * form.scale - form.localCenter);
    const Position origin = sim.bodies[body].center + toDouble(heart);
    Collider ball;
    ball.geometry = sim.unitSphere.get();
    ball.scale = 0.5f * geometry.innerRadius * form.scale;
    ball.filter = form.filter;

    float free = length(path);
    sim.broadPhase.forEachOverlap(placed(swept(padded({{}, {}}, ball.scale), path), origin), [&](Index other) {
        // What moves along with the body is not in its way. The others have been moved already, or are runaways too.
        const Vec3 otherPath = sim.bodies.travels[other].moved + sim.bodies.movements[other].shift.linear;
        if (other == body || lengthSquared(otherPath) > lengthSquared(path) / 4 || !mayCollide(sim, body, other))
            return;
        const std::optional<Vec3>& side = sim.bodies.specs[other].oneWay;
        if (side && dot(rotate(sim.bodies.stances[other].rotation, *side), direction) >= 0) return;
        if ((sim.bodies.forms[other].filter.mask & form.filter.layers) == 0) return;
        const auto hit =
            castShape(sim.colliderFrom(other, origin), {.mask = form.filter.mask}, ball, direction, length(path));
        if (hit && hit->distance > 0) free = min(free, hit->distance);
    });
    if (free < length(path)) shift = start + direction * free;
}

}  // namespace hazumi
