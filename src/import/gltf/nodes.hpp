// The tree of a glTF file's nodes, and where each one stands in the world.
#pragma once

#include <span>
#include <vector>

#include "import/gltf/values.hpp"

namespace hazumi::import {

struct Node {
    Json json{};
    Index parent = none;
    Index rank = none;  // its place in the depth-first order
    Index size = 1;     // of its subtree, which follows it in that order
    bool inScene = false;

    Affine local{};
    Affine world{};
    // The rigid part of `world`, which is left when scale, shear and mirroring are taken out.
    Quatd rotation{};
    Vec3d signs{1, 1, 1};  // -1 along each of its axes that is mirrored

    /// From the world to its own axes at its origin, without any scale.
    [[nodiscard]] Affine rigidFromWorld() const {
        const Mat3d back = transposed(toMatrix(rotation));
        return {back, -(back * world.shift)};
    }
};

class NodeTree {
public:
    /// Refuses cycles, and nodes with two parents. After an error it is empty.
    explicit NodeTree(Json root);

    [[nodiscard]] Index count() const { return static_cast<Index>(nodes_.size()); }
    const Node& operator[](Index node) const { return nodes_[node]; }
    [[nodiscard]] Index indexOf(Json json) const { return indexInto(json, nodes_.size(), "nodes"); }

    /// Each parent comes before its children.
    [[nodiscard]] std::span<const Index> depthFirst() const { return order_; }
    [[nodiscard]] std::span<const Index> subtree(Index node) const {
        return depthFirst().subspan(nodes_[node].rank, nodes_[node].size);
    }
    [[nodiscard]] bool isBelow(Index node, Index ancestor) const {
        const Node& above = nodes_[ancestor];
        return nodes_[node].rank > above.rank && nodes_[node].rank < above.rank + above.size;
    }

private:
    void link();
    void place(Node& node);
    void markScene(Json root);

    std::vector<Node> nodes_;
    std::vector<Index> order_;
};

}  // namespace hazumi::import
