// Contacts among soft bodies. Ropes meet link to link, and nodes meet the triangles of other bodies. A cloth meets
// itself by a ball around each node: those overlap enough to leave no hole, and unlike thin triangles they have no
// wrong side to get caught on.
#include <algorithm>

#include "soft/group.hpp"
#include "soft/nearest.hpp"
#include "world/contacts.hpp"

namespace hazumi::soft {
namespace {

// Bodies that are crushed into one spot would make a pair of every two nodes.
constexpr std::size_t mostPairsPerNode = 200;

/// The nearest points of a meeting. The gap is the sum of the nodes' positions times their weights.
struct Approach {
    std::array<float, 4> weights;
    Vec3 gap;      // m, from the second part to the first
    bool inFace;   // the nearest points are inside a triangle, or inside both segments
    Vec3 outward;  // of a triangle, at any length
};

Approach approachOf(const Group& group, const Meeting& meeting, const std::vector<Vec4>& shifts) {
    const Index first = meeting.nodes[0];
    const auto to = [&](std::size_t k) {
        return (group.places[meeting.nodes[k]].v - group.places[first].v) +
               (shifts[meeting.nodes[k]].v - shifts[first].v);
    };
    const Vec3 b = to(1), c = to(2), d = to(3);
    if (meeting.kind == Meeting::Segments) {
        const auto [s, t] = nearestCrossing(b, d - c, c);
        return {{1 - s, s, t - 1, -t}, b * s - c - (d - c) * t, s > 0 && s < 1 && t > 0 && t < 1, {}};
    }
    const Vec3 mix = nearestMix(b, c, d);
    return {
        {1, -mix.x, -mix.y, -mix.z}, -(b * mix.x + c * mix.y + d * mix.z), minComponent(mix) > 0, cross(c - b, d - b)};
}

/// No two points of its parts are nearer than this, in m. It is far quicker to tell than their distance.
HAZUMI_INLINE float gapAlongNormal(const Group& group, const Meeting& meeting) {
    const auto to = [&](std::size_t k) { return group.between(meeting.nodes[0], meeting.nodes[k]); };
    const float b = dot(to(1), meeting.normal), rest = max(dot(to(2), meeting.normal), dot(to(3), meeting.normal));
    return meeting.kind == Meeting::Segments ? min(b, 0.0f) - rest : -max(b, rest);
}

// Sets its normal, and returns the distance along that. It is negative if the parts have gone through each other.
float orient(Meeting& meeting, const Approach& approach) {
    Vec3 normal = normalized(approach.gap, meeting.normal);
    if (meeting.kind == Meeting::Skin) {
        // Its own faces' normal lets a node slide over the seams between them.
        const Vec3 outward = normalized(approach.outward);
        const float height = dot(approach.gap, outward);
        if (lengthSquared(approach.gap - outward * height) < square(meeting.reach / 2)) {
            normal = outward;
        } else if (height < 0) {
            return max(length(approach.gap), meeting.reach);  // it is under another face
        }
    } else if (dot(normal, meeting.normal) < 0 &&
               (approach.inFace ||
                (meeting.kind == Meeting::Segments && lengthSquared(approach.gap) < square(meeting.reach)))) {
        normal = -normal;
    }
    meeting.normal = normal;
    return dot(approach.gap, normal);
}

template <std::size_t Count>
HAZUMI_INLINE float pressApart(Group& group, const std::array<Index, Count>& nodes,
                               const std::array<float, Count>& weights, const Vec3& normal, float depth, float friction,
                               Grip& grip) {
    std::array<float, Count> yields;
    Vec3 start, now;
    float mobility = 0;
    for (std::size_t k = 0; k < Count; ++k) {
        yields[k] = weights[k] * group.mobilityOf(nodes[k], weights[k] < 0 ? -normal : normal);
        mobility += weights[k] * yields[k];
        start += group.starts[nodes[k]].v * weights[k];
        now += group.shifts[nodes[k]].v * weights[k];
    }
    float most = 0;
    for (const float yield : yields) most = max(most, abs(yield));
    if (mobility <= 0.1f * most || mobility == 0) return 0;  // too near a pin to be levered out
    const float closing = dot(start - now, normal), parting = partingOf(depth, closing, group.substep);
    const Vec3 slip = across(now - (group.elapsed - grip.when < 1.5f * group.substep ? grip.leftAt : start), normal);
    const float held = min(friction * parting * inverseOrZero(length(slip)), 1.0f);
    const Vec3 change = normal * parting - slip * held, push = change / mobility;
    grip = {now + change, group.elapsed};
    for (std::size_t k = 0; k < Count; ++k) {
        group.shifts[nodes[k]].v += push * yields[k];
        if (yields[k] == 0) group.grounds[nodes[k]].w += abs(weights[k]) * parting / mobility;
    }
    return parting;
}

class MeetingFinder {
public:
    MeetingFinder(Group& group, Index own, Index other)
        : group_(group), own_(group.members[own]), other_(group.members[other]), same_(own == other) {
        const Material &a = own_.model->def.material, &b = other_.model->def.material;
        // Thin sheets would slip edge first between each other's nodes.
        const auto halfThickness = [](const SoftModel& model) {
            return model.isCloth() ? max(model.radius, min(0.15f * model.spacing, 4 * model.radius)) : model.radius;
        };
        pattern_.reach = halfThickness(*own_.model) + halfThickness(*other_.model);
        pattern_.friction = combine(a.dynamicFriction, b.dynamicFriction, a.frictionCombine, b.frictionCombine);
        pattern_.members = {own, other};
        extra_ = pattern_.reach - own_.model->radius - other_.model->radius;
    }

