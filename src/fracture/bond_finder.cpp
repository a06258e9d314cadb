#include "fracture/bond_finder.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "collision/queries.hpp"
#include "shapes/polygon.hpp"

namespace hazumi::fracture {
namespace {

// A gap of this much, in the geometry's units, still counts as touching: a hundredth of the part's thickness.
double reachOf(const ConvexPart& part) { return 0.02 * part.hull->innerRadius; }

std::vector<HalfSpace> halfSpacesOf(const ConvexHull& hull) {
    std::vector<HalfSpace> planes;
    planes.reserve(hull.faces.size());
    for (const HullFace& face : hull.faces) planes.push_back(halfSpaceOf(face));
    return planes;
}

// Whether the face, lifted by `reach`, has no corner under one of the planes. Most have none, and this needs no
// clipping.
bool staysOutside(const ConvexHull& hull, const HullFace& face, std::span<const HalfSpace> planes, double reach) {
    const std::span corners = std::span(hull.corners).subspan(face.firstCorner, face.cornerCount);
    return std::ranges::any_of(planes, [&](const HalfSpace& plane) {
        const double least = -reach * (0.01 + dot(plane.normal, toDouble(face.normal)));
        return std::ranges::all_of(corners,
                                   [&](Index i) { return plane.heightOf(toDouble(hull.vertices[i])) > least; });
    });
}

class BondFinder {
public:
    BondFinder(const State& state, Index body)
        : state_(state),
          body_(body),
          scale_(state.bodies.forms[body].scale),
          origin_(state.bodies.originPose(body)),
          parts_(convexPartsOf(state.geometries.keyOf(state.breakables[body].solid).shape,
                               state.geometries[state.breakables[body].solid])) {
        std::vector<Aabb> boxes;
        boxes.reserve(parts_.size());
        for (const ConvexPart& part : parts_) boxes.push_back(padded(part.bounds, static_cast<float>(reachOf(part))));
        if (!boxes.empty()) tree_ = BoxTree(boxes);
    }

    std::vector<Bond> find() {
        for (Index b = 0; b < parts_.size(); ++b) {
            const std::vector<HalfSpace> planes = halfSpacesOf(*parts_[b].hull);
            for (const Index a : partsIn(parts_[b].bounds))
                if (parts_[a].block < parts_[b].block) addBond(parts_[a], planes, parts_[b].block);
        }
        if (!state_.bodies.isDynamic(body_)) {
            const std::size_t inner = bonds_.size();
            for (const Index other : levelAround()) anchorTo(other);
            if (bonds_.size() == inner) anchorAtBottom();
        }
        return std::move(bonds_);
    }

private:
    [[nodiscard]] std::vector<Index> partsIn(const Aabb& box) const {
        std::vector<Index> found;
        tree_.forEachOverlap(box, [&](Index part) { found.push_back(part); });
        shellSort(std::span(found), std::less<>());
        return found;
    }

    void addBond(const ConvexPart& part, const HullFace& face, std::span<const Vec3d> corners, Index other) {
        Bond& bond = bonds_.emplace_back(Bond{part.block, other, face.normal});
        for (const Vec3d& corner : corners) bond.corners.push_back(toFloat(corner * scale_));
    }

    // Each face is lifted a little, and what of it is then inside the other solid touches that. The largest is the
    // bond.
    void addBond(const ConvexPart& part, std::span<const HalfSpace> solid, Index other) {
        const double reach = reachOf(part);
        const HullFace* best = nullptr;
        std::vector<Vec3d> bestPatch;
        double bestArea = 0;
        for (const HullFace& face : part.hull->faces) {
            if (staysOutside(*part.hull, face, solid, reach)) continue;
            std::vector<Vec3d> patch = cornersOf(*part.hull, face);
            for (auto plane = solid.begin(); plane != solid.end() && patch.size() > 2; ++plane)
                patch = clipPolygon(patch,
                                    {plane->normal, plane->offset - reach * dot(plane->normal, toDouble(face.normal))},
                                    reach / 100);
            double area = 0;
            for (std::size_t k = 2; k < patch.size(); ++k)
                area += length(cross(patch[k - 1] - patch[0], patch[k] - patch[0])) / 2;
            // What is no wider than the lift is only an edge.
            if (area <= bestArea || area < 2 * reach * Extent(patch).diagonal()) continue;
            best = &face;
            bestPatch = std::move(patch);
            bestArea = area;
        }
        if (best != nullptr) addBond(part, *best, bestPatch, other);
    }

