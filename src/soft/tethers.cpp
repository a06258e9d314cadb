// A cloth that does not stretch can be no further from a pin than the shortest way over it at rest. Saying so outright
// carries its weight to the pins in one go, which edges do only a row at a time (Kim, Chentanez and Müller, 2012).
#include <algorithm>

#include "soft/model.hpp"

namespace hazumi::soft {
namespace {

constexpr Index mostAnchorGroups = 4;
constexpr Index tethersPerNode = 2;

struct Way {
    Index anchor = none;
    float length = infinity;  // m
};

// The way to c, if the ways to a and b come from one anchor in the triangle's plane and that to c crosses the side
// between them. On a flat cloth this is exact, while a way along the edges may be 40% too long.
float unfoldedWay(const Vec3& ab, const Vec3& ac, double toA, double toB) {
    const double base = length(toDouble(ab)), along = dot(toDouble(ab), toDouble(ac)) / base;
    const double height = length(cross(toDouble(ab), toDouble(ac))) / base;
    const double x = (toA * toA - toB * toB + base * base) / (2 * base), squaredDepth = toA * toA - x * x;
    if (squaredDepth < 0) return infinity;
    const double depth = sqrt(squaredDepth), crossing = x + (along - x) * depth / (depth + height);
    return crossing < 0 || crossing > base ? infinity
                                           : static_cast<float>(sqrt(square(along - x) + square(depth + height)));
}

// Spreads out from the anchors, and visits a node again whenever a shorter way to it turns up.
std::vector<Way> waysFrom(const SoftModel& model, const Buckets& cornersByNode, std::vector<Index> queue) {
    std::vector<Way> ways(model.nodeCount());
    std::vector<Index> queued(model.nodeCount());
    for (const Index anchor : queue) ways[anchor] = {anchor, 0};
    const std::size_t mostVisits = std::size_t{64} * model.nodeCount();  // ways that are too long do no harm
    for (std::size_t next = 0; next < queue.size() && next < mostVisits; ++next) {
        const Index a = queue[next];
        queued[a] = 0;
        for (const Index corner : cornersByNode.of(a)) {
            for (const Index turn : {1U, 2U}) {
                const Facet& facet = model.facets[corner / 3];
                const Index b = facet[(corner + turn) % 3], c = facet[(corner + 3 - turn) % 3];
                const Vec3 ab = model.rest[b] - model.rest[a], ac = model.rest[c] - model.rest[a];
                float way = ways[a].length + length(ac);
                if (ways[b].anchor == ways[a].anchor)
                    way = min(way, unfoldedWay(ab, ac, ways[a].length, ways[b].length));
                if (way >= ways[c].length * (1 - 1e-5f)) continue;
                ways[c] = {ways[a].anchor, way};
                if (std::exchange(queued[c], 1) == 0) queue.push_back(c);
            }
        }
    }
    return ways;
}

// Parts the anchors among a few that lie far apart, so that a node's tethers pull from different sides.
Buckets groupAnchors(const SoftModel& model, std::span<const Index> anchors) {
    std::vector<Index> groupOf(anchors.size());
    std::vector<float> gaps(anchors.size(), infinity);
    for (Index group = 0; group < mostAnchorGroups; ++group) {
        const Vec3 seed = model.rest[anchors[static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin())]];
        for (std::size_t i = 0; i < anchors.size(); ++i) {
            const float gap = length(model.rest[anchors[i]] - seed);
            if (gap < gaps[i]) groupOf[i] = group;
            gaps[i] = min(gap, gaps[i]);
        }
    }
    return {groupOf, mostAnchorGroups};
}

}  // namespace

std::vector<EdgeBatch> findTethers(const SoftModel& model, std::span<const Index> anchors) {
    std::vector<EdgeBatch> tethers;
    if (anchors.empty()) return tethers;
    const Buckets cornersByNode(model.def.triangles, model.nodeCount()), groups = groupAnchors(model, anchors);
    std::vector<Way> nearest(std::size_t{tethersPerNode} * model.nodeCount());
    for (Index group = 0; group < mostAnchorGroups; ++group) {
        std::vector<Index> sources;
        for (const Index member : groups.of(group)) sources.push_back(anchors[member]);
        const std::vector<Way> ways = waysFrom(model, cornersByNode, std::move(sources));
        for (Index node = 0; node < model.nodeCount(); ++node) {
            Way way = ways[node];
            for (Index rank = 0; rank < tethersPerNode; ++rank)
                if (Way& kept = nearest[tethersPerNode * node + rank]; way.length < kept.length) std::swap(way, kept);
        }
    }
    for (Index rank = tethersPerNode; rank-- > 0;) {
        for (Index node = 0, count = 0; node < model.nodeCount(); ++node) {
            const Way& way = nearest[tethersPerNode * node + rank];
            if (way.anchor == none || nearest[tethersPerNode * node].length == 0) continue;
            const float straight = length(model.rest[node] - model.rest[way.anchor]);
            addEdge(tethers, count++, way.anchor, node, max(way.length, straight), model.nodeCount());
        }
    }
    return tethers;
}

}  // namespace hazumi::soft