    void findForNodes() {
        pattern_.kind = other_.model->isSolid() ? Meeting::Skin : Meeting::Sheet;
        const WideBox all = grown(group_.clusterBoxes[other_.firstCluster]);
        group_.forEachCluster(own_, all, [&](const Cluster& cluster, const WideBox& /*region*/) {
            const auto nodes =
                std::span(own_.model->surfaceNodes).subspan(cluster.firstNode, cluster.endNode - cluster.firstNode);
            // The nodes of a cluster lie together, so the tree is searched once for all of them.
            WideBox near{infinity, -infinity};
            for (const Index node : nodes)
                if (const WideBox& box = group_.nodeBoxes[own_.first + node]; overlap(box, all))
                    near = merged(near, box);
            group_.nearFacets.clear();
            forEachFacet(near, [&](Index /*index*/, const Facet& facet) {
                group_.nearFacets.push_back({grown(group_.boxOf(other_, facet)), facet});
            });
            for (const Index node : nodes)
                if (overlap(group_.nodeBoxes[own_.first + node], all)) findForNode(own_.first + node);
        });
    }

    void findForLinks() {
        const SoftModel& model = *own_.model;
        pattern_.kind = Meeting::Segments;
        // Links of one rope cannot touch unless it has room to turn round between them.
        const float turn = static_cast<float>(pi) * model.radius * model.size / own_.body->length;
        for (Index link = 0; link < model.facets.size(); ++link) {
            if (isTorn(*own_.body, link)) continue;
            Index nearest = link + 1;
            for (double way = 0; same_ && nearest < model.facets.size() && way < turn;)
                way += model.linkLengths[nearest++];
            forEachFacet(group_.boxOf(own_, model.facets[link]), [&](Index index, const Facet& facet) {
                if (same_ && index < nearest) return;
                for (std::size_t k = 0; k < (other_.model->isRope() ? 1 : 3); ++k)
                    add({own_.first + link, own_.first + link + 1, other_.first + facet[k],
                         other_.first + facet[(k + 1) % 3]});
            });
        }
    }

private:
    [[nodiscard]] WideBox grown(const WideBox& box) const { return {box.low - extra_, box.high + extra_}; }

    void findForNode(Index node) {
        const std::size_t first = group_.meetings.size();
        const WideBox own = group_.nodeBoxes[node];
        for (const auto& [box, facet] : group_.nearFacets)
            if (overlap(box, own))
                add({node, other_.first + facet[0], other_.first + facet[1], other_.first + facet[2]});
        if (pattern_.kind == Meeting::Skin) dropFacesBehind(first);
    }

    template <class Visit>
    void forEachFacet(const WideBox& tight, const Visit& visit) const {
        const SoftModel& model = *other_.model;
        const WideBox box = grown(tight);
        group_.forEachCluster(other_, box, [&](const Cluster& cluster, const WideBox& /*region*/) {
            for (Index i = cluster.firstFacet; i < cluster.endFacet; ++i) {
                const Index index = model.clusterFacets[i];
                if (overlap(group_.boxOf(other_, model.facets[index]), box) && !isTorn(*other_.body, index))
                    visit(index, model.facets[index]);
            }
        });
    }

