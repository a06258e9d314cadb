#include "import/gltf/node_physics.hpp"

#include <algorithm>

#include "import/gltf/definitions.hpp"
#include "import/gltf/extensions.hpp"

namespace hazumi::import {
namespace {

Json physicsOf(Json holder) { return holder.find("extensions").find(physicsExtension); }

Volume readCollider(Json json, Index node, const FilePhysics& physics) {
    Property keys(json);
    // The specification's first example has the shape right in the collider.
    const Json shape = keys.take("shape");
    const Json geometry = shape ? Json() : keys.require("geometry", R"(such as {"shape": 0})");
    const Index material = indexInto(keys.take("physicsMaterial"), physics.materials.size(), "physicsMaterials");
    return {.geometry = geometry ? physics.colliders.readGeometry(geometry, node)
                                 : physics.colliders.readShapeIndex(shape, node),
            .filter = physics.filters.indexOf(keys.take("collisionFilter")),
            .material = material == none ? plainMaterial : physics.materials[material]};
}

void readTrigger(Json json, Index node, const NodeTree& tree, FilePhysics& physics) {
    Property keys(json);
    keys.exclude("nodes", "geometry");
    keys.exclude("nodes", "collisionFilter");
    const Json members = keys.take("nodes");
    if (const Json geometry = keys.take("geometry")) {
        physics.nodes[node].trigger = {.geometry = physics.colliders.readGeometry(geometry, node),
                                       .filter = physics.filters.indexOf(keys.take("collisionFilter"))};
    } else if (members.size() == 0) {
        json.fail(R"(a trigger needs "geometry", or a list of "nodes")");
    }
    for (const Json entry : elementsOf(members)) {
        const Index member = tree.indexOf(entry);
        if (member == none) return;
        const Json inner = physicsOf(tree[member].json).find("trigger");
        if (!inner) entry.fail("that node has no trigger");
        if (inner.find("nodes")) entry.warn("compound triggers should not nest, and these are read as one");
        if (!tree.isBelow(member, node)) entry.fail("that node is no descendant of this one");
        if (physics.nodes[member].triggerGroup == node) entry.fail("the node is listed twice");
        physics.nodes[member].triggerGroup = node;
    }
}

NodeJoint readNodeJoint(Json json, const NodeTree& tree, const FilePhysics& physics) {
    Property keys(json);
    const Json connected = keys.require("connectedNode", "it is the index of the node at the joint's other end");
    const Json joint = keys.require("joint", "it is an index into physicsJoints");
    return {.json = json,
            .connectedNode = tree.indexOf(connected),
            .joint = indexInto(joint, physics.joints.size(), "physicsJoints"),
            .enableCollision = valueOr(keys.take("enableCollision"), false)};
}

/// The extension writes 0 for a mass or a moment that nothing can move.
float zeroAsInfinity(float value) { return value == 0 ? infinity : value; }

}  // namespace

FilePhysics::FilePhysics(GltfFile& file)
    : colliders(file), filters(physicsOf(file.root).find("collisionFilters")), nodes(file.nodes.count()) {
    Property root(physicsOf(file.root));
    root.take("collisionFilters");
    for (const Json json : definitionsOf(root.take("physicsMaterials"))) materials.push_back(readMaterial(json));
    for (const Json json : definitionsOf(root.take("physicsJoints"))) joints.push_back(readJoint(json));

    for (Index node = 0; node < file.nodes.count(); ++node) {
        const Json own = physicsOf(file.nodes[node].json);
        Property keys(own);
        nodes[node].isCompound = own.isObject() && own.size() == 0;
        nodes[node].motion = keys.take("motion");
        if (nodes[node].motion && !file.nodes[node].inScene) readMotion(nodes[node].motion, file.nodes[node]);
        if (const Json json = keys.take("collider")) nodes[node].collider = readCollider(json, node, *this);
        if (const Json json = keys.take("trigger")) readTrigger(json, node, file.nodes, *this);
        if (const Json json = keys.take("joint")) nodes[node].joint = readNodeJoint(json, file.nodes, *this);
    }
    for (const Index node : file.nodes.depthFirst()) {
        Index& group = nodes[node].triggerGroup;
        if (group != none && nodes[group].triggerGroup != none) group = nodes[group].triggerGroup;
    }
}

BodyDef readMotion(Json json, const Node& node) {
    constexpr Rule mass{0, limits::maxMass, "a mass is in kilograms, and 0 is infinite"};
    Property keys(json);
    BodyDef body;
    if (valueOr(keys.take("isKinematic"), false)) body.motion = Motion::Kinematic;
    if (keys.get("mass", body.mass, mass)) body.mass = zeroAsInfinity(*body.mass);
    keys.get("gravityFactor", body.gravityScale, {-1e6, 1e6});
    if (body.mass == infinity) body.gravityScale = 0;

    if (Vec3d center; keys.get("centerOfMass", center, {-limits::maxSize, limits::maxSize}))
        body.centerOfMass = toFloat(unrotate(node.rotation, node.world.linear * center));
    const Quatd principalAxes = rotationOf(keys.take("inertiaOrientation"), 0.01);
    if (Vec3 moments; keys.get("inertiaDiagonal", moments, rules::notNegative)) {
        body.inertia = {zeroAsInfinity(moments.x), zeroAsInfinity(moments.y), zeroAsInfinity(moments.z)};
        body.inertiaRotation = narrowed(mirrored(principalAxes, node.signs));
    }

    // Velocities are given in the node's own axes, and are turned but not scaled.
    const auto inWorld = [&](const char* key) {
        return toFloat(rotate(node.rotation, valueOr(keys.take(key), Vec3d{}, rules::speed)));
    };
    body.velocity = inWorld("linearVelocity");
    body.angularVelocity = inWorld("angularVelocity");

    // An infinite mass would make the computed moments infinite too. Pinned in place instead, the body can still spin.
    if (body.mass == infinity && !body.inertia && body.velocity == Vec3{}) {
        body.mass.reset();
        body.locks = {.position = {true, true, true}};
    }
    return body;
}

bool declaresPhysics(const GltfFile& file) {
    const std::vector<Json> names = extensionNames(file.root);
    const auto firstOf = [&](std::initializer_list<std::string_view> wanted) {
        const auto found = std::ranges::find_first_of(names, wanted, {}, &Json::string);
        return found == names.end() ? Json() : *found;
    };
    const Json draft =
        firstOf({"KHR_collision_shapes", "KHR_rigid_bodies", "MSFT_rigid_bodies", "MSFT_collision_primitives"});
    const Json other = firstOf({"OMI_physics_body", "OMI_physics_shape", "OMI_collider"});
    const char* hint = "export the file again with KHR_physics_rigid_bodies and KHR_implicit_shapes";
    if (draft) draft.fail(format::quoted(draft.string()) + " is an older draft, which cannot be read", hint);
    if (other && !firstOf({physicsExtension}))
        other.fail(format::quoted(other.string()) + " is another physics format, which cannot be read", hint);
    return static_cast<bool>(firstOf({physicsExtension, shapesExtension}));
}

}  // namespace hazumi::import
