// How many substeps a group takes. An edge or a contact that is corrected once in a substep of h s acts on a node of
// mass m as a spring of about m / h^2, so it gives by F h^2 / m under a force F. Four times the load takes twice the
// substeps.
#include <algorithm>

#include "hazumi/limits.hpp"
#include "soft/elasticity.hpp"
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

constexpr float allowedStrain = 0.007f;
constexpr float stableTurn = 1.4f;  // rad in a substep, of the fastest vibration: sqrt(2), with its damping

// The ceilings, in multiples of the world's substeps. A large body gets fewer for its loads, so that its cost stays
// in proportion to its nodes.
constexpr float mostForElements = 256, mostForLoads = 64, mostForRopes = 256, leastCeiling = 4;
constexpr float nodeBudget = 100'000;

Index roundedUp(float substeps, float ceiling) { return static_cast<Index>(std::ceil(clamp(substeps, 1.0f, ceiling))); }

float ceilingOf(const Group& group, const Member& member) {
    const float affordable = nodeBudget / static_cast<float>(member.end - member.first);
    return static_cast<float>(group.state->settings.substeps) *
           clamp(affordable, leastCeiling, member.model->isRope() ? mostForRopes : mostForLoads);
}

/// In rad/s. Dents and damping both make elements stiffer.
float fastestVibration(const SoftModel& model) {
    return (model.def.yieldStrain < infinity ? 1.5f : 1) * sqrt(1 + relaxingShare(model)) * model.frequency;
}

float leastFor(const Group& group, const Member& member) {
    return static_cast<float>(group.state->settings.substeps * (member.model->isCloth() ? 2 : 1));
}

// For a partner that is about to strike a member: nothing should jump a node in a substep, and its weight, shared among
// some nodes, should not stretch a member that is held.
template <int Corners>
float substepsForTouch(Group& group, const Touch<Corners>& touch) {
    constexpr float sharing = 16;
    const Obstacle& obstacle = group.obstacles[touch.obstacle];
    Member& member = group.members[obstacle.member];
    const Partner& partner = group.partners[obstacle.partner];
    const SoftModel& model = *member.model;
    const float step = group.state->deltaTime();
    const float closing = dot(partner.velocity.linear - group.velocities[touch.nodes[0]].v, touch.normal) * step;  // m
    const float fall = length(group.state->settings.gravity) * square(step);
    if (std::ranges::min(touch.heights) > obstacle.radius + max(closing, 0.0f) + fall) return 0;
    if (model.isRope()) member.touched = true;
    float substeps = closing / ((partner.yields ? 0.1f : 0.3f) * model.spacing);
    const auto ties = std::span(group.ties).subspan(member.firstTie, member.endTie - member.firstTie);
    const bool bears =
        partner.yields && member.anchored && std::ranges::count(ties, obstacle.partner, &Tie::partner) == 0;
    const float mass = min(group.state->bodies[partner.body].mass, limits::maxMass);
    if (bears) member.loadMass = max(member.loadMass, member.tiedMass + mass);
    if (bears && !model.isSolid() && !member.loaded) {
        const float ratio = min(mass * group.shifts[touch.nodes[0]].w, 1e12f);
        // A rope must stop it within its own radius.
        if (model.isRope()) substeps = max(substeps, closing * sqrt(ratio) / model.radius);
        substeps = max(substeps, sqrt(ratio * fall / (sharing * allowedStrain * model.spacing)));
    }
    return min(substeps, ceilingOf(group, member) * (partner.yields && !model.isRope() ? 2.0f : 1.0f));
}

// Round a bend of t rad, a tension T moves a node of mass m by T t h^2 / m before its contact answers. That is kept to
// a part of the rope's radius, under a few times the weight of its load.
float substepsForBends(const Group& group, Member& member) {
    const SoftModel& model = *member.model;
    // A knot bends as sharply as can be, and long links lever on each other.
    float bend = member.entangled ? 1.5f * clamp(square(model.spacing / (3 * model.radius)), 1.0f, 8.0f) : 0.1f;
    for (Index node = member.first + 1; node + 1 < member.end; ++node)
        bend = max(bend, length(normalized(group.between(node, node + 1)) - normalized(group.between(node - 1, node))));
    member.bearing =
        0.4f * min(model.radius, model.spacing) * model.def.mass / (static_cast<float>(model.nodeCount()) * bend);
    const float tension = 3 * (member.loadMass + (member.entangled && member.anchored ? model.def.mass : 0)) *
                          length(group.state->settings.gravity);
    return min(group.state->deltaTime() * sqrt(tension / member.bearing), ceilingOf(group, member));
}

}  // namespace

