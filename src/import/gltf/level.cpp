#include "import/gltf/level.hpp"

#include <algorithm>
#include <set>

#include "import/gltf/animations.hpp"
#include "import/gltf/node_physics.hpp"
#include "import/mesh_tools.hpp"

namespace hazumi::import {
namespace {

constexpr float waterDensity = 1000;  // kg/m^3, for a body that is given no mass
constexpr float triggerOpacity = 0.25f;
constexpr double pairCost = 64;  // in numbers, for what a world keeps of each ignored pair

/// A node that becomes an object, and what it gathers from the nodes below it.
struct Assembly {
    Index node = none;
    std::vector<Part> parts{};
    std::vector<Index> filters{};  // one for each part
    bool oneSided = false;
};

/// Whole characters, with room left for a suffix.
std::string_view shortenedName(std::string_view name) {
    std::size_t end = name.size() <= limits::nameBytes - 16 ? name.size() : limits::nameBytes - 16;
    while (end < name.size() && (name[end] & 0xC0) == 0x80) --end;
    return name.substr(0, std::min(end, name.find('\0')));
}

/// A lone collider on the body's own node is its shape. Anything else makes a compound.
void giveShape(BodyDef& body, std::vector<Part> parts) {
    const bool solid = std::ranges::any_of(parts, [](const Part& part) { return !part.sensor; });
    if (solid && !body.mass && body.motion == Motion::Dynamic) body.density = waterDensity;
    if (!solid && !parts.empty() && body.motion != Motion::Dynamic) {
        body.sensor = true;
        for (Part& part : parts) part.sensor = false;
    }
    if (parts.size() == 1 && !parts[0].sensor && parts[0].position == Vec3{} && parts[0].rotation == Quat{}) {
        const Part& only = parts[0];
        body.shape = only.shape;
        body.scale = only.scale;
        body.material = *only.material;
        body.filter = *only.filter;
        if (const std::optional<Vec3> center = body.centerOfMass)
            body.centerOfMass = {center->x / only.scale.x, center->y / only.scale.y, center->z / only.scale.z};
    } else if (!parts.empty()) {
        body.shape = Compound{.parts = std::move(parts)};
    }
}

class LevelReader {
public:
    explicit LevelReader(GltfFile& file) : file_(file), tree_(file.nodes), physics_(file) {}

    Scene read(const ImportOptions& options) {
        if (file_.root.failed()) return {};
        findOwners();
        gatherParts();
        addBodies();
        stopAnimatedBodies();
        if (!physics_.filters.fitInLayers()) ignoreFilteredPairs();
        for (Index node = 0; node < tree_.count(); ++node)
            if (tree_[node].inScene && physics_.nodes[node].joint) addJoint(node, *physics_.nodes[node].joint);
        if (options.looks) addLooks();
        nameObjects();
        return std::move(scene_);
    }

private:
    [[nodiscard]] bool moves(Index node) const { return node != none && physics_.nodes[node].motion; }

    /// A node belongs to the nearest one with motion, at or above it, or else to the nearest fixed collider.
    void findOwners() {
        owners_.assign(tree_.count(), none);
        objects_.assign(tree_.count(), none);
        compounds_.assign(tree_.count(), none);
        for (const Index node : tree_.depthFirst()) {
            if (!tree_[node].inScene) continue;
            const Index above = tree_[node].parent == none ? none : owners_[tree_[node].parent];
            owners_[node] = moves(node) || (!moves(above) && physics_.nodes[node].collider) ? node : above;
            if (owners_[node] == node || moves(above)) continue;
            if (tree_[node].parent != none) compounds_[node] = compounds_[tree_[node].parent];
            if (physics_.nodes[node].isCompound) compounds_[node] = node;
        }
    }

    /// A trigger rides on its body. Without one it is an object of its own, or part of its compound's.
    [[nodiscard]] Index triggerOwner(Index node) const {
        if (moves(owners_[node])) return owners_[node];
        return physics_.nodes[node].triggerGroup == none ? node : physics_.nodes[node].triggerGroup;
    }

