// An open glTF file: all of it but the physics.
#pragma once

#include "import/gltf/meshes.hpp"

namespace hazumi::import {

/// Its parts refer to each other, so it stays where it is made. An error in any of them fails `root`.
struct GltfFile {
    GltfFile(Json json, std::string_view binary, std::string_view file, const ReadFile& read)
        : root(json), buffers(json, binary, file, read), nodes(json), meshes(json, nodes, buffers, budget) {}
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    Json root;
    Budget budget;
    Buffers buffers;
    NodeTree nodes;
    Meshes meshes;
};

}  // namespace hazumi::import