    void add(const std::array<Index, 4>& nodes) {
        if (group_.meetings.size() > mostPairsPerNode * group_.places.size()) return;
        Meeting& meeting = group_.meetings.emplace_back(pattern_);
        meeting.nodes = nodes;
        const Approach approach = approachOf(group_, meeting, group_.starts);
        meeting.normal = normalized(approach.gap, normalized(approach.outward));
        meeting.due = length(approach.gap) - meeting.reach;
        meeting.behind = dot(approach.gap, approach.outward) < 0;
    }

    // A node that is behind a face has sunk into it only if no other face is nearer.
    void dropFacesBehind(std::size_t first) {
        std::vector<Meeting>& meetings = group_.meetings;
        float nearest = infinity;
        for (std::size_t i = first; i < meetings.size(); ++i) nearest = min(nearest, meetings[i].due);
        std::size_t kept = first;
        for (std::size_t i = first; i < meetings.size(); ++i) {
            if (meetings[i].behind && meetings[i].due > nearest) continue;
            meetings[kept] = meetings[i];
            if (meetings[kept].behind) meetings[kept].due = 0;
            ++kept;
        }
        meetings.resize(kept);
    }

    Group& group_;
    const Member &own_, &other_;
    bool same_;
    Meeting pattern_;
    float extra_ = 0;  // m of the reach that the boxes do not hold
};

/// The most that any of some nodes has gone since `before`, apart from a `common` way, in m.
float farthestSince(const Group& group, const std::vector<Vec4>& before, Index first, Index end, const Vec3& common) {
    const Float4 shared = loadWide({common});
    Float4 most(0.0f);
    for (Index node = first; node < end; ++node)
        most = max(most, abs(loadWide(group.shifts[node]) - loadWide(before[node]) - shared));
    Vec4 sides;
    storeWide(most, sides);
    return length(sides.v);
}

void listNeighboursIn(Group& group, const Member& member, const Cluster& first, const Cluster& second,
                      const WideBox& box) {
    const SoftModel& model = *member.model;
    const Vec4* balls = &group.probes[member.first];
    for (Index i = first.firstNode; i < first.endNode; ++i) {
        const Float4 reach(balls[i].w);
        if (!overlap({loadWide(balls[i]) - reach, loadWide(balls[i]) + reach}, box)) continue;
        for (Index j = std::max(second.firstNode, i + 1); j < second.endNode; ++j) {
            if (lengthSquared(balls[j].v - balls[i].v) >= square(balls[i].w + balls[j].w)) continue;
            const Index a = model.surfaceNodes[i], b = model.surfaceNodes[j];
            // Those that are near at rest are kept apart by the edges, and the next by somewhat less than they are
            // then.
            const float touching = max(model.girths[a] + model.girths[b], 2 * model.radius);
            const float atRest = length(model.rest[b] - model.rest[a]), reachOfPair = min(touching, 0.7f * atRest);
            if (atRest < touching || lengthSquared(balls[j].v - balls[i].v) >= square(reachOfPair + member.skin))
                continue;
            group.neighbours.push_back({member.first + a, member.first + b,
                                        group.places[member.first + b].v - group.places[member.first + a].v,
                                        reachOfPair});
        }
    }
}

// Lists the pairs of a cloth's nodes whose balls are within its skin of each other (Verlet, 1967). The skin is as thick
// as they may come nearer in the rest of the step, within reason.
void listNeighbours(Group& group, Member& member) {
    const SoftModel& model = *member.model;
    const float left = group.state->deltaTime() - group.elapsed + group.substep;
    member.skin = clamp(4 * member.flutter * left + 2 * member.skin, 0.1f * model.spacing, 0.7f * model.spacing);
    std::vector<WideBox>& boxes = group.selfBoxes;
    boxes.resize(model.clusters.size());
    for (auto at = static_cast<Index>(boxes.size()); at-- > 0;) {
        boxes[at] =
            model.isLeaf(at) ? WideBox{infinity, -infinity} : merged(boxes[at + 1], boxes[model.clusters[at + 1].next]);
        for (Index i = model.clusters[at].firstNode; model.isLeaf(at) && i < model.clusters[at].endNode; ++i) {
            const Index node = member.first + model.surfaceNodes[i];
            const float reach = max(model.girths[node - member.first], model.radius) + member.skin / 2;
            const Vec4& ball = group.probes[member.first + i] = {group.places[node].v + group.shifts[node].v, reach};
            boxes[at] = merged(boxes[at], {loadWide(ball) - reach, loadWide(ball) + reach});
            group.listed[node] = group.shifts[node];
        }
    }
    for (Index leaf = 0; leaf < boxes.size() && group.neighbours.size() < mostPairsPerNode * group.places.size();
         ++leaf) {
        if (!model.isLeaf(leaf)) continue;
        for (Index at = leaf; at < boxes.size();) {
            const bool hit = overlap(boxes[at], boxes[leaf]);
            if (hit && model.isLeaf(at))
                listNeighboursIn(group, member, model.clusters[leaf], model.clusters[at], boxes[at]);
            at = hit ? at + 1 : model.clusters[at].next;
        }
    }
}

}  // namespace

void findMeetings(Group& group) {
    group.meetings.clear();
    group.engulfed.clear();
    for (Index own = 0; own < group.members.size(); ++own) {
        const Member& a = group.members[own];
        for (Index other = 0; other < group.members.size(); ++other) {
            const Member& b = group.members[other];
            if (!overlap(group.clusterBoxes[a.firstCluster], group.clusterBoxes[b.firstCluster])) continue;
            if (own == other ? !a.model->def.selfCollision : !accept(a.model->def.filter, b.model->def.filter))
                continue;
            if (own != other && areEngulfed(group, a, b)) {
                if (own < other) group.engulfed.push_back({own, other});
                continue;
            }
            if (a.model->isRope() && (!b.model->isRope() || own <= other))
                MeetingFinder(group, own, other).findForLinks();
            if (own != other && !b.model->isRope()) MeetingFinder(group, own, other).findForNodes();
        }
    }
    if (!group.meetings.empty()) group.counted = group.starts;
    for (Member& member : group.members) member.odometer = 0;
}

void solveMeetings(Group& group) {
    if (group.meetings.empty()) return;
    const Vec3 common = group.members[0].meanVelocity * group.substep;
    for (Member& member : group.members)
        member.odometer += farthestSince(group, group.counted, member.first, member.end, common);
    group.counted = group.shifts;

    for (Meeting& meeting : group.meetings) {
        const float odometer = group.members[meeting.members[0]].odometer + group.members[meeting.members[1]].odometer;
        if (meeting.due > odometer) continue;
        meeting.due = odometer + gapAlongNormal(group, meeting) - meeting.reach;
        if (meeting.due > odometer && !meeting.behind) continue;
        const Approach approach = approachOf(group, meeting, group.shifts);
        const float depth = meeting.reach - orient(meeting, approach);
        meeting.due = odometer - depth;
        if (depth <= 0) continue;
        const float parting =
            pressApart(group, meeting.nodes, approach.weights, meeting.normal, depth, meeting.friction, meeting.grip);
        for (const Index member : meeting.members)
            group.members[member].deepest = max(group.members[member].deepest, parting);
    }
}

void solveNeighbours(Group& group) {
    const auto meetsItself = [](const Member& member) {
        return member.model->isCloth() && member.model->def.selfCollision;
    };
    const bool stale = std::ranges::any_of(group.members, [&](const Member& member) {
        if (!meetsItself(member)) return false;
        const Vec3 common = member.meanVelocity * (group.elapsed - group.listedAt);
        return member.skin == 0 ||
               2 * farthestSince(group, group.listed, member.first, member.end, common) > member.skin;
    });
    if (stale) {
        group.neighbours.clear();
        group.listed.resize(group.shifts.size());
        group.listedAt = group.elapsed;
    }
    for (Member& member : group.members) {
        if (!meetsItself(member)) continue;
        if (stale) {
            member.firstSelf = static_cast<Index>(group.neighbours.size());
            listNeighbours(group, member);
            member.endSelf = static_cast<Index>(group.neighbours.size());
        }
        for (Index index = member.firstSelf; index < member.endSelf; ++index) {
            Neighbours& pair = group.neighbours[index];
            const Vec3 gap = pair.offset + (group.shifts[pair.b].v - group.shifts[pair.a].v);
            if (lengthSquared(gap) >= square(pair.reach)) continue;
            const float distance = length(gap);
            pressApart<2>(group, {pair.b, pair.a}, {1, -1}, gap * inverseOrZero(distance), pair.reach - distance,
                          member.model->def.material.dynamicFriction, pair.grip);
        }
    }
}

}  // namespace hazumi::soft
