#include "import/gltf/animations.hpp"

#include <charconv>

namespace hazumi::import {
namespace {

struct AnimatedProperty {
    Index node = none;
    std::string_view path{};  // within the node, or without one from the root
};

/// A channel names a node and a path, or holds a JSON pointer such as "/nodes/3/rotation".
AnimatedProperty propertyOf(Json target, const NodeTree& tree) {
    const Json json = target.find("extensions").find(pointerExtension).find("pointer");
    if (!json) return {tree.indexOf(target.find("node")), target.find("path").string()};

    constexpr std::string_view start = "/nodes/";
    std::string_view pointer = json.string();
    if (!pointer.starts_with(start)) return {.path = pointer};
    pointer.remove_prefix(start.size());
    const std::string_view digits = pointer.substr(0, pointer.find('/'));
    Index node = none;
    std::from_chars(digits.data(), digits.data() + digits.size(), node);
    if (node >= tree.count()) json.fail("the pointer names a node that the file does not have");
    if (json.failed() || digits.size() == pointer.size()) return {};
    return {node, pointer.substr(digits.size() + 1)};
}

/// For each node, whether a change to it changes a body, a collider, a trigger or a joint.
std::vector<bool> nodesWithPhysics(const NodeTree& tree, const FilePhysics& physics) {
    std::vector<bool> isGeometry(tree.count()), matters(tree.count());
    for (const NodePhysics& own : physics.nodes) {
        for (const std::optional<Volume>& volume : {own.collider, own.trigger})
            if (volume && volume->geometry.node != none) isGeometry[volume->geometry.node] = true;
        if (own.joint && own.joint->connectedNode != none) matters[own.joint->connectedNode] = true;
    }
    const std::span<const Index> order = tree.depthFirst();
    for (const Index node : order)
        if (tree[node].parent != none && isGeometry[tree[node].parent]) isGeometry[node] = true;
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
        const NodePhysics& own = physics.nodes[*node];
        if (isGeometry[*node] || own.motion || own.collider || own.trigger || own.joint) matters[*node] = true;
        if (matters[*node] && tree[*node].parent != none) matters[tree[*node].parent] = true;
    }
    return matters;
}

}  // namespace

std::vector<Index> findAnimatedNodes(const GltfFile& file, const FilePhysics& physics) {
    const std::vector<bool> matters = nodesWithPhysics(file.nodes, physics);
    std::vector<Index> moved;
    for (const Json animation : objectsOf(file.root.find("animations"))) {
        for (const Json channel : objectsOf(animation.find("channels"))) {
            const Json target = channel.find("target");
            const auto [node, path] = propertyOf(target, file.nodes);
            const bool moves = node != none && (path == "translation" || path == "rotation");
            const bool reshapes = node != none && (path == "scale" || path.starts_with("weights"));
            if (moves) moved.push_back(node);
            if (moves && physics.nodes[node].motion) {
                target.warn("animations are not played, and an animated body is kinematic");
            } else if ((moves || reshapes) && matters[node]) {
                target.warn("animations are not played, so the colliders that this one moves stay as they start");
            } else if (path.find(physicsExtension) != std::string_view::npos ||
                       path.find("shapes/") != std::string_view::npos) {
                target.warn("animations are not played, so this property keeps its first value");
            }
        }
    }
    return moved;
}

}  // namespace hazumi::import
