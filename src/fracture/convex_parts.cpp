#include "fracture/convex_parts.hpp"

#include "shapes/polyhedron.hpp"
#include "shapes/round.hpp"

namespace hazumi::fracture {
namespace {

Index countLeaves(const Shape& shape) {
    const auto* compound = std::get_if<Compound>(&shape.kind());
    if (compound == nullptr) return 1;
    Index count = 0;
    for (const Part& part : compound->parts) count += countLeaves(part.shape);
    return count;
}

// Corners on a round surface enclose a few percent too little. So they are moved out: a cylinder's only sideways, which
// keeps its ends where they are.
Vec3d swellingFor(double volumeRatio, bool flatEnds) {
    if (flatEnds) return {sqrt(volumeRatio), 1, sqrt(volumeRatio)};
    double root = 1;
    for (int i = 0; i < 4; ++i) root -= (root - volumeRatio / square(root)) / 3;  // Newton's method, for the cube root
    return splat(root);
}

std::shared_ptr<const ConvexHull> swollen(const ConvexHull& hull, double volumeRatio) {
    Polyhedron polyhedron{mapped(hull.vertices), {}};
    for (const HullFace& face : hull.faces) {
        const auto first = hull.corners.begin() + face.firstCorner;
        polyhedron.faces.push_back({{first, first + face.cornerCount}, toDouble(face.normal)});
    }
    const Mat3d stretch = diagonal(swellingFor(volumeRatio, false));
    const Affine map{stretch, toDouble(hull.center) - stretch * toDouble(hull.center)};
    return std::make_shared<const ConvexHull>(toConvexHull(transformed(std::move(polyhedron), map)));
}

}  // namespace

std::shared_ptr<const ConvexHull> hullOf(const Piece& piece) {
    if (piece.hull) return piece.volumeRatio == 1 ? piece.hull : swollen(*piece.hull, piece.volumeRatio);
    const bool flatEnds = piece.kind == PieceKind::Cylinder;
    const Round round{piece.radius, piece.kind == PieceKind::Sphere ? piece.radius : piece.topRadius,
                      2.0 * piece.halfHeight, flatEnds};
    // It is wrapped at a round aspect and then stretched, as a hair or a foil would be lost in the wrapping.
    const double radius = max(round.radius, round.topRadius);
    const Vec3d aspect{radius, flatEnds ? round.height : max(radius, round.height / 100), radius};
    std::vector<Vec3d> points;
    for (const RoundPoint& point : ringsOf(round, flatEnds ? 24 : 20, 5))
        points.push_back({point.position.x / aspect.x, point.position.y / aspect.y, point.position.z / aspect.z});
    const TriangleHull wrapped = quickhull(points, countOf(points)).value_or(TriangleHull{});
    const double volume = enclosedMoments(wrapped.points, wrapped.triangles).volume * aspect.x * aspect.y * aspect.z;

    const Mat3 turn = toMatrix(piece.pose.rotation);
    const Mat3d stretch = diagonal(scaled(aspect, swellingFor(momentsOf(round).volume / volume, flatEnds)));
    const Affine map{Mat3d{toDouble(turn.x), toDouble(turn.y), toDouble(turn.z)} * stretch,
                     toDouble(piece.pose.position)};
    return std::make_shared<const ConvexHull>(toConvexHull(transformed(mergeFaces(wrapped), map)));
}

std::vector<Index> blocksOfParts(const Shape& shape) {
    const auto* compound = std::get_if<Compound>(&shape.kind());
    if (compound == nullptr) return {0};
    std::vector<Index> blocks;
    for (Index i = 0; i < compound->parts.size(); ++i)
        blocks.resize(blocks.size() + countLeaves(compound->parts[i].shape), i);
    return blocks;
}

std::vector<ConvexPart> convexPartsOf(const Shape& shape, const Geometry& solid) {
    const std::vector<Index> blocks = blocksOfParts(shape);
    std::vector<ConvexPart> parts;
    parts.reserve(solid.pieces.size());
    for (const Piece& piece : solid.pieces) {
        if (solid.parts[piece.part].sensor) continue;
        ConvexPart& part = parts.emplace_back(ConvexPart{&piece, hullOf(piece), {}, blocks[piece.part]});
        for (const Vec3& vertex : part.hull->vertices) part.bounds = merged(part.bounds, vertex);
    }
    return parts;
}

std::vector<Vec3d> cornersOf(const ConvexHull& hull, const HullFace& face) {
    std::vector<Vec3d> corners;
    corners.reserve(face.cornerCount);
    for (const Index corner : std::span(hull.corners).subspan(face.firstCorner, face.cornerCount))
        corners.push_back(toDouble(hull.vertices[corner]));
    return corners;
}

double heightOver(const ConvexHull& hull, const Vec3d& point) {
    double height = -infinity;
    for (const HullFace& face : hull.faces) height = max(height, halfSpaceOf(face).heightOf(point));
    return height;
}

Chord chordThrough(const ConvexHull& hull, const Vec3d& from, const Vec3d& direction, double most, double margin) {
    Chord chord{0, most};
    for (const HullFace& face : hull.faces) {
        const double height = halfSpaceOf(face).heightOf(from) - margin, rise = dot(toDouble(face.normal), direction);
        if (rise < 0) chord.enter = max(chord.enter, -height / rise);
        if (rise > 0) chord.leave = min(chord.leave, -height / rise);
        if ((rise == 0 && height > 0) || chord.enter > chord.leave) return {1, 0};
    }
    return chord;
}

}  // namespace hazumi::fracture
