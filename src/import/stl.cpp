// STL, as text or binary. The winding of its corners gives each face's side, so its normals are not read.
#include <bit>
#include <numeric>

#include "import/files.hpp"
#include "import/mesh_tools.hpp"
#include "import/word_reader.hpp"

namespace hazumi::import {
namespace {

constexpr std::size_t headerBytes = 84;    // 80 of free text, and the number of triangles
constexpr std::size_t triangleBytes = 50;  // a normal, three corners and two spare bytes

using Corners = std::vector<Vec3>;

Result<Corners> readBinary(std::string_view bytes, std::string_view file) {
    if (bytes.size() < headerBytes) return fileError(file, "the file is cut short: a binary STL has 84 bytes or more");
    const std::size_t count = littleEndian(&bytes[80]), present = (bytes.size() - headerBytes) / triangleBytes;
    if (count > present)
        return fileError(file, "the file is cut short or is no STL: its header promises " + std::to_string(count) +
                                   " triangles, but there is room for " + std::to_string(present));
    if (count > limits::meshTriangles)
        return fileError(file, "more than the limit of 4,000,000 triangles", ErrorCode::LimitExceeded);

    Corners corners(3 * count);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const char* corner = &bytes[headerBytes + i / 3 * triangleBytes + (i % 3 + 1) * 12];
        for (int axis = 0; axis < 3; ++axis, corner += 4) {
            const auto number = std::bit_cast<float>(littleEndian(corner));
            if (!(abs(number) <= limits::position))
                return fileError(file, "triangle " + std::to_string(i / 3 + 1) +
                                           " has a coordinate that is not a number, or is past the limit of 1e9");
            component(corners[i], axis) = number;
        }
    }
    return corners;
}

/// Many binary files begin with "solid" too. Their count of triangles holds a zero byte, which text has only as
/// padding.
bool isBinary(std::string_view bytes) {
    if (bytes.substr(0, headerBytes).find('\0') == std::string_view::npos) return false;
    if (bytes.size() >= headerBytes &&
        bytes.size() - headerBytes == std::uint64_t{littleEndian(&bytes[80])} * triangleBytes)
        return true;
    WordReader reader(bytes, "");
    if (!reader.nextLine() || lowerCase(reader.word()) != "solid") return true;
    std::string_view next;
    while (next.empty() && reader.nextLine()) next = reader.word();
    return lowerCase(next) != "facet";
}

/// Turns the last `count` corners into triangles, as a fan.
void closeFacet(Corners& corners, std::size_t count) {
    const Corners facet(corners.end() - static_cast<std::ptrdiff_t>(count), corners.end());
    corners.resize(corners.size() - count);
    for (std::size_t i = 2; i < count; ++i) corners.insert(corners.end(), {facet[0], facet[i - 1], facet[i]});
}

Result<Corners> readText(std::string_view text, std::string_view file, Warnings& warnings) {
    if (text.find('\0') != std::string_view::npos) warn(warnings, file, 0, "NUL characters are read as spaces");
    Corners corners;
    std::size_t inFacet = 0;
    bool inSolid = false;
    WordReader reader(text, file);
    while (reader.nextLine()) {
        for (std::string word; !(word = lowerCase(reader.word())).empty();) {
            if (word == "solid" || word == "endsolid" || word == "end") {
                inSolid = word == "solid";
                break;  // the rest of the line is a name
            }
            if (word == "vertex") {
                const Result<Vec3> point = reader.point();
                if (!point) return point.error();
                if (corners.size() >= std::size_t{3} * limits::meshTriangles)
                    return reader.error("more than the limit of 4,000,000 triangles", ErrorCode::LimitExceeded);
                corners.push_back(*point);
                ++inFacet;
            } else if (word == "endfacet") {
                if (inFacet < 3) reader.warn(warnings, "facets with fewer than 3 vertices are left out");
                if (inFacet > 3) reader.warn(warnings, "facets with more than 3 vertices are cut into triangles");
                if (inFacet != 3) closeFacet(corners, inFacet);
                inFacet = 0;
            }
        }
    }
    if (inSolid || inFacet != 0) return reader.error("the file is cut short: it ends without \"endsolid\"");
    return corners;
}

}  // namespace

Result<Mesh> readStl(std::string_view bytes, std::string_view file, Warnings& warnings) {
    if (const Result<> encoding = checkEncoding(bytes, file); !encoding) return encoding.error();
    Result<Corners> corners = isBinary(bytes) ? readBinary(bytes, file) : readText(bytes, file, warnings);
    if (!corners) return corners.error();

    Mesh mesh{.vertices = std::move(*corners)};
    mesh.indices.resize(mesh.vertices.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    return finishMesh(mesh, file);
}

}  // namespace hazumi::import
