#include "import/writing/mesh_library.hpp"

#include "import/colors.hpp"

namespace hazumi::import {

Result<Index> MeshLibrary::meshOf(const Shape& shape, const Paint& paint) {
    if (paint.opacity <= 0 || shape == Shape()) return Index{none};
    Result<Index> surface = surfaceOf(shape);
    if (!surface || *surface == none) return surface;
    const Vec3d plain = paint.moves ? Vec3d{0.85, 0.35, 0.12} : Vec3d{0.45, 0.48, 0.52};
    const Vec3 light = toFloat(fromCss(paint.color).value_or(plain));
    return meshes_.indexOf({*surface, colors_.indexOf({light.x, light.y, light.z, min(paint.opacity, 1.0f)})});
}

void MeshLibrary::write(format::JsonWriter& json) const {
    writeObjects(json, "materials", colors_.items(), [&](const Color& color) {
        writeObject(json, "pbrMetallicRoughness", [&] {
            writeNumbers(json, "baseColorFactor", color);
            json.key("metallicFactor").whole(0);
            json.key("roughnessFactor").number(0.6);
        });
        json.key("doubleSided").boolean(true);  // for open surfaces
        if (color[3] < 1) json.key("alphaMode").string("BLEND");
    });
    writeObjects(json, "meshes", meshes_.items(), [&](const std::pair<Index, Index>& mesh) {
        writeOnlyObject(json, "primitives", [&] {
            writeObject(json, "attributes", [&] {
                json.key("POSITION").whole(mesh.first);
                json.key("NORMAL").whole(mesh.first + 1);
            });
            json.key("indices").whole(mesh.first + 2);
            json.key("material").whole(mesh.second);
        });
    });
}

Result<Index> MeshLibrary::surfaceOf(const Shape& shape) {
    for (auto [entry, end] = surfaces_.equal_range(shape.hash()); entry != end; ++entry)
        if (entry->second.first == shape) return entry->second.second;
    const Result<Surface> surface = triangulate(shape);
    if (!surface) return surface.error();
    if (surface->indices.empty()) return Index{none};

    std::vector<float> positions, normals;
    for (std::size_t i = 0; i < surface->vertices.size(); ++i) {
        const Vec3 vertex = surface->vertices[i], normal = normalized(surface->normals[i]);
        positions.insert(positions.end(), {vertex.x, vertex.y, vertex.z});
        normals.insert(normals.end(), {normal.x, normal.y, normal.z});
    }
    const Index first = glb_.add(positions, 3, GlbWriter::Use::Vertices);
    glb_.add(normals, 3, GlbWriter::Use::Vertices);
    glb_.add(surface->indices);
    surfaces_.insert({shape.hash(), {shape, first}});
    return Index{first};
}

}  // namespace hazumi::import
