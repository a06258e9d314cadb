#include "fracture/clusters.hpp"

namespace hazumi::fracture {
namespace {

using Cluster = Framework::Cluster;

// Halves the box around the blocks along its longest side, again and again. A parent comes before its children.
void divide(Framework& framework, std::span<Index> members, Index parent) {
    constexpr std::size_t fewest = 8;  // smaller clusters save no iterations
    const Index own = countOf(framework.clusters);
    framework.clusters.push_back({parent});
    Extent extent;
    for (const Index block : members) {
        framework.blocks[block].cluster = own;
        extent.add(framework.blocks[block].bulk.center);
    }
    const Vec3d size = extent.high - extent.low, middle = extent.center();
    const int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    std::size_t low = 0;
    for (Index& block : members)
        if (component(framework.blocks[block].bulk.center, axis) < component(middle, axis))
            std::swap(block, members[low++]);
    if (members.size() <= fewest || low == 0 || low == members.size()) return;
    divide(framework, members.first(low), own);
    divide(framework, members.subspan(low), own);
}

}  // namespace

// A cluster is held by the springs that leave it. About the centre of their stiffness, a force does not turn it.
void gatherClusters(Framework& framework) {
    std::vector<Index> members(framework.blocks.size());
    for (Index block = 0; block < members.size(); ++block) members[block] = block;
    divide(framework, members, 0);

    std::vector<Cluster>& clusters = framework.clusters;
    const auto hold = [&](Index& cluster, const Framework::Spring& spring) {
        Cluster& held = clusters[std::exchange(cluster, clusters[cluster].parent)];
        held.yield += spring.stiffness;
        held.center += spring.center * spring.stiffness;
        held.turnYield = held.turnYield + spring.turnStiffness + inertiaAt(spring.center) * spring.stiffness;
    };
    for (const Framework::Spring& spring : framework.springs) {
        Index a = framework.blocks[spring.a].cluster, b = spring.b == none ? 0 : framework.blocks[spring.b].cluster;
        while (a != b) hold(a > b ? a : b, spring);
        if (spring.b == none) hold(a, spring);
    }
    for (Cluster& cluster : clusters) {
        if (!(cluster.yield > 0)) continue;
        cluster.center = cluster.center / cluster.yield;
        cluster.turnYield = inverted(cluster.turnYield + inertiaAt(cluster.center) * -cluster.yield);
        cluster.yield = 1 / cluster.yield;
    }
}

// The loads are summed up the tree, and the shifts down it. Both are taken about the origin on their way.
void guessShifts(const Framework& framework, std::span<const Wrench> loads, std::vector<Wrench>& shifts) {
    const std::vector<Cluster>& clusters = framework.clusters;
    std::vector<Wrench> sums(clusters.size());
    for (Index i = 0; i < loads.size(); ++i) {
        const Framework::Block& block = framework.blocks[i];
        sums[block.cluster].add({loads[i].linear, loads[i].angular + cross(block.bulk.center, loads[i].linear)}, 1);
    }
    for (Index i = countOf(clusters) - 1; i > 0; --i) sums[clusters[i].parent].add(sums[i], 1);
    for (Index i = 0; i < clusters.size(); ++i) {
        const Cluster& cluster = clusters[i];
        const Vec3d turn = cluster.turnYield * (sums[i].angular - cross(cluster.center, sums[i].linear));
        sums[i] = {sums[i].linear * cluster.yield + cross(cluster.center, turn), turn};
        if (i > 0) sums[i].add(sums[cluster.parent], 1);
    }
    shifts.resize(loads.size());
    for (Index i = 0; i < loads.size(); ++i) {
        const Framework::Block& block = framework.blocks[i];
        const Wrench& shared = sums[block.cluster];
        shifts[i] = {loads[i].linear * block.yield + shared.linear + cross(shared.angular, block.bulk.center),
                     block.turnYield * loads[i].angular + shared.angular};
    }
}

}  // namespace hazumi::fracture
