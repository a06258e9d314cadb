#include "fracture/debris_faces.hpp"

#include <algorithm>

#include "fracture/convex_parts.hpp"

namespace hazumi::fracture {
namespace {

/// The body that a piece came from, in the piece's axes.
class Original {
public:
    Original(const Geometry& solid, double scale, const Vec3d& offset)
        : solid_(solid), scale_(scale), offset_(offset), hulls_(solid.pieces.size()) {}

    // A face is fresh if there was solid just outside all of it.
    bool covers(std::span<const Vec3d> corners, const Vec3d& normal) {
        Vec3d middle;
        for (const Vec3d& corner : corners) middle += corner / static_cast<double>(corners.size());
        const Vec3d lift = normal * (1e-4 * solid_.outerRadius * scale_);  // well above the rounding of hulls
        return contains(middle + lift) && std::ranges::all_of(corners, [&](const Vec3d& corner) {
                   return contains((middle + corner) * 0.5 + lift);
               });
    }

private:
    bool contains(const Vec3d& point) {
        const Vec3d local = (point + offset_) / scale_;
        bool inside = false;
        const auto test = [&](Index piece) {
            if (inside || solid_.parts[solid_.pieces[piece].part].sensor) return;
            if (!hulls_[piece]) hulls_[piece] = hullOf(solid_.pieces[piece]);
            inside = heightOver(*hulls_[piece], local) <= 0;
        };
        if (solid_.pieces.size() == 1) test(0);
        solid_.tree.forEachOverlap({toFloat(local), toFloat(local)}, test);
        return inside;
    }

    const Geometry& solid_;
    double scale_;
    Vec3d offset_;
    std::vector<std::shared_ptr<const ConvexHull>> hulls_;  // those that were needed so far
};

}  // namespace

std::vector<DebrisFace> facesOfDebris(const State& state, Index body) {
    const Brittle& record = state.breakables[body];
    const Family& family = state.breakables.families[state.breakables.placeOfFamily(record.origin)];
    Original original(state.geometries[family.solid], family.scale, toDouble(record.offset));
    std::vector<DebrisFace> faces;
    std::uint32_t number = 0;
    for (const Piece& piece : state.geometryOf(body).pieces) {
        if (piece.mesh || piece.kind == PieceKind::Plane) continue;  // the game has given it another shape
        const std::shared_ptr<const ConvexHull> hull = hullOf(piece);
        for (const HullFace& face : hull->faces) {
            const std::vector<Vec3d> corners = cornersOf(*hull, face);
            faces.push_back({{}, face.normal, number, original.covers(corners, toDouble(face.normal))});
            for (const Vec3d& corner : corners) faces.back().corners.push_back(toFloat(corner));
        }
        ++number;
    }
    return faces;
}

}  // namespace hazumi::fracture
