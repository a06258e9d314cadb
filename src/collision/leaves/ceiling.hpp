// Most parts of a chair are nowhere near the ground that it stands on. A plane over all the triangles near the whole
// compound shows that for each part at once, with no search of its own.
#pragma once

#include "collision/placed_leaf.hpp"

namespace hazumi {

class Ceiling {
public:
    /// The mesh is a piece of the motion's viewer, and the compound is its mover.
    Ceiling(const RelativeMotion& motion, const TriangleMesh& mesh);

    /// Whether a leaf of the compound stays over the search distance from the mesh.
    [[nodiscard]] bool clears(const PlacedLeaf& leaf) const;

private:
    const RelativeMotion& motion_;
    Vec3 down_[2];                               // in the mover's frame, at the start and at the end
    float heights_[2] = {-infinity, -infinity};  // m, of its origin over the plane
};

}  // namespace hazumi
