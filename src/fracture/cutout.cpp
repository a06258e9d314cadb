#include "fracture/cutout.hpp"

namespace hazumi::fracture {
namespace {

Part partLike(const PartTraits& traits, Shape shape) {
    return {.shape = std::move(shape), .material = traits.material, .filter = traits.filter};
}

Shape roundShapeOf(const Piece& piece, float scale) {
    const float radius = piece.radius * scale, height = 2 * piece.halfHeight * scale, top = piece.topRadius * scale;
    if (piece.kind == PieceKind::Sphere) return Sphere{radius};
    if (piece.kind == PieceKind::Capsule) return Capsule{radius, height, top};
    return Cylinder{radius, height, top};
}

}  // namespace

Hull PartMaker::hullAround(std::span<const Vec3d> corners) const {
    Hull hull;
    hull.vertices.reserve(corners.size());
    for (const Vec3d& corner : corners) hull.vertices.push_back(place(corner));
    return hull;
}

Part PartMaker::fromCorners(const Piece& piece, std::span<const Vec3d> corners) const {
    return partLike(solid.parts[piece.part], hullAround(corners));
}

Part PartMaker::fromSkin(const Skin& skin, std::vector<Hull> hulls) const {
    Mesh mesh{.vertices = hullAround(skin.points).vertices, .pieces = std::move(hulls)};
    for (const Triangle& triangle : skin.triangles)
        for (const Index corner : triangle) mesh.indices.push_back(corner);
    return partLike(solid.parts[skin.part], std::move(mesh));
}

Part PartMaker::whole(const Piece& piece) const {
    if (piece.hull && !piece.hull->isBox) return fromCorners(piece, mapped(hullOf(piece)->vertices));
    const auto factor = static_cast<float>(scale);
    Part part = partLike(solid.parts[piece.part],
                         piece.hull ? Box{piece.hull->box.halfSize * (2 * factor)} : roundShapeOf(piece, factor));
    part.position = place(toDouble(piece.hull ? piece.hull->box.center : piece.pose.position));
    part.rotation = piece.hull ? toRotation(piece.hull->box.axes) : piece.pose.rotation;
    return part;
}

Shape shapeOf(std::vector<Part> parts) {
    if (parts.size() == 1 && parts[0] == Part{.shape = parts[0].shape}) return parts[0].shape;
    return Compound{std::move(parts)};
}

}  // namespace hazumi::fracture