    void gatherParts() {
        std::vector<bool> isObject(tree_.count());
        for (Index node = 0; node < tree_.count(); ++node) {
            if (owners_[node] == node) isObject[node] = true;
            if (tree_[node].inScene && physics_.nodes[node].trigger) isObject[triggerOwner(node)] = true;
        }
        for (Index node = 0; node < tree_.count(); ++node) {
            if (!isObject[node]) continue;
            objects_[node] = static_cast<Index>(assemblies_.size());
            assemblies_.push_back({.node = node});
        }
        for (Index node = 0; node < tree_.count(); ++node) {
            const NodePhysics& own = physics_.nodes[node];
            if (tree_[node].inScene && own.collider) addPart(*own.collider, node, owners_[node], false);
            if (tree_[node].inScene && own.trigger) addPart(*own.trigger, node, triggerOwner(node), true);
        }
    }

    void addPart(const Volume& volume, Index node, Index owner, bool sensor) {
        std::optional<Part> part = physics_.colliders.place(volume.geometry, node, owner);
        if (!part) return;
        part->sensor = sensor;
        part->material = volume.material;
        part->filter = physics_.filters.layersOf(volume.filter);
        Assembly& assembly = assemblies_[objects_[owner]];
        assembly.oneSided =
            assembly.parts.empty() && node == owner && !sensor && physics_.colliders.isOneSidedSheet(volume.geometry);
        assembly.parts.push_back(std::move(*part));
        assembly.filters.push_back(volume.filter);
        volume.geometry.json.exceeds(static_cast<double>(assembly.parts.size()), limits::parts,
                                     "colliders of one body");
    }

    SceneObject& addObject(Index node, BodyDef body) {
        body.position = tree_[node].world.shift;
        body.rotation = narrowed(tree_[node].rotation);
        return scene_.objects.emplace_back(
            SceneObject{.body = std::move(body), .color = file_.meshes.colorOf(node), .origin = {.index = node}});
    }

    void addBodies() {
        for (Assembly& assembly : assemblies_) {
            const Json motion = physics_.nodes[assembly.node].motion;
            BodyDef body = motion ? readMotion(motion, tree_[assembly.node]) : BodyDef{.motion = Motion::Fixed};
            giveShape(body, std::move(assembly.parts));
            if (assembly.oneSided) body.oneWay = {0, 1, 0};
            SceneObject& object = addObject(assembly.node, std::move(body));
            if (object.body.sensor) object.opacity = triggerOpacity;
        }
    }

    /// Animation wins over simulation, so a body that an animation moves must not fall.
    void stopAnimatedBodies() {
        for (const Index node : findAnimatedNodes(file_, physics_)) {
            if (objects_[node] == none) continue;
            BodyDef& body = scene_.objects[objects_[node]].body;
            if (body.motion == Motion::Dynamic) body.motion = Motion::Kinematic;
        }
    }

    void ignoreFilteredPairs() {
        const Json cause = file_.root.find("extensions").find(physicsExtension).find("collisionFilters");
        const auto refusals = [&](const Assembly& a, const Assembly& b) {
            std::size_t count = 0;
            for (const Index first : a.filters) {
                for (const Index second : b.filters) {
                    const std::size_t work = 1 + physics_.filters.sizeOf(first) + physics_.filters.sizeOf(second);
                    if (!file_.budget.spend(cause, static_cast<double>(work))) return count;
                    if (!physics_.filters.meet(first, second)) ++count;
                }
            }
            return count;
        };
        for (Index a = 0; a < assemblies_.size() && file_.budget.spend(cause, a); ++a) {
            for (Index b = 0; b < a; ++b) {
                if (!moves(assemblies_[a].node) && !moves(assemblies_[b].node)) continue;
                const std::size_t refused = refusals(assemblies_[a], assemblies_[b]);
                if (refused == 0 || !file_.budget.spend(cause, pairCost)) continue;
                scene_.ignoredPairs.push_back({b, a});
                if (refused < assemblies_[a].filters.size() * assemblies_[b].filters.size())
                    cause.fail(
                        "with more than 63 systems that the filters tell apart, all colliders of a body must "
                        "meet the same things",
                        "", ErrorCode::LimitExceeded);
            }
        }
    }

    /// The pose of `node` in the unscaled axes of `owner`, or in the world.
    [[nodiscard]] Pose frameOf(Index node, Index owner) const {
        const Node& frame = tree_[node];
        if (owner == none) return {frame.world.shift, narrowed(frame.rotation)};
        const Node& body = tree_[owner];
        return {unrotate(body.rotation, frame.world.shift - body.world.shift),
                narrowed(inverse(body.rotation) * frame.rotation)};
    }

