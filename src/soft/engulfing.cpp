// Two solids of which one has the other's core inside it. Their faces cannot part them: each node is pushed to
// whichever side is nearest, and a crowd of them makes pairs without number. So they do not meet, and drift apart as
// wholes.
#include "soft/group.hpp"
#include "soft/nearest.hpp"

namespace hazumi::soft {
namespace {

Vec3 startOf(const Group& group, const Member& member, Index node) {
    return group.places[member.first + node].v + group.starts[member.first + node].v;
}

Vec3 coreOf(const Group& group, const Member& member) {
    const Rider& core = member.model->core;
    Vec3 sum;
    for (std::size_t k = 0; k < 4; ++k) sum += startOf(group, member, core.nodes[k]) * core.weights[k];
    return sum;
}

bool encloses(const Group& group, const Member& member, const Vec3& point) {
    const SoftModel& model = *member.model;
    const Float4 low = loadWide({point});
    if (!overlap(group.clusterBoxes[member.firstCluster], {low, low})) return false;
    int winding = 0;
    const WideBox above{low, loadWide({{point.x, infinity, point.z}})};
    group.forEachCluster(member, above, [&](const Cluster& cluster, const WideBox& /*region*/) {
        for (Index i = cluster.firstFacet; i < cluster.endFacet; ++i) {
            const auto to = [&](std::size_t k) {
                return startOf(group, member, model.facets[model.clusterFacets[i]][k]) - point;
            };
            winding += windingAbove(to(0), to(1), to(2));
        }
    });
    return winding != 0;
}

}  // namespace

bool areEngulfed(const Group& group, const Member& a, const Member& b) {
    return a.model->isSolid() && b.model->isSolid() &&
           (encloses(group, a, coreOf(group, b)) || encloses(group, b, coreOf(group, a)));
}

void partEngulfed(Group& group) {
    constexpr float partingTime = 0.25f;  // s in which they part by the size of the smaller
    if (group.engulfed.empty()) return;
    const auto mobilityOf = [](const Member& member) { return member.anchored ? 0 : 1 / member.model->def.mass; };
    for (const auto& [first, second] : group.engulfed) {
        Member &a = group.members[first], &b = group.members[second];
        const Vec3 apart = normalized(coreOf(group, b) - coreOf(group, a));
        const float speed = dot((b.meanVelocity + b.kick) - (a.meanVelocity + a.kick), apart);
        const float lack = max(min(a.model->size, b.model->size) / partingTime - speed, 0.0f);
        const Vec3 impulse = apart * (lack * inverseOrZero(mobilityOf(a) + mobilityOf(b)));
        a.kick -= impulse * mobilityOf(a);
        b.kick += impulse * mobilityOf(b);
    }
    for (const Member& member : group.members)
        for (Index node = member.first; node < member.end; ++node) group.velocities[node].v += member.kick;
}

}  // namespace hazumi::soft
