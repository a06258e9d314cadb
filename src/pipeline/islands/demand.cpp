#include "pipeline/islands/demand.hpp"

#include "dynamics/approach.hpp"
#include "impacts/time_of_impact.hpp"
#include "solver/joints/joint_plan.hpp"
#include "solver/softness.hpp"

namespace hazumi {
namespace {

// What may show of a contact's sag or a joint's gap. A spring that sags by s under a weight rebounds from it at
// sqrt(g s), which for a millimetre is 0.1 m/s.
constexpr float visibleShare = 0.02f;  // of the body's core, of a joint's reach, or of a radian
constexpr float visibleGap = 0.001f;   // m
// An overlap is hidden inside a larger island, and dearer to mend. So past this size the give grows, up to a share of
// the core at which collision is still sure of its normals, and the widest margin that it looks ahead by.
constexpr float smallIsland = 100;                      // contacts
constexpr float hiddenShare = 0.2f, hiddenGap = 0.02f;  // m
constexpr float tumblingShare = 0.1f;                   // of its radius, by which a body must be lifted to tip

// A column of N layers of thickness t and width w buckles once its lowest contact sags by s > 2 w^2 / (N^2 t)
// (Greenhill, 1881). In the radii that we have, a cube's limit is s = 1.33 outer^2 / (N^2 core). We keep to a twentieth
// of it, so that a tower also sways little.
constexpr float bucklingShare = 1.33f / 20;
// A load that stands off the middle of its contact has only the way to the edge left. We assume no less than this
// share.
constexpr float leastMargin = 0.1f;

// Arches and wedges multiply a weight. Beyond this many times, a force comes from being jammed between things that
// cannot yield, and a stiffer contact would only make it greater.
constexpr float mostLeverage = 10;

// As a body turns by t rad, a point at the radius r leaves its tangent by r t^2 / 2. A slice keeps that under half the
// body's core, within these bounds. A cylinder gets the least: it rolls on a point that is always leaving.
constexpr float leastTurn = 0.25f, mostTurn = 0.5f;  // rad

constexpr float jointTurn = 0.25f;  // rad in a substep, up to which a joint follows the arcs of its anchors

}  // namespace

Demand::Demand(const State& state, std::span<const Drive> drives, std::span<const Index> bodies, float size)
    : state_(state),
      bodies_(state.bodies),
      gravity_(length(state.settings.gravity)),
      perTwoGravities_(inverseOrZero(2 * gravity_)),
      count_(static_cast<float>(bodies.size())),
      laxity_(square(max(size / smallIsland, 1.0f))) {
    const Vec3 down = normalized(state.settings.gravity);
    float low = 0, high = 0, mass = 0;
    Vec3 momentum;
    for (const Index index : bodies) {
        const Body& body = bodies_[index];
        const float depth = dot(down, between(bodies_.poses[bodies[0]], bodies_.poses[index]));
        low = min(low, depth);
        high = max(high, depth);
        if (body.mass == infinity) continue;

        const Vec3& velocity = bodies_.velocity(index).linear;
        const SpatialVector<float>& driven = drives[body.awakeIndex].acceleration;
        const float acceleration = length(driven.linear) + length(driven.angular) * bodies_.forms[index].outerRadius;
        weight_ += body.mass * max(acceleration, gravity_);
        newWeight_ += bodies_.efforts[index].newcomer > 0 ? body.mass * acceleration : 0;
        mass += body.mass;
        momentum += velocity * body.mass;
        swing_ += body.mass * lengthSquared(velocity);
    }
    height_ = high - low;
    mostLoad_ = mostLeverage * weight_;
    drift_ = dot(momentum * inverseOrZero(mass), momentum);
    swing_ -= drift_;
}

void Demand::addJoint(const Joint& joint, bool inTree) {
    const auto need = [&](float squaredRate) { ofJoints = max(squaredRate, ofJoints); };
    strongestPull_ = max(strongestPull_, length(joint.load.force));
    if (joint.driven()) mostLoad_ = infinity;
    if (!bodies_.isDynamic(joint.body[0]) || joint.body[1] == none || !bodies_.isDynamic(joint.body[1])) {
        anchored_ = true;
        swing_ += std::exchange(drift_, 0.0f);
    }

    float inverseMass = 0, inverseMoment = 0, reach = infinity;
    Vec3 velocity;  // of one centre past the other
    for (int side = 0; side < 2; ++side) {
        const Index index = joint.body[side];
        if (index == none) continue;
        velocity += bodies_.velocity(index).linear * (side == 0 ? 1.0f : -1.0f);
        need(lengthSquared(bodies_.velocity(index).angular) / square(jointTurn));
        if (!bodies_.isDynamic(index)) continue;

        const float moment = middleComponent(bodies_[index].moments), arm = length(joint.mounts[side].arm);
        inverseMass += 1 / bodies_[index].mass;
        inverseMoment += 1 / moment;
        reach = min(reach, max(bodies_.forms[index].outerRadius, arm));
        // A link that is pulled at both ends by F swings about its centre at sqrt(2 F arm / I) rad/s.
        const float leverage = max(side == 0 ? joint.load.leverageA : joint.load.leverageB, newWeight_ * arm);
        need(2 * leverage / moment);
        if (inTree && arm > 0) leastLinkMoment_ = min(leastLinkMoment_, moment);
    }
    if (!(reach > 0)) return;
    need(lengthSquared(velocity) / square(jointTurn * 2 * reach));
    if (inTree) return;  // a tree is solved exactly

    const float stiffness = jointStiffness / splitOf(state_.joints, bodies_, joint);
    // A muscle gives by more than a millimetre at the joint's reach, so a gap of one is not worth substeps.
    const float gap = joint.muscled ? visibleShare * reach : min(visibleShare * reach, visibleGap);
    need(max(length(joint.load.force), newWeight_) * inverseMass / (stiffness * gap));
    need(length(joint.load.torque) * inverseMoment / (stiffness * visibleShare));
}

// When a slack chain snaps taut, its links must take up for a moment all the energy of what falls on it, and spin at
// sqrt(2 E / I) rad/s. No force gives warning of that. A taut one is only kept from the 2 rad in a substep at which
// a swing can no longer be followed at all.
void Demand::foreseeSnap() {
    const bool slack = strongestPull_ <= weight_ / 4;
    ofJoints = max(swing_ / (leastLinkMoment_ * (slack ? square(jointTurn) : 4)), ofJoints);
}

// Whether the island has the energy to tip over bodies of this radius.
bool Demand::couldTip(float radius) const { return swing_ > tumblingShare * weight_ * radius; }

// In m. `strain` is the contact's force over the mass that it moves, in m/s^2.
float Demand::giveOf(const ContactRecord& contact, const Form& thinner, float strain) const {
    const float hidden = min(hiddenShare * thinner.core, hiddenGap);
    // Where things tumble, nothing stands that could buckle, and no sag shows.
    if (couldTip(thinner.outerRadius)) return hidden;
    const float give = min(min(visibleShare * thinner.core, visibleGap) * laxity_, hidden);
    const float points = contact.plane.activePoints;
    if (points < 3) return give;  // a column cannot stand on a point or a line, so these have no part in buckling

    // Between equal bodies, each layer above adds 2 g to the strain.
    const float layers = min(strain * perTwoGravities_, min(count_, 1 + height_ / (2 * thinner.core)));
    float most = 0;
    for (const ContactPoint<float>& point : contact.points) most = max(most, point.force);
    const float offCentre = isGuess() ? 1 : most * points * inverseOrZero(contact.normalForce()) - 1;
    const float width = thinner.outerRadius * clamp(1 - offCentre, leastMargin, 1.0f);
    return layers > 0 ? min(give, bucklingShare * square(width) / (square(layers) * thinner.core)) : give;
}

// In m/s, of the points that arrive in this step.
float Demand::closingSpeed(const ContactRecord& contact, const Link& link, const ContactFrame<float>& frame) const {
    const float remaining = state_.deltaTime() - frame.time, fall = gravity_ * square(state_.deltaTime());
    const Approach approach = approachOf(contact, frame, bodies_.velocity(link.a), bodies_.velocity(link.b));
    const Mask4 arrives = both(approach.holdsPoint, approach.separation + approach.speed * remaining < Float4(fall));
    return max(largestLane(select(arrives, -approach.speed, Float4(0.0f))), 0.0f);
}

void Demand::addTurn(Index index, const Vec3& normal, float closing) {
    const Form& form = bodies_.forms[index];
    const Body& body = bodies_[index];
    const Vec3& spin = bodies_.velocity(index).angular;
    if (form.turnRadius == 0) return;
    if (!bodies_.isDynamic(index)) {
        sliceRate =
            max(sliceRate, length(cross(spin, normal)) / leastTurn);  // a turntable's surface stays in its plane
        return;
    }
    // A round body's surface moves only as its axis circles its angular momentum, which for an arrow is far slower than
    // it spins. A blow at the rim can set any body turning at its closing speed.
    const Quat frame = bodies_.poses[index].rotation * body.principalAxes;
    const float rate =
        form.round ? length(scaled(body.moments, unrotate(frame, spin))) / maxComponent(body.moments) : length(spin);
    const float maxTurn = form.curved ? leastTurn : clamp(sqrt(form.core / form.outerRadius), leastTurn, mostTurn);
    sliceRate = max(sliceRate, max(rate, closing / form.outerRadius) / maxTurn);
}

bool Demand::addContact(const Link& link, bool foresees) {
    const ContactRecord& contact = state_.pairs.contacts[link.item];
    if (contact.muted()) return false;
    float force = max(min(contact.normalForce(), mostLoad_), newWeight_), closing = 0;
    const float inverseA = maxComponent(bodies_.inverseMasses[link.a].linear);
    const float inverseB = maxComponent(bodies_.inverseMasses[link.b].linear);
    const bool unequal = link.movesA && link.movesB && max(inverseA, inverseB) > 2 * min(inverseA, inverseB);
    if ((foresees || unequal) && passingSpeed(bodies_, link.a, link.b) > minReboundSpeed) {
        const ContactFrame<float> frame = frameOf(contact, bodies_, link.a, link.b);
        closing = closingSpeed(contact, link, frame);
        addTurn(link.a, frame.normal, closing);
        addTurn(link.b, frame.normal, closing);

        // A body that is about to land will weigh on the other, though no force shows that yet.
        const float upward = -dot(frame.normal, state_.settings.gravity),
                    upper = bodies_[upward > 0 ? link.b : link.a].mass;
        if (closing > 0 && link.movesA && link.movesB && upper < infinity) force = max(force, upper * abs(upward));
    }

    const float strain =
        force * maxComponent(bodies_.inverseMasses[link.a].linear + bodies_.inverseMasses[link.b].linear);
    const Form &a = bodies_.forms[link.a], &b = bodies_.forms[link.b];
    const Form& thinner = a.core < b.core ? a : b;
    largestRadius_ = max(largestRadius_, thinner.outerRadius);
    if (strain > 0) ofContacts = max(strain / (contactStiffness * giveOf(contact, thinner, strain)), ofContacts);
    meetings += closing > minReboundSpeed ? 1 : 0;
    return closing > minReboundSpeed && count_ > 1;
}

}  // namespace hazumi
