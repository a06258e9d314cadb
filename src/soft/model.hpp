// What never changes of a soft body: its nodes at rest, and how they are joined. It is immutable and shared.
#pragma once

#include <array>
#include <span>

#include "dynamics/soft_bodies.hpp"
#include "hazumi/result.hpp"

namespace hazumi::soft {

inline constexpr Index softLanes = 4;

/// Four pairs of nodes, one to a lane. A lane to spare names the spare node, which comes after all others.
struct EdgeBatch {
    Index a[softLanes], b[softLanes];
    float length[softLanes];  // m, at rest
};

/// Four elastic elements of up to four nodes. soft/element_laws.hpp says what each kind keeps in `values`.
struct ElementBatch {
    Index nodes[4][softLanes];
    float values[10][softLanes];
    Index faces[2][softLanes];  // the triangles of a cloth that it needs whole
};

/// Where ElementBatch::values keeps an element's size. Zero makes it idle.
inline constexpr int elementSize = 9;

/// A triangle of the surface, or a link of a rope, which names its second node twice.
using Facet = std::array<Index, 3>;

/// A node of a tree over the surface. Its first child follows it.
struct Cluster {
    Index firstNode = 0, endNode = 0;    // into SoftModel::surfaceNodes
    Index firstFacet = 0, endFacet = 0;  // into SoftModel::clusterFacets; a leaf has those that start at its nodes
    Index next = 0;                      // the cluster after all that lie under this one
};

/// A point of a solid, as a mix of the nodes of a tetrahedron.
struct Rider {
    std::array<Index, 4> nodes{};
    std::array<float, 4> weights{};
};

struct SoftModel {
    SoftBodyDef def;
    std::vector<Vec3> rest;     // m, of each node from def.position
    std::vector<float> masses;  // kg
    std::vector<Facet> facets;
    std::vector<Rider> riders;
    Rider core;  // of a solid: a point that is far from its surface

    std::vector<Cluster> clusters;
    std::vector<Index> surfaceNodes, clusterFacets;

    std::vector<double> linkLengths;  // m, of a rope
    std::vector<EdgeBatch> edges;     // of a cloth; those of one batch share no node
    std::vector<Index> colorEnds;     // into `edges`; nor do those from one end to the next
    std::vector<Index> edgeFaces;     // two for each lane of `edges`; at a border, the same twice
    std::vector<float> girths;        // m; the radius of the ball by which a cloth's node meets the others
    std::vector<ElementBatch> membranes, hinges, tetrahedra;

    float radius = 0;     // m
    float spacing = 0;    // m, the mean length of an edge
    float size = 0;       // m; a rope's length, or else the longest side of its box
    float area = 0;       // m^2, of its triangles at rest
    float volume = 0;     // m^3 at rest, if it is closed
    float frequency = 0;  // rad/s; no vibration of its elastic elements is faster

    [[nodiscard]] Index nodeCount() const { return static_cast<Index>(rest.size()); }
    [[nodiscard]] bool isRope() const { return def.type == SoftType::Rope; }
    [[nodiscard]] bool isCloth() const { return def.type == SoftType::Cloth; }
    [[nodiscard]] bool isSolid() const { return def.type == SoftType::Solid; }
    [[nodiscard]] bool isLeaf(Index cluster) const { return clusters[cluster].next == cluster + 1; }
};

/// False only in the npm package's plain engine, which is linked with a definition of its own.
bool isLinked();

/// Checks a definition, but for its ties' bodies, and builds it.
Result<std::shared_ptr<const SoftModel>> buildSoftModel(const SoftBodyDef& def);

/// These fill in the model of a checked definition.
Result<> buildCloth(SoftModel& model);
Result<> buildSolid(SoftModel& model);

/// For a cloth that does not stretch: how far each node can be from the nearest nodes that nothing can pull away.
std::vector<EdgeBatch> findTethers(const SoftModel& model, std::span<const Index> anchors);

/// Groups some items by a key under `keys`: those of key k are `items[starts[k]]` up to `items[starts[k + 1]]`.
struct Buckets {
    /// Item i has the key `keyOfItem[i]`.
    Buckets(std::span<const Index> keyOfItem, Index keys);
    [[nodiscard]] std::span<const Index> of(Index key) const {
        return std::span(items).subspan(starts[key], starts[key + 1] - starts[key]);
    }
    std::vector<Index> starts, items;
};

/// Appends a lane to a list of batches that holds `count` so far, and returns the batch. The lane is count % 4.
ElementBatch& addElement(std::vector<ElementBatch>& batches, Index count, const std::array<Index, 4>& nodes,
                         Index spare);
void addEdge(std::vector<EdgeBatch>& batches, Index count, Index a, Index b, float length, Index spare);

}  // namespace hazumi::soft
