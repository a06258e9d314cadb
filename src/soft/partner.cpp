#include "soft/partner.hpp"

#include "world/joint_setup.hpp"

namespace hazumi::soft {
namespace {

using Twist6 = SpatialVector<float>;

Twist6 plusScaled(const Twist6& a, const Twist6& b, float factor) {
    return {.linear = a.linear + b.linear * factor, .angular = a.angular + b.angular * factor};
}

void addLoad(Partner& partner, const Vec3& force, const Vec3& arm, const Vec3& torque) {
    partner.acceleration.linear += scaled(partner.inverseMass.linear, force);
    partner.acceleration.angular += partner.inverseMass.angular * (cross(arm, force) + torque);
}

void addContact(const State& state, const ContactRecord& contact, Partner& partner, std::vector<Support>& supports) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const bool second = b == partner.body;
    const float sign = second ? 1 : -1;
    const ContactFrame<float> frame = frameNow(contact, state.bodies, a, b);
    if (state.bodies.isDynamic(second ? a : b)) {
        const Vec3 arm = centerOfPressure(contact, frame) + (second ? Vec3{} : frame.centers);
        addLoad(partner, (frame.normal * contact.normalForce() + contact.grip.frictionForce) * sign, arm, {});
        return;
    }
    if (contact.grip.touching == 0) return;
    const Velocity<float>& ground = state.bodies.velocity(second ? a : b);
    for (int i = 0; i < contact.pointCount; ++i) {
        const TouchPoint<float> touch = frame.locate(contact.points[i].position);
        supports.push_back({second ? touch.armB : touch.armA, frame.normal * sign,
                            ground.linear + cross(ground.angular, second ? touch.armA : touch.armB),
                            max(touch.separation, 0.0f), contact.grip.dynamicFriction});
    }
}

}  // namespace

void Partner::beginSubstep(float duration) {
    substep = duration;
    if (!moves) return;
    velocity = plusScaled(velocity, acceleration, substep);
    shift = plusScaled(shift, velocity, substep);
    turn = normalized(rotationBy(velocity.angular * substep) * turn);
}

void Partner::rest(std::span<const Support> supports) {
    const Twist6 bySoftBodies = pull;
    // A few sweeps, since the corners of a box share its load.
    for (int sweep = 0; sweep < 3; ++sweep) {
        for (const Support& support : supports.subspan(firstSupport, endSupport - firstSupport)) {
            const Vec3 arm = support.arm, stride = strideAt(arm) - support.velocity * substep;
            const float risen = dot(support.normal, shift.linear - velocity.linear * substep);
            const float depth = -dot(support.normal, stride) - max(support.gap + risen, 0.0f);
            if (depth <= 0) continue;
            const float push = depth * inverseOrZero(mobility(arm, support.normal));
            const Vec3 slip = across(stride, support.normal), against = -normalized(slip, {});
            const float grip = min(length(slip) * inverseOrZero(mobility(arm, against)), support.friction * push);
            take(support.normal * push + against * grip, arm);
            supported = true;
        }
    }
    pull = bySoftBodies;
}

void Partner::endSubstep(float share) {
    if (!yields) return;
    velocity = plusScaled(velocity, nudge, 1 / substep);
    shift = plusScaled(shift, nudge, 1);
    turn = rotationBy(nudge.angular) * turn;
    given = plusScaled(given, pull, 1 / substep);
    lead = plusScaled(lead, pull, share / substep);
    nudge = pull = {};
}

Partner steadyPartner(const State& state, Index body, const Position& origin, float elapsed, float substep) {
    const Velocity<float>& velocity = state.bodies.velocity(body);
    Partner partner;
    partner.body = body;
    partner.moves = velocity.linear != Vec3{} || velocity.angular != Vec3{};
    partner.center = toFloat(state.bodies[body].center - origin);
    partner.velocity = partner.startVelocity = {.linear = velocity.linear, .angular = velocity.angular};
    partner.shift = plusScaled({}, partner.velocity, elapsed);
    partner.turn = rotationBy(partner.shift.angular);
    partner.substep = substep;
    return partner;
}

Partner yieldingPartner(const State& state, std::span<const Drive> drives, Index body, const Position& origin,
                        std::vector<Support>& supports) {
    const Body& record = state.bodies[body];
    Partner partner = steadyPartner(state, body, origin, 0, 0);
    partner.yields = partner.moves = true;
    partner.inverseMass = state.bodies.inverseMasses[body];
    if (state.bodies.isAwake(body)) {
        partner.acceleration = drives[record.awakeIndex].acceleration;
    } else if (record.mass < infinity) {
        addLoad(partner, state.settings.gravity * (record.gravityScale * record.mass), {}, {});
    }

    partner.firstSupport = static_cast<Index>(supports.size());
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        state.pairs.forEachContact(
            pair, [&](Index index) { addContact(state, state.pairs.contacts[index], partner, supports); });
    });
    partner.endSupport = static_cast<Index>(supports.size());
    state.joints.forEachOf(body, [&](Index joint) {
        const JointState now = jointState(state, joint);
        const float sign = state.joints[joint].body[0] == body ? 1 : -1;
        addLoad(partner, now.force * sign, toFloat(now.anchorA - record.center), now.torque * sign);
    });
    return partner;
}

// A steady load is handed over as a force, so that a body at rest stays at rest. A blow is split in two, of which the
// first brings the body to the right place. In n substeps a steady acceleration a moves a body by
// a dt^2 (n + 1) / (2 n), so with the velocities v0 and v1 and the blow b,
//
//     shift / dt = v0 + before + (v1 - v0 - b) (n + 1) / (2 n).
Handover handoverOf(const State& state, const Partner& partner, Index substeps) {
    const float step = state.deltaTime();
    const auto meanShare = [](float substepShare) { return (1 + substepShare) / 2; };
    if (partner.supported) {  // its path also shows what the level did, which the rigid step will do again
        const Twist6 before = plusScaled(partner.lead, partner.given, -meanShare(1 / static_cast<float>(substeps)));
        return {partner.body, before, plusScaled({}, before, -1), plusScaled({}, partner.given, 1 / step)};
    }
    const float steadiest = 3 * step * length(partner.acceleration.linear);  // m/s
    const float steady = min(steadiest * inverseOrZero(length(partner.given.linear)), 1.0f);
    const Twist6 blow = plusScaled({}, partner.given, 1 - steady);
    const Twist6 gain = plusScaled(plusScaled(partner.velocity, partner.startVelocity, -1), blow, -1);
    const Twist6 ahead = plusScaled(plusScaled({}, partner.shift, 1 / step), partner.startVelocity, -1);
    const Twist6 before = plusScaled(ahead, gain, -meanShare(state.substepOf(partner.body) / step));
    return {partner.body, before, plusScaled(blow, before, -1), plusScaled({}, partner.given, steady / step)};
}

}  // namespace hazumi::soft
