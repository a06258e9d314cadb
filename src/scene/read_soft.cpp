#include "scene/read_soft.hpp"

#include <map>
#include <tuple>

#include "math/vector.hpp"

namespace hazumi::format {
namespace {

// Floats keep a tenth of a millimetre up to here. Points further out are measured from the first.
constexpr double farFromOrigin = 512;  // m

void readSoftPoints(Json list, Members& members, SoftBodyDef& def) {
    std::vector<Position> points;
    read(list, points, {.low = -limits::position, .high = limits::position, .most = limits::softPoints});
    const bool far = !points.empty() && !members.take("initPos") && maxComponent(abs(points[0])) > farFromOrigin;
    if (far) def.position = points[0];
    for (const Position& point : points) def.points.push_back(toFloat(far ? point - points[0] : point));
}

// A face of more than three corners is cut into a fan.
void readSoftFaces(Json faces, SoftBodyDef& def) {
    const Rule corner{0, static_cast<double>(def.points.size()) - 1, "a face lists vertices, counted from 0"};
    listSize(faces, {.most = limits::softFaces});
    std::vector<std::uint32_t> corners;
    for (const Json face : faces) {
        read(face, corners, corner);
        if (corners.size() < 3)
            face.fail("expected at least 3 corners, found " + std::to_string(corners.size()), corner.hint);
        for (std::size_t k = 2; k < corners.size(); ++k)
            for (const std::uint32_t index : {corners[0], corners[k - 1], corners[k]}) def.triangles.push_back(index);
    }
}

Vec3 mixOf(const Vec3& a, const Vec3& b, std::uint32_t part, std::uint32_t parts) {
    return toFloat(toDouble(a) + (toDouble(b) - toDouble(a)) * (static_cast<double>(part) / parts));
}

void divideRope(Json json, SoftBodyDef& def) {
    std::uint32_t links = 1;
    read(json, links, {1, limits::softPoints});
    if (def.points.empty() ||
        json.exceeds(static_cast<double>(def.points.size() - 1) * links + 1, limits::softPoints, "points"))
        return;
    const std::vector<Vec3> corners = std::exchange(def.points, {def.points[0]});
    for (std::size_t i = 1; i < corners.size() && !json.failed(); ++i)
        for (std::uint32_t link = 1; link <= links; ++link)
            def.points.push_back(mixOf(corners[i - 1], corners[i], link, links));
}

// The diagonals alternate, so that the cloth folds alike both ways.
void weaveGrid(Json json, SoftBodyDef& def) {
    constexpr const char* hint =
        "a grid has so many points from the first vertex to the second, and to the fourth, such as [20, 10]";
    std::vector<std::uint32_t> counts;
    read(json, counts, {2, limits::softPoints, hint});
    if (counts.size() != 2) json.expected("2 numbers", hint);
    if (def.points.size() != 4) json.fail("a grid takes 4 \"vertices\"", "they are its corners, in order round it");
    if (json.failed() || json.exceeds(static_cast<double>(counts[0]) * counts[1], limits::softPoints, "points")) return;
    const std::vector<Vec3> corners = std::exchange(def.points, {});
    const std::uint32_t columns = counts[0], rows = counts[1];
    for (std::uint32_t point = 0; point < columns * rows; ++point) {
        const std::uint32_t column = point % columns, row = point / columns;
        def.points.push_back(mixOf(mixOf(corners[0], corners[3], row, rows - 1),
                                   mixOf(corners[1], corners[2], row, rows - 1), column, columns - 1));
        if (column == 0 || row == 0) continue;
        const std::array square{point - columns - 1, point - columns, point, point - 1};
        for (const std::uint32_t k : {0U, 1U, 2U, 0U, 2U, 3U})
            def.triangles.push_back(square[(k + (column + row) % 2) % 4]);
    }
}

// Each triangle is cut into `cuts` squared. Vertices in the same place become one point.
void takeSurface(Json json, const Shape& shape, std::uint32_t cuts, SoftBodyDef& def) {
    const Result<Surface> surface = triangulate(shape);
    if (!surface) return json.fail(surface.error().message());
    const std::size_t triangles = surface->indices.size() / 3;
    if (json.exceeds(static_cast<double>(triangles) * cuts * cuts, limits::softFaces, "triangles")) return;
    std::map<std::tuple<float, float, float>, std::uint32_t> points;
    for (std::size_t triangle = 0; triangle < triangles; ++triangle) {
        const auto corner = [&](std::size_t k) {
            return toDouble(surface->vertices[surface->indices[3 * triangle + k]]);
        };
        const auto pointAt = [&](std::uint32_t i, std::uint32_t j) {
            const Vec3 place = toFloat((corner(0) * (cuts - i - j) + corner(1) * i + corner(2) * j) / cuts);
            const auto [entry, isNew] =
                points.try_emplace({place.x, place.y, place.z}, static_cast<std::uint32_t>(def.points.size()));
            if (isNew) def.points.push_back(place);
            return entry->second;
        };
        const auto add = [&](std::array<std::uint32_t, 3> face) {
            if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0]) return;
            for (const std::uint32_t point : face) def.triangles.push_back(point);
        };
        for (std::uint32_t i = 0; i < cuts; ++i) {
            for (std::uint32_t j = 0; i + j < cuts; ++j) {
                add({pointAt(i, j), pointAt(i + 1, j), pointAt(i, j + 1)});
                if (i + j + 1 < cuts) add({pointAt(i + 1, j), pointAt(i + 1, j + 1), pointAt(i, j + 1)});
            }
        }
    }
}

void readSoftSurface(Members& members, ShapeReader& shapes, SoftBodyDef& def) {
    members.exclude("shape", "vertices");
    members.exclude("grid", "faces");
    if (const Json shape = members.take("shape")) {
        const Shape read = shapes.readShape(shape, {});
        std::uint32_t cuts = 1;
        members.get("divisions", cuts, {1, limits::softPoints});
        if (!shape.failed()) takeSurface(shape, read, cuts, def);
        return;
    }
    if (const Json vertices =
            members.require("vertices", "it lists the points, such as [[0, 2, 0], [1, 2, 0], [1, 1, 0]]"))
        readSoftPoints(vertices, members, def);
    if (const Json grid = members.take("grid")) {
        weaveGrid(grid, def);
    } else if (const Json faces = members.require("faces", "it lists the triangles, such as [[0, 1, 2]]")) {
        readSoftFaces(faces, def);
    }
}

}  // namespace

void readSoftBody(Json json, Members& members, ShapeReader& shapes, SceneSoftBody& entry) {
    SoftBodyDef& def = entry.softBody;
    entry.origin = json.origin();
    if (const Json type = members.require("type", R"(it is "rope", "cloth" or "solid")"))
        read(type, def.type, {.words = rules::softNames});
    readKeys(members, entry);
    readKeys(members, def);
    readKeys(members, def.material);
    readKeys(members, def.filter);
    for (const char* key : {"vertices", "faces", "grid", "shape"})
        if (def.type == SoftType::Rope)
            members.take(key).fail("this key is for a cloth or a solid", R"(a rope has "points")");
    if (def.type != SoftType::Rope) {
        readSoftSurface(members, shapes, def);
    } else if (const Json points =
                   members.require("points", "a rope runs through them, such as [[0, 2, 0], [0, 1, 0]]")) {
        readSoftPoints(points, members, def);
        if (const Json links = members.take("divisions")) divideRope(links, def);
    }
    members.get("pinned", def.pinned, {0, static_cast<double>(def.points.size()) - 1, "points are counted from 0"});
}

}  // namespace hazumi::format
