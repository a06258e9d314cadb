#include "impacts/impact.hpp"

#include <algorithm>

#include "dynamics/overflow.hpp"
#include "solver/joints/joint_block.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

constexpr float simultaneous = 0.001f;  // m; points this near to touching share in the impact
// Shares of the closing speed: what may be left of it between two bodies, and among many; and what a body must gain
// for the blow to go on through it.
constexpr float precision = 1e-4f, spreadPrecision = 5e-3f, spreadShare = 0.05f;
// The ceiling on how far a blow spreads. What lies beyond is left to later impacts and to the solver.
constexpr Index maxParticipants = 64, maxPoints = 128;

/// The part of an impact that one contact has.
struct Spot {
    Vec3 normal, armB;
    float reach;  // m; the separation up to which points count as touching
};

// A body that a load presses on may be on its way into the level, faster than its impacts can stop it. The level's
// guard sees only where it goes after the last of them, so up to then its contacts hold it. Returns the shift that does
// that.
Vec3 shiftOutOfLevel(const State& state, Index body, float time) {
    const Bodies& bodies = state.bodies;
    Vec3 shift;
    if (bodies[body].fixedNeighbours == 0) return shift;
    state.pairs.forEachWithLevel(bodies, body, [&](Index pair) {
        state.pairs.forEachContact(pair, [&](Index index) {
            const ContactRecord& contact = state.pairs.contacts[index];
            if (contact.muted() || contact.plane.time >= time) return;
            const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
            const float allowed =
                min(leastSeparation(contact, frameOf(contact, bodies, a, b)), -bodies.poses[body].maxDepth);
            const ContactFrame<float> frame = frameAt(contact, bodies, a, b, time);
            const Vec3 outward = body == b ? frame.normal : -frame.normal;
            shift += outward * max(allowed - leastSeparation(contact, frame) - dot(shift, outward), 0.0f);
        });
    });
    return unlocked(shift, bodies[body].locks.position);
}

}  // namespace

/// Fills the blow.
class Impact::Builder {
public:
    Builder(Impact& impact, const Flights& flights, float time)
        : blow_(impact.blow),
          arrivals_(impact.arrivals_),
          flights_(flights),
          state_(flights.state),
          bodies_(state_.bodies),
          time_(time) {
        blow_.clear();
        arrivals_.clear();
    }

    /// Adds the contact's points that touch. With no reach given, its deepest point sets it.
    Spot addContact(Index index, std::optional<float> reach) {
        const ContactRecord& contact = state_.pairs.contacts[index];
        const Index a = state_.pairs.bodyA(contact), b = state_.pairs.bodyB(contact);
        const ContactFrame<float> frame = frameAt(contact, bodies_, a, b, time_);
        const float fallen =
            dot(frame.normal, flights_.fallOf(b, frame.time).shift() - flights_.fallOf(a, frame.time).shift());

        TouchPoint<float> touches[maxManifoldPoints];
        float deepest = infinity;
        for (int i = 0; i < contact.pointCount; ++i) {
            TouchPoint<float>& touch = touches[i] = frame.locate(contact.points[i].position);
            // A plane that was found for later, and that the point is leaving, is one that it has yet to pass.
            const bool phantom = reach && contact.plane.time > frame.time &&
                                 dot(frame.normal, relativeVelocity(bodies_, a, b, touch)) > 0;
            touch.separation = phantom ? infinity : touch.separation + fallen;
            deepest = min(deepest, touch.separation);
        }

        Spot spot{frame.normal, {}, reach.value_or(max(deepest, 0.0f) + simultaneous)};
        float count = 0;
        for (const TouchPoint<float>& touch : std::span(touches, contact.pointCount)) {
            if (!(touch.separation <= spot.reach)) continue;
            blow_.addPoint({join(a), join(b), frame.normal, touch.armA, touch.armB, contact.extras.surfaceVelocity,
                            contact.restitution, contact.grip.staticFriction, contact.grip.dynamicFriction});
            spot.armB += (touch.armB - spot.armB) / ++count;
        }
        return spot;
    }

    void addPair(Index pair, Index except, float reach) {
        state_.pairs.forEachContact(pair, [&](Index contact) {
            if (contact != except && !state_.pairs.contacts[contact].muted()) addContact(contact, reach);
        });
    }

    /// Adds a body's contacts with the level, which counts as one body: a crate that lands flat on four tiles leaves
    /// flat.
    void addLevel(Index body, Index except, float reach) {
        if (bodies_[body].fixedNeighbours < 2) return;
        state_.pairs.forEachWithLevel(bodies_, body, [&](Index pair) {
            if (pair != except) addPair(pair, none, reach);
        });
    }

