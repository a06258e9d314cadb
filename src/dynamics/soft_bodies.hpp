// The soft bodies of a world. What never changes of one is in its model (soft/model.hpp), which snapshots share.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/slots.hpp"
#include "hazumi/soft_body.hpp"
#include "math/aabb.hpp"

namespace hazumi {

namespace soft {
struct SoftModel;
struct EdgeBatch;
}  // namespace soft

/// A point with mass. The nodes of a rope or a cloth are its points, and a solid's points ride on a lattice of them.
struct SoftNode {
    Position position;      // m
    Vec3 velocity;          // m/s
    Vec3 moved;             // m, in the last step
    Vec3 drift;             // m, since its soft body was last seen to move
    Index buriedIn = none;  // a body that it lay in when they were tied, and so does not collide with
};

/// A node that is pinned or tied.
struct SoftHold {
    Index node = 0;
    BodyId body;      // null for a pin
    Position anchor;  // m; where a pin is after the next step, or else from the body's origin in its axes
};

struct SoftBody {
    std::shared_ptr<const soft::SoftModel> model;
    std::shared_ptr<const std::vector<soft::EdgeBatch>> tethers;  // follow from the holds; null when those have changed
    std::vector<SoftNode> nodes;
    /// What its material remembers: the tensions (N) and then the stretches (m) of a rope's links, the creep of a
    /// cloth's edges (m), the dents of a solid's tetrahedra, and last the settled elastic force on each node (N).
    std::vector<float> history;
    std::vector<std::uint8_t> torn;  // by link or triangle; empty if it cannot tear
    std::vector<SoftHold> holds;     // in order of node
    std::vector<SoftTouch> touches;  // in order of body
    std::vector<SoftEvent> met;      // what has begun and not yet ended, likewise
    std::optional<Vec3> wind;        // m/s
    float length = 0;                // m, of a rope at rest
    float nextLength = 0;            // m, after the next step
    float twist = 0;                 // rad, of a rod between its outermost holds
    Index substeps = 0;              // that its last step took
    Index demand = 0;                // substeps that its load asks for
    float stillTime = 0;             // s for which it has been nearly at rest
    bool asleep = false;
    Aabb box;  // around its nodes, in the world

    [[nodiscard]] bool isTiedTo(BodyId body) const {
        return std::ranges::find(holds, body, &SoftHold::body) != holds.end();
    }

    void wake() {
        asleep = false;
        stillTime = 0;
    }
};

struct SoftBodies {
    Memory memory;
    Slots<SoftBodyId> slots{memory};
    Array<SoftBody> records{memory};  // one that is not in use has no model
};

}  // namespace hazumi
