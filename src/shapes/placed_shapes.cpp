#include "shapes/placed_shapes.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "hazumi/limits.hpp"
#include "shapes/polygon.hpp"

namespace hazumi {
namespace {

/// The rules for each kind of shape. Sizes are judged as they come out, after the stretch.
class ShapeChecks : public Checks {
public:
    explicit ShapeChecks(const Affine& map) : stretch_(map.stretch()) {}

    /// Roughly the vertices or triangles that the shape will take.
    [[nodiscard]] std::size_t cost() const { return cost_; }

    void check(const Plane& /*plane*/) {}
    void check(const Sphere& s) { size("radius", s.radius, minComponent(stretch_), maxComponent(stretch_)); }

    void check(const Box& s) {
        for (int axis = 0; axis < 3; ++axis)
            size("size", component(s.size, axis), component(stretch_, axis), component(stretch_, axis));
    }

    void check(const Capsule& s) {
        radii(s.radius, s.topRadius);
        within("height", s.height * stretch_.y, 0, limits::maxSize);
    }

    void check(const Cylinder& s) {
        radii(s.radius, s.topRadius);
        height(s.height);
    }

    void check(const Cone& s) {
        width("radius", s.radius);
        height(s.height);
    }

    void check(const Prism& s) {
        within("sides", s.sides, 3, limits::prismSides);
        width("radius", s.radius);
        height(s.height);
        cost_ = 2 * static_cast<std::size_t>(s.sides);
    }

    void check(const Hull& s) {
        vertices(s.vertices, limits::hullVertices);
        cost_ = s.vertices.size();
    }

    void check(const Mesh& s) {
        vertices(s.vertices, limits::meshTriangles);
        faces(s);
        within("tolerance", s.tolerance, 1e-3f, 1);
        atMost("pieces", s.pieces.size(), limits::parts);
        std::size_t pieceVertices = 0;
        for (const Hull& piece : s.pieces) {
            points("pieces", piece.vertices, limits::hullVertices);
            magnitude("pieces", piece.offset, limits::maxSize);
            pieceVertices += piece.vertices.size();
        }
        cost_ = std::max({cost_, s.vertices.size(), pieceVertices});
    }

    void check(const HeightField& s) { grid(s); }

    void check(const Terrain& s) {
        grid(s);
        if (failed()) return;
        const std::size_t cells = std::size_t{s.columns - 1} * (s.rows - 1);
        atMost("materials", s.materials.size(), limits::parts);
        for (const Material& one : s.materials) material(one);
        if (!s.cellMaterials.empty()) exactly("cellMaterials", s.cellMaterials.size(), cells, "one for each cell");
        indices("cellMaterials", s.cellMaterials, s.materials.size(), " materials");
        atMost("holes", s.holes.size(), cells);
        indices("holes", s.holes, cells, " cells");
    }

private:
    void grid(const auto& s) {
        within("columns", s.columns, 2, limits::meshTriangles).within("rows", s.rows, 2, limits::meshTriangles);
        if (failed()) return;
        const std::uint64_t triangles = 2 * std::uint64_t{s.columns - 1} * (s.rows - 1);
        atMost("heights", triangles, limits::meshTriangles, " triangles");
        exactly("heights", s.heights.size(), std::uint64_t{s.columns} * s.rows, "columns times rows");
        width("spacing", s.spacing);
        within("spacing", s.spacing * max(stretch_.x * (s.columns - 1), stretch_.z * (s.rows - 1)), 0,
               2 * limits::maxSize);
        for (const float value : s.heights) within("heights", value * stretch_.y, -limits::maxSize, limits::maxSize);
        cost_ = static_cast<std::size_t>(triangles);
    }

    void size(std::string_view field, float value, double leastStretch, double mostStretch) {
        for (const double stretch : {leastStretch, mostStretch})
            within(field, value * stretch, limits::minSize * (1 - 1e-6), limits::maxSize * (1 + 1e-7));
    }
    void width(std::string_view field, float value) {
        size(field, value, min(stretch_.x, stretch_.z), max(stretch_.x, stretch_.z));
    }
    void height(float value) { size("height", value, stretch_.y, stretch_.y); }

