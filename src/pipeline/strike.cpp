#include "pipeline/strike.hpp"

#include <algorithm>

#include "pipeline/forecast.hpp"
#include "pipeline/step.hpp"
#include "world/joint_setup.hpp"

namespace hazumi {
namespace {

constexpr float simultaneous = 0.001f;  // m; points this near to touching share in the impact

// The body's place in the impact, which it joins if it is new.
Index join(Simulation& sim, Impact& impact, Index body, float time) {
    for (Index i = 0; i < impact.bodies.count(); ++i)
        if (impact.bodies[i].body == body) return i;
    Bodies& bodies = sim.bodies;
    SpatialVector<float> velocity = bodies.velocity(body);
    velocity.linear += freeAcceleration(sim, body) * (sim.substepTime() / 2 + time);
    if (bodies.isDynamic(body) && bodies.forms[body].turnRadius > 0 && time > 0)
        bodies.inverseMasses[body].angular =
            inverseInertia(bodies[body], rotationBy(velocity.angular * time) * bodies.poses[body].rotation);
    return impact.bodies.add({body, velocity, velocity, bodies.inverseMasses[body]});
}

ImpactPoint pointOf(const Impact& impact, Index a, Index b, const ContactRecord& contact, const Vec3& normal,
                    const TouchPoint<float>& touch) {
    const InverseMass<float>&responseA = impact.bodies[a].response, &responseB = impact.bodies[b].response;
    ImpactPoint point{};
    point.a = a;
    point.b = b;
    point.normal = normal;
    point.jacobian = Jacobian<float>::at(touch.armA, touch.armB, normal, responseA, responseB);
    point.mass =
        inverseOrZero(coupling(normal, point.jacobian, normal, point.jacobian, {responseA.linear, responseB.linear}));
    point.restitution = contact.restitution;
    point.staticFriction = contact.grip.staticFriction;
    point.dynamicFriction = contact.grip.dynamicFriction;
    point.friction.aim(normal, touch.armA, touch.armB, responseA, responseB);
    for (int row = 0; row < 2; ++row)
        point.surfaceSpeed[row] = dot(contact.extras.surfaceVelocity, point.friction.tangent[row]);
    return point;
}

/// The part of an impact that the forecast's own contact has.
struct Spot {
    Vec3 normal, armB;
    float separation;  // m, of its deepest point
    float reach;       // m; the separation up to which points count as touching
};

// Adds the contact's points that touch at `time`. With no reach given, its deepest point sets it.
Spot addPoints(Simulation& sim, Impact& impact, Index index, float time, std::optional<float> reach) {
    const ContactRecord& contact = sim.pairs.contacts[index];
    const Index a = sim.pairs.bodyA(contact), b = sim.pairs.bodyB(contact);
    const Bodies& bodies = sim.bodies;
    ContactPlane<float> plane = contact.plane;
    plane.time = time;
    const auto frame = frameOf(plane, contact.points[0].position, bodies.poses[a], bodies.velocity(a), bodies.poses[b],
                               bodies.velocity(b));
    const float acceleration = dot(frame.normal, freeAcceleration(sim, b) - freeAcceleration(sim, a));

    TouchPoint<float> touches[maxManifoldPoints];
    float deepest = infinity;
    for (int i = 0; i < contact.pointCount; ++i) {
        touches[i] = frame.locate(contact.points[i].position);
        const Approach approach = approachOf(sim, a, b, frame, touches[i], acceleration);
        // A plane that was found for later, and that the point is leaving, is one that it has yet to pass.
        const bool phantom = reach && contact.plane.time > time && approach.speed > 0;
        touches[i].separation = phantom ? infinity : approach.separation;
        deepest = min(deepest, touches[i].separation);
    }

    Spot spot{frame.normal, {}, deepest, reach.value_or(max(deepest, 0.0f) + simultaneous)};
    float count = 0;
    for (int i = 0; i < contact.pointCount; ++i) {
        if (touches[i].separation > spot.reach) continue;
        const Index first = join(sim, impact, a, time), second = join(sim, impact, b, time);
        impact.points.push_back(pointOf(impact, first, second, contact, frame.normal, touches[i]));
        spot.armB += (touches[i].armB - spot.armB) / ++count;
    }
    return spot;
}

// All that cannot move counts as one body, so that a crate which lands flat on four tiles leaves flat.
void addCompanions(Simulation& sim, Impact& impact, const Forecast& forecast, float reach) {
    const auto addPair = [&](Index pair) {
        sim.pairs.forEachContact(pair, [&](Index contact) {
            if (contact != forecast.contact && !sim.pairs.contacts[contact].muted())
                addPoints(sim, impact, contact, forecast.time, reach);
        });
    };
    const Index mover = sim.bodies.isDynamic(forecast.a) ? forecast.a : forecast.b;
    const bool bothMove = sim.bodies.isDynamic(forecast.a) && sim.bodies.isDynamic(forecast.b);
    if (bothMove || sim.bodies[mover].fixedNeighbours < 2) return addPair(sim.pairs.contacts[forecast.contact].pair);
    sim.pairs.forEachOf(sim.bodies, mover, [&](Index pair) {
        if (!sim.bodies.isDynamic(sim.pairs[pair].other(mover))) addPair(pair);
    });
}

// Locks, limits that are reached, and motors that nothing can overpower.
void keepRigidRows(JointBlock<float>& block) {
    for (Row<float>& row : std::span(block.rows, static_cast<std::size_t>(block.count))) {
        const RowRule<float>& rule = row.rule;
        const bool motor = (rule.is(Law::Motor) || rule.is(Law::Servo)) && rule.maxForce > 1e20f;
        const bool holds = rule.is(Law::Lock) || motor, limit = rule.is(Law::Limit);
        row.low = holds || (limit && row.value < rule.min + simultaneous) ? 0 : -unbounded;
        row.high = holds || (limit && row.value > rule.max - simultaneous) ? 0 : unbounded;
        row.most = rule.maxForce;
    }
}

// Adds the joints nearest to the blow, and their bodies. What lies farther off is left to the solver, and so is a body
// that has been struck in this round or waits for a new sweep.
void addJoints(Simulation& sim, Impact& impact, float time, Index round) {
    constexpr Index maxJoints = 16;
    impact.joints.reserve(maxJoints);  // each points into itself, so none may move
    const auto add = [&](Index body, Index index) {
        const Joint& record = sim.joints[index];
        const Index other = record.other(body);
        const auto same = [&](const ImpactJoint& joint) { return joint.joint == index; };
        if (impact.joints.count() == maxJoints || std::ranges::any_of(impact.joints, same)) return;
        if (other != none && (!sim.bodies.forms[other].enabled || sim.impactMarks[other].round == round ||
                              sim.impactMarks[other].deflected))
            return;
        ImpactJoint& joint = impact.joints.emplace_back();
        joint.joint = index;
        joint.a = join(sim, impact, record.body[0], time);
        joint.b = record.body[1] == none ? none : join(sim, impact, record.body[1], time);
        joint.block.rows = joint.rows;
        joint.block.couplings = joint.couplings;
        aimJoint(sim, index, time, joint.block);
        joint.block.soften(0, 1);
        joint.block.factor();
        keepRigidRows(joint.block);
    };
    for (Index i = 0; i < impact.bodies.count(); ++i)
        if (const Index body = impact.bodies[i].body; sim.bodies.isDynamic(body))
            sim.joints.forEachOf(body, [&](Index joint) { add(body, joint); });
}

// Leaves the blow to the solver.
void callOff(Impact& impact) {
    for (ImpactBody& struck : impact.bodies) struck.velocity = struck.before;
    impact.points.clear();
    impact.joints.clear();
}

// Gives the body its new velocity, and moves its start so that its new path meets its old one at `time`.
void redirect(Simulation& sim, const ImpactBody& struck, float time) {
    Bodies& bodies = sim.bodies;
    const Index body = struck.body;
    SpatialVector<float>& velocity = bodies.velocity(body);
    const Vec3 change = struck.velocity.linear - struck.before.linear;
    const Vec3 spin = struck.velocity.angular, oldSpin = velocity.angular;

    Quat rotation = bodies.poses[body].rotation;
    if (spin != oldSpin) rotation = normalized(rotationBy(spin * -time) * (rotationBy(oldSpin * time) * rotation));
    bodies.place(body, bodies[body].center - toDouble(change * time), rotation);
    bodies.poses[body].clock = time;
    velocity.linear += change;
    velocity.angular = spin;

    const Form& form = bodies.forms[body];
    ImpactMark& mark = sim.impactMarks[body];
    mark.strayed += (length(change) + length(spin - oldSpin) * form.turnRadius) * (sim.deltaTime() - time);
    mark.deflected = mark.strayed > max(form.margin, 0.5f * form.core);
}

// What a spinning blade pushes falls a little behind its face between two looks. That must not add up.
void setBackOnPlane(Simulation& sim, const Forecast& forecast, const Spot& spot) {
    Bodies& bodies = sim.bodies;
    const Vec3 yieldA = scaled(bodies.inverseMasses[forecast.a].linear, spot.normal);
    const Vec3 yieldB = scaled(bodies.inverseMasses[forecast.b].linear, spot.normal);
    const float depth =
        clamp(-spot.separation, 0.0f, min(bodies.forms[forecast.a].core, bodies.forms[forecast.b].core));
    const float perYield = depth * inverseOrZero(dot(spot.normal, yieldA + yieldB));
    for (const Index body : {forecast.a, forecast.b}) {
        if (!bodies.isDynamic(body)) continue;
        const Vec3 shift = capped((body == forecast.a ? -yieldA : yieldB) * perYield, 2 * depth);
        bodies.place(body, bodies[body].center + toDouble(shift), bodies.poses[body].rotation);
        sim.impactMarks[body].deflected = true;
    }
}

}  // namespace

Hit strike(Simulation& sim, const Forecast& forecast, Impact& impact, Index round) {
    impact.bodies.clear();
    impact.points.clear();
    impact.joints.clear();
    const Spot spot = addPoints(sim, impact, forecast.contact, forecast.time, {});
    addCompanions(sim, impact, forecast, spot.reach);
    if (forecast.kind == Forecast::LookAgain && spot.separation > simultaneous) impact.points.clear();
    if (!impact.points.empty() && (isJointed(sim, forecast.a) || isJointed(sim, forecast.b)))
        addJoints(sim, impact, forecast.time, round);
    if (forecast.kind != Forecast::Bounce)
        for (ImpactPoint& point : impact.points) point.restitution = 0;
    impact.resolve();
    if (std::ranges::any_of(impact.bodies, [](const ImpactBody& struck) { return overflowed(struck.velocity); }))
        callOff(impact);

    const ContactRecord& contact = sim.pairs.contacts[forecast.contact];
    const Vec3 fromB = sim.bodies.velocity(forecast.b).linear * forecast.time + spot.armB;
    Hit hit{sim.featureOf(forecast.a, contact.leafA), sim.featureOf(forecast.b, contact.leafB),
            sim.bodies[forecast.b].center + toDouble(fromB), spot.normal, forecast.speed};
    for (const ImpactPoint& point : impact.points) hit.impulse += point.impulse * abs(dot(point.normal, spot.normal));

    for (const ImpactBody& struck : impact.bodies)
        if (sim.bodies.isDynamic(struck.body)) redirect(sim, struck, forecast.time);
    if (forecast.kind == Forecast::LookAgain) setBackOnPlane(sim, forecast, spot);
    return hit;
}

}  // namespace hazumi
