// What KHR_physics_rigid_bodies says about each node, checked but not yet put together.
#pragma once

#include <optional>
#include <vector>

#include "import/gltf/colliders.hpp"
#include "import/gltf/filters.hpp"

namespace hazumi::import {

/// A collider or a trigger.
struct Volume {
    Geometry geometry{};
    Index filter = none;
    Material material{};
};

struct NodeJoint {
    Json json{};
    Index connectedNode = none;
    Index joint = none;
    bool enableCollision = false;
};

struct NodePhysics {
    bool isCompound = false;  // has an empty extension, as Blender gives the parent of a fixed compound's colliders
    Json motion{};
    std::optional<Volume> collider{}, trigger{};
    Index triggerGroup = none;  // the outermost node whose compound trigger this one's belongs to
    std::optional<NodeJoint> joint{};
};

struct FilePhysics {
    /// Reads every node, also those outside the scene.
    explicit FilePhysics(GltfFile& file);

    Colliders colliders;
    Filters filters;
    std::vector<Material> materials;
    std::vector<JointDef> joints;
    std::vector<NodePhysics> nodes;
};

/// A body without a shape. Its centre of mass is scaled already.
BodyDef readMotion(Json json, const Node& node);

/// Whether the file has physics at all. One that has it in a form that cannot be read is refused.
bool declaresPhysics(const GltfFile& file);

}  // namespace hazumi::import