    // The fixed bodies near it that will last, by index.
    [[nodiscard]] std::vector<Index> levelAround() const {
        std::vector<Index> found;
        const Form& own = state_.bodies.forms[body_];
        state_.broadPhase.forEachOverlap(
            padded(state_.broadPhase.box(body_), 0.02f * own.outerRadius), [&](Index other) {
                const Form& form = state_.bodies.forms[other];
                if (form.motion == Motion::Fixed && form.solid && !state_.breakables.canBreak(other))
                    found.push_back(other);
            });
        shellSort(std::span(found), std::less<>());
        return found;
    }

    void anchorTo(Index other) {
        const Geometry& geometry = state_.geometryOf(other);
        const Pose pose = state_.bodies.originPose(other);
        const Mat3 turn = toMatrix(inverse(origin_.rotation) * pose.rotation);
        const Affine map{Mat3d{toDouble(turn.x), toDouble(turn.y), toDouble(turn.z)} *
                             diagonal(splat(state_.bodies.forms[other].scale / scale_)),
                         toDouble(unrotate(origin_.rotation, toFloat(pose.position - origin_.position))) / scale_};
        const auto carried = [&](const Vec3d& normal, const Vec3d& point) {
            return HalfSpace{map.normal(normal), dot(map.normal(normal), map(point))};
        };
        bool hasMesh = false;
        for (const Piece& piece : geometry.pieces) {
            hasMesh = hasMesh || piece.mesh;
            if (piece.mesh || geometry.parts[piece.part].sensor) continue;
            std::vector<HalfSpace> planes;
            Aabb box = tree_.bounds();
            if (piece.kind == PieceKind::Plane) {
                planes = {carried(toDouble(rotate(piece.pose.rotation, Vec3{0, 1, 0})), toDouble(piece.pose.position))};
            } else {
                const std::shared_ptr<const ConvexHull> hull = hullOf(piece);
                planes = halfSpacesOf(*hull);
                for (HalfSpace& plane : planes) plane = carried(plane.normal, plane.normal * plane.offset);
                const Extent extent(mapped(hull->vertices, map));
                box = {toFloat(extent.low), toFloat(extent.high)};
            }
            for (const Index part : partsIn(box)) addBond(parts_[part], planes, none);
        }
        if (hasMesh) anchorToMesh(other);
    }

    // Rough ground has no face to share. A face is bonded whole if its middle is at the ground, or a little under it.
    void anchorToMesh(Index other) {
        const Collider ground = state_.colliderFrom(other, origin_.position);
        for (const ConvexPart& part : parts_) {
            for (const HullFace& face : part.hull->faces) {
                const std::vector<Vec3d> corners = cornersOf(*part.hull, face);
                const Vec3 middle = rotate(origin_.rotation, toFloat(Extent(corners).center() * scale_));
                const Vec3 outward = rotate(origin_.rotation, face.normal);
                const auto depth = static_cast<float>(part.hull->innerRadius * scale_);
                const auto range = depth + static_cast<float>(reachOf(part) * scale_);
                if (castRay(ground, {}, middle - outward * depth, outward, range)) addBond(part, face, corners, none);
            }
        }
    }

    // A fixed structure that touches nothing is held by its lowest faces.
    void anchorAtBottom() {
        const Vec3d up = toDouble(unrotate(origin_.rotation, normalized(-state_.settings.gravity)));
        HalfSpace ground{up, infinity};
        for (const ConvexPart& part : parts_)
            for (const Vec3& vertex : part.hull->vertices)
                ground.offset = min(ground.offset, dot(up, toDouble(vertex)));
        for (const ConvexPart& part : parts_) addBond(part, {&ground, 1}, none);
    }

    const State& state_;
    Index body_;
    double scale_;
    Pose origin_;
    std::vector<ConvexPart> parts_;
    BoxTree tree_;
    std::vector<Bond> bonds_;
};

}  // namespace

std::vector<Bond> findBonds(const State& state, Index body) { return BondFinder(state, body).find(); }

}  // namespace hazumi::fracture
