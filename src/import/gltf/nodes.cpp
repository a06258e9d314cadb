#include "import/gltf/nodes.hpp"

namespace hazumi::import {
namespace {

constexpr Rule withinReach{-limits::position, limits::position};

double signOf(double number) { return number < 0 ? -1 : 1; }

/// Gives the node its `local` map, with the rotation and the signs of that map alone.
void readMatrix(Json json, Node& node) {
    const std::vector<double> numbers = numbersOf(json, 16, withinReach);
    if (numbers[3] != 0 || numbers[7] != 0 || numbers[11] != 0 || abs(numbers[15] - 1) > 1e-4)
        json.fail("expected a matrix whose last row is 0, 0, 0, 1", "glTF lists a matrix column by column");
    node.local = fromColumns(numbers.data());

    // A matrix does not tell which of its axes was mirrored. Like three.js, take x.
    const Mat3d& m = node.local.linear;
    node.signs = {signOf(determinant(m)), 1, 1};
    const Vec3d x = normalized(m.x * node.signs.x, normalized(cross(m.y, m.z), {1, 0, 0}));
    const Vec3d y = normalized(across(m.y, x), normalized(cross(m.z, x), perpendicular(x)));
    const Quat q = toRotation({toFloat(x), toFloat(y), toFloat(cross(x, y))});
    node.rotation = normalized(Quatd{q.x, q.y, q.z, q.w});
}

void readTransform(Node& node) {
    if (const Json matrix = node.json.find("matrix")) {
        for (const char* key : {"translation", "rotation", "scale"})
            if (const Json both = node.json.find(key))
                both.fail("the node has a \"matrix\" too", "keep one of the two");
        readMatrix(matrix, node);
        return;
    }
    const Vec3d scale = valueOr(node.json.find("scale"), Vec3d{1, 1, 1}, withinReach);
    node.signs = {signOf(scale.x), signOf(scale.y), signOf(scale.z)};
    node.rotation = rotationOf(node.json.find("rotation"), 0.5);  // people type 0.7 for a quarter turn
    node.local = {toMatrix(node.rotation) * diagonal(scale),
                  valueOr(node.json.find("translation"), Vec3d{}, withinReach)};
}

}  // namespace

NodeTree::NodeTree(Json root) {
    for (const Json json : objectsOf(root.find("nodes"))) nodes_.push_back({.json = json});
    link();
    for (const Index node : order_) place(nodes_[node]);
    markScene(root);
    if (root.failed()) {
        nodes_.clear();
        order_.clear();
    }
}

void NodeTree::link() {
    std::vector<std::vector<Index>> children(count());
    for (Index node = 0; node < count(); ++node) {
        for (const Json json : elementsOf(nodes_[node].json.find("children"))) {
            const Index child = indexOf(json);
            if (child == none) return;
            if (const Index other = nodes_[child].parent; other != none) {
                json.fail("that node is already a child of nodes[" + std::to_string(other) + "]",
                          "a node has one parent");
                return;
            }
            nodes_[child].parent = node;
            children[node].push_back(child);
        }
    }

    // With a stack of our own, as a chain of nodes may be longer than the call stack is deep.
    std::vector<Index> pending;
    for (Index node = count(); node-- > 0;)
        if (nodes_[node].parent == none) pending.push_back(node);
    while (!pending.empty()) {
        const Index node = pending.back();
        pending.pop_back();
        nodes_[node].rank = static_cast<Index>(order_.size());
        order_.push_back(node);
        pending.insert(pending.end(), children[node].rbegin(), children[node].rend());
    }
    for (auto node = order_.rbegin(); node != order_.rend(); ++node)
        if (const Index parent = nodes_[*node].parent; parent != none) nodes_[parent].size += nodes_[*node].size;

    for (const Node& node : nodes_)
        if (node.rank == none) node.json.fail("the node's parents lead round in a cycle", "nodes must form a tree");
}

void NodeTree::place(Node& node) {
    readTransform(node);
    node.world = node.local;
    if (node.parent == none) return;

    // R1 D R2 = R1 (D R2 D) D for a mirror D, so the mirrors can be gathered behind all the rotations.
    const Node& parent = nodes_[node.parent];
    node.world = parent.world * node.local;
    node.rotation = normalized(parent.rotation * mirrored(node.rotation, parent.signs));
    node.signs = scaled(parent.signs, node.signs);
    for (const Vec3d& column : {node.world.linear.x, node.world.linear.y, node.world.linear.z, node.world.shift})
        if (!(maxComponent(abs(column)) <= limits::position))
            node.json.fail("with its parents', its position or scale is past the limit of 1e9", "",
                           ErrorCode::LimitExceeded);
}

void NodeTree::markScene(Json root) {
    const std::vector<Json> scenes = objectsOf(root.find("scenes"));
    Json scene = entryOf(root.find("scene"), scenes, "scenes");
    if (!scene && !scenes.empty()) scene = scenes[0];
    for (const Json json : elementsOf(scene.find("nodes")))
        if (const Index node = indexOf(json); node != none) nodes_[node].inScene = true;
    for (const Index index : order_) {
        Node& node = nodes_[index];
        node.inScene = node.inScene || !scene || (node.parent != none && nodes_[node.parent].inScene);
    }
}

}  // namespace hazumi::import
