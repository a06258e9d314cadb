// Wavefront OBJ. Only its vertices and faces matter to a shape, so its .mtl file is never opened.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "import/files.hpp"
#include "import/mesh_tools.hpp"
#include "import/word_reader.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi::import {
namespace {

/// Reads corners such as 7, 7/2 or -1//3. Vertices count from 1, or backward from the latest.
Result<> readFace(WordReader& reader, Mesh& mesh) {
    const auto known = static_cast<std::int64_t>(mesh.vertices.size());
    Index corners = 0;
    for (std::string_view word = reader.word(); !word.empty(); word = reader.word(), ++corners) {
        const std::string_view digits = word.substr(0, word.find('/'));
        const char* end = digits.data() + digits.size();
        std::int32_t number = 0;
        if (std::from_chars(digits.data(), end, number).ptr != end || number == 0 || number < -known)
            return reader.error("a face names the vertex " + format::quoted(word) + ", but they count from 1 to " +
                                std::to_string(known) + ", or backward from -1");
        mesh.indices.push_back(static_cast<Index>(number > 0 ? number - 1 : known + number));
        if (mesh.indices.size() > std::size_t{3} * limits::meshTriangles)
            return reader.error("more than the limit of 4,000,000 triangles", ErrorCode::LimitExceeded);
    }
    if (corners < 3) return reader.error("a face needs 3 corners or more, found " + std::to_string(corners));
    mesh.faceSizes.push_back(corners);
    return {};
}

/// Whether all triangles of a fan from the first corner face one way, as they do in any convex polygon.
bool isFan(const std::vector<Vec3>& vertices, std::span<const Index> corners) {
    const auto spoke = [&](std::size_t i) { return toDouble(vertices[corners[i]]) - toDouble(vertices[corners[0]]); };
    Vec3d normal;
    for (std::size_t i = 2; i < corners.size(); ++i) normal += cross(spoke(i - 1), spoke(i));
    for (std::size_t i = 2; i < corners.size(); ++i)
        if (dot(cross(spoke(i - 1), spoke(i)), normal) < 0) return false;
    return true;
}

/// A polygon that is not flat has no one surface, so cut it as viewers do. The engine cuts the concave ones.
Mesh cutIntoFans(const Mesh& polygons) {
    Mesh mesh{.vertices = polygons.vertices};
    std::span<const Index> rest = polygons.indices;
    for (const Index size : polygons.faceSizes) {
        const std::span<const Index> corners = rest.first(size);
        rest = rest.subspan(size);
        if (isFan(mesh.vertices, corners)) {
            for (Index i = 2; i < size; ++i)
                mesh.indices.insert(mesh.indices.end(), {corners[0], corners[i - 1], corners[i]});
            mesh.faceSizes.insert(mesh.faceSizes.end(), size - 2, 3);
        } else {
            mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
            mesh.faceSizes.push_back(size);
        }
    }
    return mesh;
}

}  // namespace

Result<Mesh> readObj(std::string_view text, std::string_view file) {
    if (const Result<> encoding = checkEncoding(text, file); !encoding) return encoding.error();
    Mesh mesh;
    for (WordReader reader(text, file); reader.nextLine();) {
        const std::string keyword = lowerCase(reader.word());
        if (keyword == "v") {
            const Result<Vec3> point = reader.point();
            if (!point) return point.error();
            if (mesh.vertices.size() == std::size_t{3} * limits::meshTriangles)
                return reader.error("more than the limit of 12,000,000 vertices", ErrorCode::LimitExceeded);
            mesh.vertices.push_back(*point);
        } else if (keyword == "f") {
            if (const Result<> face = readFace(reader, mesh); !face) return face.error();
        }
    }
    // A face may come before its vertices, so only now is their number known.
    const auto highest = std::max_element(mesh.indices.begin(), mesh.indices.end());
    if (highest != mesh.indices.end() && *highest >= mesh.vertices.size())
        return fileError(file, "a face names vertex " + std::to_string(*highest + 1) + ", but the file has " +
                                   std::to_string(mesh.vertices.size()));
    return finishMesh(cutIntoFans(mesh), file);
}

}  // namespace hazumi::import
