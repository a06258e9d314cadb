// The meshes and materials of a glTF file that is being written. Each is written once for all that look alike.
#pragma once

#include <map>
#include <string_view>

#include "import/writing/glb_writer.hpp"

namespace hazumi::import {

struct Paint {
    std::string_view color{};  // CSS
    float opacity = 1;
    bool moves = false;  // chooses the colour if there is none
};

class MeshLibrary {
public:
    explicit MeshLibrary(GlbWriter& glb) : glb_(glb) {}

    /// The index of a mesh, or none if there is nothing to draw.
    Result<Index> meshOf(const Shape& shape, const Paint& paint);

    void write(format::JsonWriter& json) const;

private:
    using Color = std::vector<float>;

    /// The first of three accessors: positions, normals and indices.
    Result<Index> surfaceOf(const Shape& shape);

    GlbWriter& glb_;
    std::multimap<std::uint64_t, std::pair<Shape, Index>> surfaces_;  // by hash
    UniqueList<Color> colors_;
    UniqueList<std::pair<Index, Index>> meshes_;  // a surface and a material
};

}  // namespace hazumi::import