Index substepsForLoads(const Group& group) {
    const float step = group.state->deltaTime();
    float substeps = 1;
    for (const Member& member : group.members) {
        const SoftModel& model = *member.model;

        substeps = max(max(substeps, leastFor(group, member)), fastestVibration(model) * step / stableTurn);
        float wanted = static_cast<float>(member.body->demand);
        if (model.isCloth() && model.def.selfCollision) wanted = max(wanted, 2 * member.flutter * step / model.spacing);
        substeps = max(substeps, min(wanted, ceilingOf(group, member)));
    }
    return roundedUp(substeps, static_cast<float>(group.state->settings.substeps) * mostForElements);
}

Index substepsForContacts(Group& group) {
    auto substeps = static_cast<float>(group.substeps);
    for (const auto& touches : group.nodeTouches)
        for (const Touch<1>& touch : touches) substeps = max(substeps, substepsForTouch(group, touch));
    for (const auto& touches : group.facetTouches)
        for (const Touch<3>& touch : touches) substeps = max(substeps, substepsForTouch(group, touch));
    const float most = static_cast<float>(group.state->settings.substeps) * mostForLoads / 4;
    for (const Meeting& meeting : group.meetings) {
        const Vec3 velocity = group.velocities[meeting.nodes[2]].v - group.velocities[meeting.nodes[0]].v;
        const float closing = dot(velocity, meeting.normal) * group.state->deltaTime();
        const Member &a = group.members[meeting.members[0]], &b = group.members[meeting.members[1]];
        // A node must not jump a sheet, but one that has sunk a little into a solid is brought back.
        const float sunk = meeting.kind == Meeting::Skin ? 0.15f * min(a.model->spacing, b.model->spacing) : 0;
        if (closing > meeting.due) substeps = max(substeps, min(closing / max(meeting.reach, sunk), most));
        const float along = static_cast<float>(meeting.nodes[2] - meeting.nodes[1]) * a.model->spacing;  // m
        const bool straight = &a == &b && meeting.due + meeting.reach > 0.7f * along * a.body->length / a.model->size;
        if (!straight &&
            (length(velocity) + a.flutter + b.flutter) * group.state->deltaTime() + meeting.reach > meeting.due)
            for (const Index member : meeting.members) group.members[member].entangled = true;
    }
    for (Member& member : group.members)
        if (member.model->isRope() && (member.touched || member.entangled))
            substeps = max(substeps, substepsForBends(group, member));
    return roundedUp(substeps, infinity);
}

// It rises at once, and falls slowly and only if there is much to spare: a stiffness that rose and fell with the load
// would pump it like a swing.
void noteDemand(const Group& group, const Member& member) {
    SoftBody& body = *member.body;
    const SoftModel& model = *member.model;
    const float give = model.isRope() ? 0.25f * min(model.radius, 0.2f * model.spacing) : 0.25f * model.spacing;  // m
    const float excess = max(member.strain / allowedStrain, member.deepest / give);
    const auto taken = static_cast<float>(group.substeps);
    const std::uint64_t patience = model.isRope() ? 2 : (member.loadMass > 0 ? 32 : 6);  // steps
    float demand = taken;
    if (excess > 1) demand = taken * clamp(sqrt(excess), 1.2f, 3.0f);
    if (excess < 0.4f && group.state->clock.steps % patience == 0) demand = std::floor(0.88f * taken);
    body.demand = roundedUp(demand, ceilingOf(group, member));
    body.substeps = group.substeps;
}

float easeOf(const Group& group, const Member& member) {
    const float turn = fastestVibration(*member.model) * group.substep;
    return turn > 1.001f * stableTurn ? square(stableTurn / turn) : 1;
}

}  // namespace hazumi::soft
