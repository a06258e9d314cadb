#include "collision/leaves/ceiling.hpp"

#include "collision/convex/fixed_list.hpp"
#include "collision/leaves/leaf_search.hpp"

namespace hazumi {

Ceiling::Ceiling(const RelativeMotion& motion, const TriangleMesh& mesh) : motion_(motion) {
    const SweptBox path = follow(motion, motion.mover.geometry->bounds, false);
    const Aabb box = swept({path.center - path.halfSize, path.center + path.halfSize}, path.shift);
    const Vec3x4 from = inEveryLane(box.low), to = inEveryLane(box.high);
    FixedList<Index, 64> near;  // where there are more, the ground is seldom flat enough to be worth finding them all
    const auto overlaps = [&](const Vec3x4& low, const Vec3x4& high) {
        return near.full() ? 0 : laneBits(maxComponent(max(low - to, from - high)) <= Float4(0.0f));
    };
    mesh.tree.forEachPassing(overlaps, [&](Index triangle) { near.add(triangle); });
    if (near.full()) return;

    Vec3 sum;
    for (const Index index : near) {
        const MeshTriangle& triangle = mesh.triangles[index];
        sum += dot(triangle.normal, path.center - triangle.points[0]) < 0 ? -triangle.normal : triangle.normal;
    }
    const Vec3 up = normalized(sum);
    float top = -infinity;  // from the middle of the box, in the unscaled mesh
    for (const Index index : near)
        for (const Vec3& corner : mesh.triangles[index].points) top = max(top, dot(up, corner - path.center));

    const Collider& ground = motion.viewer;
    const Vec3 middle = path.center * ground.scale - ground.center;
    const float rounding = 1e-6f * maxComponent(abs(middle));
    for (int end = 0; end < 2; ++end) {
        const MatrixTransform& pose = end == 0 ? motion.atStart : motion.atEnd;
        down_[end] = unrotate(pose, -up);
        heights_[end] = dot(up, pose.position - middle) - top * ground.scale - rounding;
    }
}

bool Ceiling::clears(const PlacedLeaf& leaf) const {
    const float needed = searchDistance(motion_.interval) + motion_.strayOf(leaf.center(), leaf.shape.outerRadius);
    const auto gapAt = [&](int end) {
        const Vec3 own = intoFrame(leaf.frame, down_[end]);
        return heights_[end] - dot(down_[end], leaf.frame.position) - extent(leaf.shape, own);
    };
    return gapAt(0) > needed && gapAt(1) > needed;
}

}  // namespace hazumi