    /// One of the two may be 0.
    void radii(float radius, std::optional<float> topRadius) {
        if (radius != 0 || topRadius.value_or(0) == 0) width("radius", radius);
        if (topRadius && *topRadius != 0) width("topRadius", *topRadius);
    }

    void atMost(std::string_view field, std::uint64_t count, std::uint64_t most, const char* unit = "") {
        if (count <= most) return;
        require(false, field, "expected at most " + std::to_string(most) + unit + ", found " + std::to_string(count),
                ErrorCode::LimitExceeded);
    }

    void exactly(std::string_view field, std::uint64_t count, std::uint64_t wanted, const char* why) {
        if (count == wanted) return;
        require(false, field, "expected " + std::to_string(wanted) + " (" + why + "), found " + std::to_string(count));
    }

    void indices(std::string_view field, std::span<const Index> values, std::size_t count, const char* what) {
        const auto bad = std::ranges::find_if(values, [&](Index value) { return value >= count; });
        if (bad == values.end()) return;
        require(
            false, std::string(field) + "[" + std::to_string(bad - values.begin()) + "]",
            "found " + std::to_string(*bad) + ", but there are " + std::to_string(count) + what + ", numbered from 0");
    }

    Extent points(std::string_view field, std::span<const Vec3> values, std::size_t most) {
        atMost(field, values.size(), most);
        require(values.size() >= 3, field, "expected at least 3 points, found " + std::to_string(values.size()));
        Extent extent;
        for (std::size_t i = 0; i < values.size() && !failed(); ++i) {
            const Vec3d point = scaled(toDouble(values[i]), stretch_), far = abs(point);
            extent.add(point);
            if (far.x <= limits::maxSize && far.y <= limits::maxSize && far.z <= limits::maxSize) continue;
            for (const double value : {point.x, point.y, point.z})
                within(std::string(field) + "[" + std::to_string(i) + "]", value, -limits::maxSize, limits::maxSize);
        }
        return extent;
    }

    void vertices(std::span<const Vec3> values, std::size_t most) {
        if (points("vertices", values, most).diagonal() < limits::minSize)
            require(false, "vertices", "expected points at least " + spell(limits::minSize) + " m apart");
    }

    void faces(const Mesh& s) {
        require(!s.indices.empty(), "indices", "expected at least one face; a Hull needs none");
        std::uint64_t corners = 0;
        for (const Index size : s.faceSizes) {
            within("faceSizes", size, 3, mostPolygonCorners);
            corners += size;
        }
        if (!s.faceSizes.empty())
            exactly("indices", s.indices.size(), corners, "the sum of faceSizes");
        else if (s.indices.size() % 3 != 0)
            require(false, "indices", "expected 3 for each triangle, found " + std::to_string(s.indices.size()));
        if (failed()) return;

        const std::size_t faceCount = s.faceSizes.empty() ? s.indices.size() / 3 : s.faceSizes.size();
        cost_ = s.indices.size() - 2 * faceCount;
        atMost("indices", cost_, limits::meshTriangles, " triangles");
        indices("indices", s.indices, s.vertices.size(), " vertices");
        if (!s.faceMaterials.empty() || s.materials.size() > 1)
            exactly("faceMaterials", s.faceMaterials.size(), faceCount, "one for each face");
        indices("faceMaterials", s.faceMaterials, s.materials.size(), " materials");
        for (const Material& value : s.materials) material(value);
    }

    Vec3d stretch_;
    std::size_t cost_ = 0;
};

void checkScale(Checks& checks, Vec3 scale) {
    checks.magnitude("scale", scale, 1e12)
        .require(minComponent(abs(scale)) >= 1e-12f, "scale", "expected no component to be 0");
}

Result<> named(const PlacedShape& place, const Checks& checks) {
    if (!checks.failed()) return {};
    return place.error(std::string(".") + checks.error().message(), checks.error().code());
}

/// Counts down the parts that are still allowed, and gives up as soon as a limit is passed.
Result<> checkNesting(const Shape& shape, int depth, std::size_t& partsLeft) {
    const auto* compound = std::get_if<Compound>(&shape.kind());
    if (compound == nullptr) return {};
    if (depth == limits::compoundDepth)
        return Error(ErrorCode::LimitExceeded,
                     "shape.parts: expected compounds nested at most " + spell(depth) + " deep");
    if (compound->parts.size() > partsLeft)
        return Error(ErrorCode::LimitExceeded,
                     "shape.parts: expected at most " + spell(limits::parts) + " parts, nested ones included");
    partsLeft -= compound->parts.size();
    for (const Part& part : compound->parts)
        if (Result<> nested = checkNesting(part.shape, depth + 1, partsLeft); !nested) return nested;
    return {};
}

class Unfolder {
public:
    std::vector<PlacedShape> shapes;