    /// Opens each participant that the blow has moved by over `least` m/s, and returns whether that added anything.
    bool spread(float least, bool alongContacts, Index struckPair) {
        const Index points = blow_.pointCount(), holds = blow_.holds.count();
        // Joints pass a blow on whole, so their bodies are opened without waiting to see.
        for (Index i = 0, known = blow_.bodies.count(); i < blow_.bodies.count(); ++i) {
            const Index body = blow_.bodies[i].body;
            if (body == none || !bodies_.isDynamic(body) || arrivals_[i].opened) continue;
            if (!state_.joints.holds(body) && (i >= known || changeOf(i) < least)) continue;
            if (blow_.bodies.count() >= maxParticipants || blow_.pointCount() >= maxPoints) break;
            state_.joints.forEachOf(body, [&](Index joint) {
                if (!isOpen(state_.joints[joint].other(body))) addJoint(joint);
            });
            if (alongContacts) addTouching(body, struckPair);
            arrivals_[i].opened = true;
        }
        return blow_.pointCount() > points || blow_.holds.count() > holds;
    }

private:
    [[nodiscard]] Index find(Index body) const {
        for (Index i = 0; i < blow_.bodies.count(); ++i)
            if (blow_.bodies[i].body == body) return i;
        return none;
    }

    [[nodiscard]] bool isOpen(Index body) const { return find(body) != none && arrivals_[find(body)].opened; }

    // In m/s, at its surface.
    [[nodiscard]] float changeOf(Index participant) const {
        const Blow::Participant& it = blow_.bodies[participant];
        return length(toFloat(it.velocity.linear - it.before.linear)) +
               length(toFloat(it.velocity.angular - it.before.angular)) * bodies_.forms[it.body].outerRadius;
    }

    // The body's place in the blow, which it joins if it is new. `none` is the world.
    Index join(Index body) {
        if (const Index known = find(body); known != none) return known;
        Arrival& arrival = arrivals_.emplace_back(Arrival{time_, {}});
        if (body == none) return blow_.bodies.add({none, {}, {}, {}});

        const BodyPose<float>& pose = bodies_.poses[body];
        arrival = {max(time_, pose.clock), {pose.rotation, bodies_.velocity(body).angular}};
        InverseMass<float> inverseMass = bodies_.inverseMasses[body];
        if (arrival.time > pose.clock && arrival.attitude.spin != Vec3{}) {
            arrival.attitude = turnFreely(bodies_[body], arrival.attitude, arrival.time - pose.clock);
            if (bodies_.isDynamic(body)) inverseMass.angular = inverseInertia(bodies_[body], arrival.attitude.rotation);
        }
        const Vec3 linear = bodies_.velocity(body).linear + flights_.fallOf(body, arrival.time).velocity();
        const Screw<double> velocity{toDouble(linear), toDouble(arrival.attitude.spin)};
        return blow_.bodies.add({body, inverseMass, velocity, velocity});
    }

    void addTouching(Index body, Index except) {
        state_.pairs.forEachOf(bodies_, body, [&](Index pair) {
            if (pair != except && state_.pairs[pair].firstContact != none && blow_.pointCount() < maxPoints &&
                !isOpen(state_.pairs[pair].other(body)))
                addPair(pair, none, simultaneous);
        });
    }

    void addJoint(Index index) {
        const Joint& joint = state_.joints[index];
        if (blow_.holds.count() >= maxPoints) return;
        if (isMachine(state_.joints.specs[index].type)) return;  // it passes a blow on in the solver
        for (const Index body : joint.body)
            if (body != none && !bodies_.forms[body].enabled) return;
        const Index ends[2] = {join(joint.body[0]), join(joint.body[1])};
        Posture<float> postures[2];
        Position centers[2] = {{}, joint.origin};
        for (int side = 0; side < 2; ++side) {
            const Index body = joint.body[side];
            if (body == none) continue;
            const Arrival& arrival = arrivals_[ends[side]];
            centers[side] = bodies_[body].center +
                            toDouble(bodies_.velocity(body).linear * (arrival.time - bodies_.poses[body].clock));
            postures[side].rotation = arrival.attitude.rotation;
        }

        Row<float> rows[maxJointRows];
        JointBlock<float> block{.rows = rows, .a = {}, .b = {}};
        state_.joints.forEachRow(index, [&](const JointRow& row) {
            rows[block.count++] = {.rule = row.rule, .direction = {}, .value = row.state.value};
        });
        block.aim(joint.mounts, postures[0], postures[1], toFloat(centers[0] - centers[1]), {}, 1);
        const Screw<float> spent{joint.blows.force * state_.deltaTime(), joint.blows.torque * state_.deltaTime()};
        blow_.addHold({index, ends[0], ends[1], block.a.arm, block.b.arm,
                       Rating<float>::of(joint.load, state_.deltaTime()), spent});
        for (const Row<float>& row : std::span(rows, static_cast<std::size_t>(block.count))) addIfRigid(row);
    }

