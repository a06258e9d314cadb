// The triangles of a glTF file's meshes, after morphing, skinning and instancing.
#pragma once

#include <string>
#include <vector>

#include "import/gltf/accessors.hpp"
#include "import/gltf/nodes.hpp"

namespace hazumi::import {

class Meshes {
public:
    Meshes(Json root, const NodeTree& nodes, const Buffers& buffers, Budget& budget);

    [[nodiscard]] Index indexOf(Json json) const { return indexInto(json, meshes_.size(), "meshes"); }

    /// Adds the triangles of a mesh, moved by `place`.
    void addMesh(Mesh& to, Index mesh, const Affine& place);
    /// The same for a node's own mesh, if it has one, with the node's morph weights, skin and instances.
    void addNode(Mesh& to, Index node, const Affine& place);
    /// The same for the node and all below it. `place` moves the node's own axes.
    void addSubtree(Mesh& to, Index node, const Affine& place);

    /// The base colour of the first material of a node's mesh, as CSS. Empty if it has none.
    [[nodiscard]] std::string colorOf(Index node) const;

private:
    /// `node` may be none.
    void add(Mesh& to, Index mesh, Index node, const Affine& place);
    /// Where each copy of the node's mesh stands in the node. Without instancing there is one, in place.
    std::vector<Affine> readInstances(Index node);
    std::vector<double> readPositions(Json primitive, const std::vector<double>& morphWeights);
    std::vector<Index> readTriangles(Json primitive, std::size_t vertexCount);
    /// For each joint, the map from the mesh as it was bound to the axes of `node`.
    std::vector<Affine> readSkin(Index node);
    void applySkin(Json attributes, const std::vector<Affine>& joints, std::vector<Vec3>& vertices);

    const NodeTree& nodes_;
    Budget& budget_;
    Accessors accessors_;
    std::vector<Json> meshes_, skins_, materials_;
};

}  // namespace hazumi::import
