#include "collision/leaves/flat_regions.hpp"

#include <algorithm>

#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

/// The worst kind of edge that a piece can reach on a triangle, from the side that it is on.
enum class Border : std::uint8_t { None, Hollow, Sharp };

Border borderOf(const TriangleMesh& mesh, const NearTriangle& near) {
    const EdgeKind hollow = near.height < 0 ? EdgeKind::Convex : EdgeKind::Concave;
    Border worst = Border::None;
    for (std::size_t k = 0; k < 3; ++k) {
        const EdgeKind kind = mesh.triangles[near.index].edges[k];
        if ((near.edgesInReach >> k & 1) == 0 || kind == EdgeKind::Flat) continue;
        if (kind != hollow) return Border::Sharp;
        worst = Border::Hollow;
    }
    return worst;
}

/// The shortest turn from the y axis to a unit vector.
Quat turnUpTo(const Vec3& direction) {
    if (direction.y >= 0) return normalized(Quat{direction.z, 0, -direction.x, 1 + direction.y});
    return turnUpTo(-direction) * Quat{1, 0, 0, 0};  // by way of a half turn, where that formula would divide by 0
}

}  // namespace

FlatRegion::FlatRegion(const TriangleSearch& search, const NearTriangle& first)
    : search_(&search),
      first_(first.index),
      normal_(search.mesh().triangles[first.index].normal),
      height_(first.height),
      tolerance_(0.2f * toleranceFor(search.sweep().b.shape.outerRadius, search.sweep().b.shape.halfThickness)) {}

bool FlatRegion::isBeside(const NearTriangle& near) const {
    const Vec3& normal = search_->mesh().triangles[near.index].normal;
    return lengthSquared(normal - normal_) < square(sameNormal) &&
           abs(near.height - height_) < tolerance_ + sameNormal * search_->sweep().b.shape.outerRadius;
}

bool FlatRegion::holds(const NearTriangle& near) const {
    const TriangleMesh& mesh = search_->mesh();
    return abs(near.height - height_) <= tolerance_ &&
           lengthSquared(mesh.triangles[near.index].normal - normal_) <= square(0.1f * sameNormal) &&
           mesh.materialOf(near.index) == mesh.materialOf(first_);
}

PlacedLeaf FlatRegion::asLeaf() const {
    const ShapeSweep& sweep = search_->sweep();
    const Vec3 foot = transform(sweep.atStart, centroidOf(sweep.b.shape)) - normal_ * height_;
    return {sweep.a.collider,
            {.kind = ConvexKind::Plane, .center = {}, .outerRadius = infinity},
            {sweep.a.frame.position + foot, turnUpTo(height_ < 0 ? -normal_ : normal_)},
            {sweep.a.leaf.piece, first_},
            sweep.a.second};
}

Index FlatRegion::triangleUnder(std::span<const NearTriangle> near, const PlacedLeaf& plane, const SweepResult& result,
                                const ContactPatch& patch) const {
    // The deepest point will do, unless it is under the plane. Then take where the way to it from the centre goes in.
    const ShapeSweep& sweep = search_->sweep();
    const Vec3 center = transform(result.pair.bInA, centroidOf(sweep.b.shape));
    Vec3 point = std::ranges::min(patch.points, {}, &PatchPoint::separation).position;
    if (point.y < 0) point += (center - point) * min(-point.y * inverseOrZero(center.y - point.y), 1.0f);

    // The plane's frame slides along under the piece, so the piece's own position says where that is.
    const Vec3 position = result.time == sweep.interval.start ? sweep.atStart.position
                                                              : relativePoseAt(sweep.a, sweep.b, result.time).position;
    const Vec3 inMesh = search_->inMesh(position + rotate(plane.frame.rotation, point - result.pair.bInA.position));
    const float slack = tolerance_ / sweep.a.collider.scale;
    for (const NearTriangle& candidate : near) {
        const std::array<Vec3, 3>& corners = search_->mesh().triangles[candidate.index].points;
        const auto isInside = [&](const Vec3& tail, const Vec3& head) {
            const float depth = dot(cross(normal_, head - tail), inMesh - tail);
            return depth >= 0 || square(depth) <= square(slack) * lengthSquared(head - tail);
        };
        if (isInside(corners[0], corners[1]) && isInside(corners[1], corners[2]) && isInside(corners[2], corners[0]) &&
            holds(candidate))
            return candidate.index;
    }
    return none;
}

void findFlatRegions(const TriangleSearch& search, std::span<const NearTriangle> near, FlatRegions& regions) {
    // Past a hollow edge, as at the foot of a wall, a plane runs on under the surface, where it is harmless. Only a
    // sharp edge could bring the surface back down to it.
    const TriangleMesh& mesh = search.mesh();
    const auto isSharp = [&](const NearTriangle& one) { return borderOf(mesh, one) == Border::Sharp; };
    const Border allowed = std::ranges::any_of(near, isSharp) ? Border::None : Border::Hollow;

    for (const NearTriangle& one : near) {
        const auto isBeside = [&](const FlatRegion& region) { return region.isBeside(one); };
        if (regions.full()) break;
        if (std::ranges::none_of(regions, isBeside) && borderOf(mesh, one) <= allowed) regions.add({search, one});
    }
    for (int i = regions.count() - 1; i >= 0; --i) {
        const auto spoils = [&](const NearTriangle& one) {
            return regions[i].isBeside(one) && (!regions[i].holds(one) || borderOf(mesh, one) > allowed);
        };
        if (std::ranges::any_of(near, spoils)) regions.swapRemove(i);
    }
}

}  // namespace hazumi