    // Locks, limits that are reached, and motors that nothing can overpower.
    void addIfRigid(const Row<float>& row) {
        const RowRule<float>& rule = row.rule;
        const bool motor = (rule.is(Law::Motor) || rule.is(Law::Servo)) && rule.maxForce > 1e20f;
        const bool holds = rule.is(Law::Lock) || motor, limit = rule.is(Law::Limit);
        const bool pushes = holds || (limit && row.value < rule.min + simultaneous);
        const bool pulls = holds || (limit && row.value > rule.max - simultaneous);
        if (pushes || pulls) blow_.addHoldRow(row.direction, pulls ? -infinity : 0, pushes ? infinity : 0);
    }

    Blow& blow_;
    Array<Arrival>& arrivals_;
    const Flights& flights_;
    const State& state_;
    const Bodies& bodies_;
    float time_;  // s into the step
};

// Moves the body's pose on to the impact, and gives it its new velocity.
void Impact::redirect(State& state, Index participant) {
    Bodies& bodies = state.bodies;
    const Blow::Participant& it = blow.bodies[participant];
    const Arrival& arrival = arrivals_[participant];
    const Form& form = bodies.forms[it.body];
    Velocity<float>& velocity = bodies.velocity(it.body);
    const float elapsed = arrival.time - bodies.poses[it.body].clock;
    const Vec3 change = toFloat(it.velocity.linear - it.before.linear), spin = toFloat(it.velocity.angular);

    // Its contacts are fixed in it, so they are out of date too if it did not arrive turned as its path said.
    const Quat foreseen = rotationAt(bodies.poses[it.body], velocity, arrival.time);
    const float misturned = 2 * length(vectorPart(arrival.attitude.rotation * inverse(foreseen)));
    const float remaining = state.deltaTime() - arrival.time;
    struck.push_back({it.body, length(change) * remaining +
                                   (length(spin - velocity.angular) * remaining + misturned) * form.turnRadius});

    const Vec3 shift =
        velocity.linear * elapsed + (elapsed > 0 ? shiftOutOfLevel(state, it.body, arrival.time) : Vec3{});
    bodies.place(it.body, bodies[it.body].center + toDouble(shift), arrival.attitude.rotation);
    bodies.poses[it.body].clock = arrival.time;
    bodies.inverseMasses[it.body] = it.inverseMass;
    velocity.linear += change;
    velocity.angular = spin;
}

Hit Impact::resolve(State& state, const Flights& flights, const TimeOfImpact& due, bool spreads) {
    const Bodies& bodies = state.bodies;
    const ContactRecord& contact = state.pairs.contacts[due.contact];
    Builder builder(*this, flights, due.time);
    const Spot spot = builder.addContact(due.contact, {});
    builder.addPair(contact.pair, due.contact, spot.reach);

    // A bounce goes from body to body, as in Newton's cradle. A dead blow meets all that it presses on at once.
    const bool alongContacts = spreads && (!due.bounces || contact.impacts >= 2);
    if (!alongContacts && bodies.isDynamic(due.a) != bodies.isDynamic(due.b))
        builder.addLevel(bodies.isDynamic(due.a) ? due.a : due.b, contact.pair, spot.reach);
    const Index ownPoints = blow.pointCount();
    const float tolerance = (alongContacts || bodies.inCrowd(due.a, due.b) ? spreadPrecision : precision) * due.speed;
    do {
        blow.solve(tolerance);
    } while (spreads && builder.spread(min(spreadShare * due.speed, minReboundSpeed), alongContacts, contact.pair));
    blow.restitute(due.bounces, tolerance);

    const Vec3 fromB = bodies.velocity(due.b).linear * (due.time - bodies.poses[due.b].clock) + spot.armB;
    const Hit hit = hitOn(state, contact, fromB, spot.normal, due.speed, blow.impulseAlong(spot.normal, ownPoints));

    struck.clear();
    const auto overflows = [](const Blow::Participant& it) {
        return overflowed(toFloat(it.velocity.linear), toFloat(it.velocity.angular));
    };
    if (std::ranges::any_of(blow.bodies, overflows)) {
        blow.clear();  // it is left to the solver
        return {};
    }
    for (Index i = 0; i < blow.bodies.count(); ++i)
        if (blow.bodies[i].body != none && bodies.isDynamic(blow.bodies[i].body)) redirect(state, i);
    return hit;
}

}  // namespace hazumi