    Result<> add(const Shape& shape, PlacedShape place) {
        place.kind = &shape.kind();
        return std::visit([&](const auto& kind) { return this->addKind(kind, place); }, shape.kind());
    }

private:
    static void applyOffset(Vec3 offset, PlacedShape& place, Checks& checks) {
        place.map.shift = place.map(toDouble(offset));
        checks.magnitude("offset", offset, 1e18);
        if (!checks.failed()) checks.magnitude("offset", toFloat(place.map.shift), limits::maxSize);
    }

    Result<> addKind(std::monostate /*nothing*/, PlacedShape& place) {
        shapes.push_back(std::move(place));
        return {};
    }

    template <class Kind>
    Result<> addKind(const Kind& kind, PlacedShape& place) {
        ShapeChecks checks(place.map);
        applyOffset(kind.offset, place, checks);
        checks.check(kind);
        if (checks.failed()) return named(place, checks);
        cost_ += checks.cost();
        if (cost_ > limits::meshTriangles)
            return Error(ErrorCode::LimitExceeded, "shape.parts: expected at most " +
                                                       std::to_string(limits::meshTriangles) +
                                                       " triangles and hull vertices in all parts together");
        shapes.push_back(std::move(place));
        return {};
    }

    Result<> addKind(const Compound& compound, PlacedShape& place) {
        Checks checks;
        applyOffset(compound.offset, place, checks);
        if (checks.failed()) return named(place, checks);
        for (std::size_t i = 0; i < compound.parts.size(); ++i) {
            PlacedShape inner = place;
            inner.name += ".parts[" + std::to_string(i) + "]";
            if (Result<> added = addPart(compound.parts[i], std::move(inner)); !added) return added;
        }
        return {};
    }

    Result<> addPart(const Part& part, PlacedShape place) {
        Checks checks;
        checks.magnitude("position", part.position, limits::maxSize).rotation("rotation", part.rotation);
        checkScale(checks, part.scale);
        if (part.material) checks.material(*part.material);
        if (checks.failed()) return named(place, checks);

        const Quat& q = part.rotation;
        const Mat3d turn = toMatrix(normalized(Quaternion<double>{q.x, q.y, q.z, q.w}));
        place.map = place.map * Affine{turn * diagonal(toDouble(part.scale)), toDouble(part.position)};
        const Vec3d stretch = place.map.stretch();
        const bool sound = minComponent(stretch) >= 1e-13 && maxComponent(stretch) <= 1e13 &&
                           abs(place.map.determinant()) >= 1e-9 * stretch.x * stretch.y * stretch.z;
        if (!sound)
            return place.error(".scale: with the scales around it, it is too extreme", ErrorCode::LimitExceeded);

        if (part.material) place.traits.material = part.material;
        if (part.filter) place.traits.filter = part.filter;
        place.traits.sensor = place.traits.sensor || part.sensor || part.dry;
        place.traits.dry = place.traits.dry || part.dry;
        place.name += ".shape";
        return add(part.shape, std::move(place));
    }

    std::size_t cost_ = 0;
};

}  // namespace

Result<std::vector<PlacedShape>> unfold(const Shape& shape, Vec3 stretch) {
    Checks checks;
    checkScale(checks, stretch);
    if (checks.failed()) return checks.error();
    std::size_t partsLeft = limits::parts;
    if (const Result<> nesting = checkNesting(shape, 0, partsLeft); !nesting) return nesting.error();

    Unfolder unfolder;
    const PlacedShape whole{nullptr, {diagonal(toDouble(stretch)), {}}, {}, "shape"};
    if (const Result<> added = unfolder.add(shape, whole); !added) return added.error();
    return std::move(unfolder.shapes);
}

}  // namespace hazumi