    // glTF measures the connected node as seen from the joint's own, and we measure a as seen from b.
    void addJoint(Index node, const NodeJoint& given) {
        Index a = owners_[given.connectedNode];
        const Index b = owners_[node];
        const auto isDynamic = [&](Index owner) {
            return owner != none && scene_.objects[objects_[owner]].body.motion == Motion::Dynamic;
        };
        if (!isDynamic(a) && !isDynamic(b)) return;  // it has nothing to move
        if (a == b) {
            given.json.warn("the joint is left out, as both its ends are on one body");
            return;
        }
        if (!given.enableCollision) {
            if (moves(a)) ignoreCompound(compounds_[node], objects_[a], given.json);
            if (moves(b)) ignoreCompound(compounds_[given.connectedNode], objects_[b], given.json);
        }
        if (a == none) {  // only b can be the world, so a fixed body without a shape stands for it
            a = given.connectedNode;
            if (objects_[a] == none) {
                objects_[a] = static_cast<Index>(scene_.objects.size());
                addObject(a, {.motion = Motion::Fixed});
            }
        }
        SceneJoint joint{.a = objects_[a], .joint = physics_.joints[given.joint]};
        if (b != none) joint.b = objects_[b];
        joint.joint.frames = {frameOf(given.connectedNode, a), frameOf(node, b)};
        joint.joint.collide = given.enableCollision;
        scene_.joints.push_back(std::move(joint));
    }

    /// A fixed compound is one thing to its maker, and a body for each collider here. A joint holds only one of them.
    void ignoreCompound(Index compound, Index object, Json cause) {
        if (compound == none || !partedCompounds_.insert({compound, object}).second) return;
        if (!file_.budget.spend(cause, pairCost * tree_[compound].size)) return;
        for (const Index node : tree_.subtree(compound))
            if (owners_[node] == node && !moves(node)) scene_.ignoredPairs.push_back({objects_[node], object});
    }

    /// Each mesh is drawn with the object that it moves with. Scenery becomes objects that are only drawn.
    void addLooks() {
        std::vector<Mesh> looks;
        for (Index node = 0; node < tree_.count(); ++node) {
            if (!tree_[node].inScene || !tree_[node].json.find("mesh")) continue;
            const Index owner = moves(owners_[node]) ? owners_[node] : node;
            if (objects_[owner] == none) {
                objects_[owner] = static_cast<Index>(scene_.objects.size());
                addObject(owner, {}).simulated = false;
            }
            SceneObject& object = scene_.objects[objects_[owner]];
            if (object.color.empty()) object.color = file_.meshes.colorOf(node);
            const Affine unscale = inverse(Affine{.linear = diagonal(toDouble(object.body.scale))});
            looks.resize(scene_.objects.size());
            file_.meshes.addNode(looks[objects_[owner]], node,
                                 unscale * tree_[owner].rigidFromWorld() * tree_[node].world);
        }
        for (Index object = 0; object < looks.size(); ++object)
            if (Mesh look = welded(looks[object]); !look.indices.empty()) scene_.objects[object].look = std::move(look);
    }

    /// Nodes may share a name, and objects may not. Bodies that move choose first, and the others get their index.
    void nameObjects() {
        std::set<std::string> taken;
        const auto claim = [&](SceneObject& object, const std::string& name) {
            if (object.name.empty() && !name.empty() && taken.insert(name).second) object.name = name;
        };
        const auto nodeName = [&](const SceneObject& object) {
            return std::string(shortenedName(tree_[object.origin.index].json.find("name").string()));
        };
        for (const bool moving : {true, false})
            for (SceneObject& object : scene_.objects)
                if (moves(object.origin.index) == moving) claim(object, nodeName(object));
        for (SceneObject& object : scene_.objects) {
            const std::string stem = nodeName(object).empty() ? "node" : nodeName(object) + "#";
            for (Index number = object.origin.index; object.name.empty(); number += tree_.count())
                claim(object, stem + std::to_string(number));
        }
    }

    GltfFile& file_;
    const NodeTree& tree_;
    FilePhysics physics_;
    std::vector<Index> owners_;     // for each node, the node of the body that it is fixed in
    std::vector<Index> objects_;    // for each node, the object that it became
    std::vector<Index> compounds_;  // for each node, the fixed compound that it is in, if that is nearer than its owner
    std::set<std::pair<Index, Index>> partedCompounds_;  // a compound's node, and an object that passes through it
    std::vector<Assembly> assemblies_;
    Scene scene_;
};

}  // namespace

Scene readLevel(GltfFile& file, const ImportOptions& options) { return LevelReader(file).read(options); }

}  // namespace hazumi::import
