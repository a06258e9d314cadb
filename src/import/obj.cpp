// Wavefront OBJ. Only its vertices and faces matter to a shape, so its .mtl file is never opened.
#include <algorithm>
#include <charconv>
#include <cstdint>

#include "base/array.hpp"
#include "import/files.hpp"
#include "import/mesh_tools.hpp"
#include "import/word_reader.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi::import {
namespace {

/// Reads corners such as 7, 7/2 or -1//3. Vertices count from 1, or backward from the latest.
Result<> readFace(WordReader& reader, Mesh& mesh, Warnings& warnings) {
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
    if (corners >= 3) {
        mesh.faceSizes.push_back(corners);
    } else {
        reader.warn(warnings, "faces with fewer than 3 corners are left out");
        mesh.indices.resize(mesh.indices.size() - corners);
    }
    return {};
}

}  // namespace

Result<Mesh> readObj(std::string_view text, std::string_view file, Warnings& warnings) {
    if (const Result<> encoding = checkEncoding(text, file); !encoding) return encoding.error();
    if (text.substr(0, 4).find('\0') != std::string_view::npos)
        return fileError(file, "the file is UTF-16, or is not text: save it as UTF-8");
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
            if (const Result<> face = readFace(reader, mesh, warnings); !face) return face.error();
        } else if (keyword == "surf") {
            reader.warn(warnings, "free-form surfaces are left out: export them as polygons");
        }
    }
    // A face may come before its vertices, so only now is their number known.
    const auto highest = std::max_element(mesh.indices.begin(), mesh.indices.end());
    if (highest != mesh.indices.end() && *highest >= mesh.vertices.size())
        return fileError(file, "a face names vertex " + std::to_string(*highest + 1) + ", but the file has " +
                                   std::to_string(mesh.vertices.size()));
    return finishMesh(mesh, file);
}

}  // namespace hazumi::import
