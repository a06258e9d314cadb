// Takes a group through a step, in many short substeps of one sweep each (Macklin and others, "Small Steps in Physics
// Simulation", 2019). A substep moves the nodes on at their velocities, corrects their positions, and adds the
// corrections to the velocities. The level has the last word, so nothing ends a substep inside it.
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

// A box holds a node's way to the end of the step, and room to stray. Where soft bodies may meet it holds only the way
// past a few nodes, since boxes of length L make L^3 pairs.
void boxNodes(Group& group, const Member& member, float partnerSpeed) {
    const SoftModel& model = *member.model;
    const float left = group.state->deltaTime() - group.elapsed + group.substep;  // s
    Float4 fastest(0.0f);
    for (Index node = member.first; node < member.end; ++node)
        fastest = max(fastest, abs(loadWide(group.velocities[node])));
    Vec4 speeds;
    storeWide(fastest, speeds);
    const float speed = length(speeds.v), reach = max(model.spacing, 2 * model.radius);
    const bool crowded = group.members.size() > 1 || (model.isRope() && model.def.selfCollision);
    const float horizon = crowded && speed * left > 3 * reach ? 3 * reach / speed : left;
    const float fall = length(group.state->settings.gravity) * square(horizon);
    const Float4 room(model.radius + (model.isSolid() ? 0.1f : 0.25f) * reach + 0.2f * speed * horizon + fall +
                      partnerSpeed * group.substep);
    for (Index node = member.first; node < member.end; ++node) {
        const Float4 place = loadWide(group.places[node]);
        const Float4 start = place + loadWide(group.starts[node]), now = place + loadWide(group.shifts[node]);
        const Float4 end = start + loadWide(group.velocities[node]) * horizon;
        group.nodeBoxes[node] = {min(min(start, now), end) - room, max(max(start, now), end) + room};
    }
}

void boxClusters(Group& group, const Member& member) {
    const SoftModel& model = *member.model;
    WideBox* boxes = &group.clusterBoxes[member.firstCluster];
    for (auto at = static_cast<Index>(model.clusters.size()); at-- > 0;) {
        const Cluster& cluster = model.clusters[at];
        if (!model.isLeaf(at)) {
            boxes[at] = merged(boxes[at + 1], boxes[model.clusters[at + 1].next]);
            continue;
        }
        WideBox box{infinity, -infinity};
        for (Index i = cluster.firstNode; i < cluster.endNode; ++i)
            box = merged(box, group.nodeBoxes[member.first + model.surfaceNodes[i]]);
        for (Index i = cluster.firstFacet; i < cluster.endFacet; ++i)
            box = merged(box, group.boxOf(member, model.facets[model.clusterFacets[i]]));
        boxes[at] = box;
    }
}

void findContacts(Group& group) {
    const float left = group.state->deltaTime() - group.elapsed + group.substep;
    float partnerSpeed = 0;
    group.partnerBoxes.clear();
    for (const Partner& partner : group.partners) {
        if (!partner.yields) break;
        const float speed = length(partner.velocity.linear);
        const Float4 now = loadWide({partner.shift.linear}), way = loadWide({partner.velocity.linear * left});
        const Float4 room(group.state->bodies.forms[partner.body].margin + 0.1f * speed * left + speed * group.substep);
        group.partnerBoxes.push_back({min(now, now + way) - room, max(now, now + way) + room});
        partnerSpeed = max(partnerSpeed, speed);
    }
    for (const Member& member : group.members) {
        boxNodes(group, member, partnerSpeed);
        boxClusters(group, member);
    }
    findTouches(group);
    findMeetings(group);
}

bool hasStrayed(const Group& group) {
    Float4 farthest(-infinity);
    for (const Member& member : group.members) {
        Float4 out(-infinity);
        for (Index node = member.first; node < member.end; ++node) {
            const Float4 now = loadWide(group.places[node]) + loadWide(group.shifts[node]);
            out = max(out, max(group.nodeBoxes[node].low - now, now - group.nodeBoxes[node].high));
        }
        farthest = max(farthest, out + member.model->radius);
    }
    for (std::size_t i = 0; i < group.partnerBoxes.size(); ++i) {
        const Float4 now = loadWide({group.partners[i].shift.linear});
        farthest = max(farthest, max(group.partnerBoxes[i].low - now, now - group.partnerBoxes[i].high));
    }
    return (laneBits(farthest > Float4(0.0f)) & 7) != 0;
}

// Ends a substep, and begins one of `next` s.
void advanceNodes(Group& group, float next) {
    const Advance sweep{group.shifts.data(),
                        group.starts.data(),
                        group.aheads.data(),
                        group.velocities.data(),
                        group.accelerations.data(),
                        1 / group.substep,
                        next};
    runKernel(*group.kernels, &SoftKernels::advanceNodes, sweep, 0, static_cast<Index>(group.shifts.size()));
}

// A rope's ties are part of its own equations.
void solveTies(Group& group, const Member& member) {
    for (Index index = member.firstTie; index < member.endTie; ++index) {
        Tie& tie = group.ties[index];
        Partner& partner = group.partners[tie.partner];
        Vec4& shift = group.shifts[tie.node];
        const Vec3 gap = shift.v - tie.offset - partner.shiftAt(tie.arm), arm = rotate(partner.turn, tie.arm);
        const Vec3 push = gap / (shift.w + partner.mobility(arm, normalized(gap)));
        shift.v -= push * shift.w;
        partner.take(push, arm);
        tie.push += push;
    }
}

void takeSubstep(Group& group, Index index) {
    group.elapsed = group.substep * static_cast<float>(index + 1);
    group.begun = true;
    advanceNodes(group, group.substep);
    bathe(group);
    for (Partner& partner : group.partners) {
        partner.beginSubstep(group.substep);
        partner.rest(group.supports);
    }
    for (Member& member : group.members) {
        if (2 * index <= group.substeps) member.deepest = 0;
        if (member.model->isRope()) {
            if (member.twists) applyTwist(group, member);
            solveRope(group, member);
            continue;
        }
        if (member.model->frequency > 0) applyElasticity(group, member);
        if (member.model->isCloth() && !member.model->def.stiffness) solveCloth(group, member);
        solveTies(group, member);
    }
    if (hasStrayed(group)) findContacts(group);
    solveNeighbours(group);
    solveMeetings(group);
    solveTouches(group);
    for (const Member& member : group.members)
        if (member.twists) followTwist(group, member);
    for (Partner& partner : group.partners) {
        partner.rest(group.supports);
        partner.endSubstep(1 - static_cast<float>(index) / static_cast<float>(group.substeps));
    }
}

}  // namespace

void solveGroup(Group& group) {
    const auto cutInto = [&](Index substeps) {
        group.substeps = substeps;
        group.elapsed = group.substep = group.state->deltaTime() / static_cast<float>(substeps);
    };
    cutInto(substepsForLoads(group));
    findContacts(group);
    cutInto(substepsForContacts(group));
    partEngulfed(group);
    prepareElements(group);
    for (Member& member : group.members) {
        if (member.model->isRope()) prepareRope(group, member);
        if (member.model->isCloth()) prepareCloth(group, member);
    }

    for (Index index = 0; index < group.substeps; ++index) takeSubstep(group, index);
    advanceNodes(group, 0);

    reportTouches(group);
    for (Member& member : group.members) {
        if (member.model->isRope()) finishRope(group, member);
        if (member.model->isCloth()) finishCloth(group, member);
        if (member.model->isSolid()) dentSolid(group, member);
        noteDemand(group, member);
    }
}

}  // namespace hazumi::soft
