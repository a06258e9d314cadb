// A support feature: the face, edge or vertex that a shape turns toward another. One pair of closest points cannot hold
// a box level, so contact points are taken from the whole area in which two such features overlap (see clipping.hpp).
#pragma once

#include "collision/convex/contact_patch.hpp"

namespace hazumi {

/// One corner, two, or a convex polygon that runs counter-clockwise about `normal`.
class SupportFeature {
public:
    static constexpr int maxCorners = 32;

    Vec3 normal;       // out of the shape; zero unless it is a face
    float radius = 0;  // m; as in ContactPatch

    SupportFeature() {}  // NOLINT(*-use-equals-default, *-member-init): the corners are written as they are added

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] bool isFace() const { return count_ > 2; }

    /// `index` may be count(), which is the first corner again.
    [[nodiscard]] Vec3 corner(int index) const { return {x_[index], y_[index], z_[index]}; }
    [[nodiscard]] Vec3x4 fourCorners(int first) const {
        return {Float4::load(x_ + first), Float4::load(y_ + first), Float4::load(z_ + first)};
    }

    void add(const Vec3& point) {
        x_[count_] = point.x;
        y_[count_] = point.y;
        z_[count_++] = point.z;
    }

    /// Call after the last corner. It repeats the first, so that the last edge has a head in every lane.
    void close() {
        Float4(x_[0]).store(x_ + count_);
        Float4(y_[0]).store(y_ + count_);
        Float4(z_[0]).store(z_ + count_);
    }

private:
    int count_ = 0;
    float x_[maxCorners + 4], y_[maxCorners + 4], z_[maxCorners + 4];
};

/// A face of a hull. One of too many corners is thinned out evenly.
SupportFeature faceOf(const Convex& shape, const HullFace& face);

/// The same, carried into another frame. Thinning keeps the corner `firstCorner`.
SupportFeature faceOf(const Convex& shape, const HullFace& face, const MatrixTransform& pose, Index firstCorner = 0);

/// The support feature that holds the shape's farthest point along the unit `direction`. Both are in the frame that the
/// shape is placed in. Not for planes.
SupportFeature supportFeature(const Convex& shape, const MatrixTransform& pose, const Vec3& direction);

/// Likewise, in the shape's own frame.
SupportFeature supportFeature(const Convex& shape, const Vec3& direction);

struct Segment {
    Vec3 tail, head;
};

/// Of the edges at the support feature's farthest corner along `direction`, the one that lies most nearly across it.
Segment edgeToward(const SupportFeature& feature, const Vec3& direction);

}  // namespace hazumi
