#include "import/writing/physics_file.hpp"

#include <set>

#include "import/writing/mesh_library.hpp"
#include "import/writing/physics_library.hpp"
#include "import/writing/physics_nodes.hpp"
#include "math/rotation.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi::import {
namespace {

constexpr float gltfGravity = -9.81f;  // m/s^2 along y; a file has none, and its readers assume this

Vec3 offsetOf(const Shape& shape) {
    return std::visit(
        [](const auto& kind) {
            if constexpr (requires { kind.offset; }) return kind.offset;
            return Vec3{};
        },
        shape.kind());
}

/// What a part of a body takes over from the parts around it.
struct PartContext {
    Index object = none;
    Material material{};
    Filter filter{};
    bool solid = false, senses = false;
    bool upsideDown = false;  // mirrored along its own y
};

/// Object i becomes node i. The world has the scene in it, and knows each mass and each joint's frames.
class PhysicsWriter {
public:
    PhysicsWriter(const Scene& scene, const World& world, const SceneIds& ids, Warnings& warnings)
        : scene_(scene), world_(world), ids_(ids), warnings_(warnings), nodes_(scene.objects.size()) {}

    Result<std::string> write(GltfForm form) {
        noteLossesOfWorld();
        for (Index object = 0; object < scene_.objects.size(); ++object) {
            roots_.push_back(object);
            if (const Result<> added = addObject(object); !added)
                return fileError(scene_.file, format::quoted(nameOf(object)) + ": " + added.error().message(),
                                 added.error().code());
        }
        for (Index joint = 0; joint < scene_.joints.size(); ++joint) addJoint(joint);
        for (const auto [a, b] : scene_.ignoredPairs) connect(a, b, {}, {}, false);  // it holds nothing

        format::JsonWriter json;
        beginFile(json, scene_.title, roots_);
        writeObjects(json, "nodes", nodes_,
                     [&](const WrittenNode& node) { writePhysicsNode(json, node, physics_.filtersAnything()); });
        physics_.write(json);
        meshes_.write(json);
        return form == GltfForm::Binary ? glb_.finish(json) : glb_.finishAsText(json);
    }

private:
    [[nodiscard]] const std::string& nameOf(Index object) const { return scene_.objects[object].name; }

    /// Each kind of loss is told once, with the first thing that has it.
    void lose(const std::string& what, const std::string& owner = "") {
        if (!lost_.insert(what).second) return;
        const std::string example = owner.empty() ? "" : ", as of " + format::quoted(owner);
        warn(warnings_, scene_.file, 0, "glTF has no place for " + what + example + ", so that is left out");
    }

    void noteLossesOfWorld() {
        const WorldSettings &settings = scene_.world, usual{};
        if (settings.gravity.x != 0 || settings.gravity.z != 0) lose("gravity along x or z");
        if (settings.deltaTime != usual.deltaTime || settings.substeps != usual.substeps)
            lose("the time step and substeps");
        if (!scene_.characters.empty()) lose("a character", scene_.characters[0].name);
    }

    void noteLossesOf(const SceneObject& object) {
        const BodyDef& body = object.body;
        if (!body.fields.empty()) lose("a force field", object.name);
        if (body.fluid) lose("a fluid", object.name);
        if (object.vehicle) lose("a vehicle's wheels", object.name);
        if (body.oneWay) lose("a one-way surface", object.name);
        if (body.surfaceVelocity != Vec3{}) lose("a conveyor's speed", object.name);
        if (body.linearDamping != 0 || body.angularDamping != 0) lose("damping", object.name);
        if (body.maxSpeed < infinity || body.maxAngularSpeed < infinity) lose("a speed limit", object.name);
        if (!body.enabled) lose("being disabled", object.name);
    }

    [[nodiscard]] Paint paintOf(Index index) const {
        const SceneObject& object = scene_.objects[index];
        return {object.color, object.opacity, object.simulated && object.body.motion != Motion::Fixed};
    }

    /// `parent` may be none.
    Index addNode(Index parent, WrittenNode node) {
        const auto index = static_cast<Index>(nodes_.size());
        nodes_.push_back(std::move(node));
        (parent == none ? roots_ : nodes_[parent].children).push_back(index);
        return index;
    }

    Result<> addObject(Index index) {
        const SceneObject& object = scene_.objects[index];
        const BodyDef& body = object.body;
        const Result<Index> look = meshes_.meshOf(object.look == Shape() ? body.shape : object.look, paintOf(index));
        if (!look) return look.error();
        nodes_[index] = {.name = object.name,
                         .pose = {body.position, body.rotation},
                         .scale = body.scale,
                         .mesh = *look,
                         .simulated = object.simulated};
        if (!object.simulated) return {};

        noteLossesOf(object);
        if (body.motion != Motion::Fixed) addMotion(index);
        const bool solid = body.solid.value_or(!body.sensor && body.fields.empty() && !body.fluid);
        return addShape(index, body.shape, {index, body.material, body.filter, solid, body.sensor, body.scale.y < 0});
    }

    void addMotion(Index object) {
        const BodyDef& body = scene_.objects[object].body;
        const MassProperties mass = *world_.massProperties(ids_.bodies[object]);
        nodes_[object].motion = {&body, mass.mass, body.gravityScale * (scene_.world.gravity.y / gltfGravity)};

        const Locks locks = body.locks.value_or(scene_.world.locks);
        if (body.motion != Motion::Dynamic || locks == Locks{}) return;
        const JointFrames frames{{toDouble(mass.centerOfMass), inverse(normalized(body.rotation))},
                                 {.position = world_.state(ids_.bodies[object])->centerOfMass}};
        connect(object, none, frames, toSixAxis(locks), false);
    }

    /// glTF's shapes have no offset and no parts, so each of those takes a node.
    Result<> addShape(Index node, const Shape& shape, const PartContext& context) {
        const std::string name = nameOf(context.object) + " part";
        const Compound* compound = std::get_if<Compound>(&shape.kind());
        if (compound == nullptr) return addVolume(node, shape, context);
        for (const Part& part : compound->parts) {
            const Pose pose{toDouble(compound->offset) + toDouble(part.position), part.rotation};
            const PartContext inner{context.object,
                                    part.material.value_or(context.material),
                                    part.filter.value_or(context.filter),
                                    context.solid && !part.sensor && !part.dry,
                                    context.senses || part.sensor || part.dry,
                                    context.upsideDown != (part.scale.y < 0)};
            const Index child = addNode(node, {.name = name, .pose = pose, .scale = part.scale});
            if (Result<> added = addShape(child, part.shape, inner); !added) return added;
        }
        return {};
    }

    Result<> addVolume(Index node, const Shape& shape, const PartContext& context) {
        if (shape == Shape() || (!context.solid && !context.senses)) return {};
        const std::string& name = nameOf(context.object);
        WrittenVolume volume{
            .solid = context.solid, .senses = context.senses, .filter = physics_.filterOf(context.filter)};
        if (context.solid) volume.material = physics_.materialOf(context.material);
        if (context.material.rollingResistance != 0) lose("rolling resistance", name);

        if (const std::optional<Index> implicit = physics_.shapeOf(shape)) {
            volume.shape = *implicit;
            // glTF does not mirror these shapes. Each is the same all round y, so half a turn does it.
            const Pose pose{toDouble(offsetOf(shape)), context.upsideDown ? Quat{1, 0, 0, 0} : Quat{}};
            if (pose != Pose{}) node = addNode(node, {.name = name + " part", .pose = pose});
        } else {
            Paint paint = paintOf(context.object);
            if (paint.opacity <= 0) paint.opacity = 1;  // what is not drawn still needs its triangles
            const Result<Index> mesh = meshes_.meshOf(shape, paint);
            if (!mesh) return mesh.error();
            volume.mesh = *mesh;
            volume.convexHull =
                std::holds_alternative<Hull>(shape.kind()) || std::holds_alternative<Prism>(shape.kind());
            if (const Mesh* free = std::get_if<Mesh>(&shape.kind()); free != nullptr && !free->materials.empty())
                lose("materials of single faces", name);
        }
        nodes_[node].volume = volume;
        if (context.senses && node != context.object) nodes_[context.object].triggers.push_back(node);
        return {};
    }

    void addJoint(Index index) {
        const SceneJoint& given = scene_.joints[index];
        const JointDef joint = *world_.describe(ids_.joints[index]);
        if (!given.controls.empty()) lose("a joint's keys", nameOf(given.a));
        connect(given.a, given.b.value_or(none), joint.frames.value_or(JointFrames{}), toSixAxis(joint), joint.collide);
    }

    /// glTF measures the connected node as seen from the joint's own, and we measure a as seen from b.
    void connect(Index a, Index b, const JointFrames& frames, const SixAxis& joint, bool collide) {
        for (const char* what : joint.lost) lose(what, nameOf(a));
        const Index connected = addFrame(a, frames.a, "jointSpaceB");
        const Index holder = addFrame(b, frames.b, "jointSpaceA");
        nodes_[holder].joint = {connected, physics_.jointOf(joint), collide};
    }

    /// A child's position is scaled by its parent, and a frame's has the scale in it already.
    Index addFrame(Index object, Pose frame, const char* name) {
        const Vec3 scale = object == none ? Vec3{1, 1, 1} : nodes_[object].scale;
        frame.position = {frame.position.x / scale.x, frame.position.y / scale.y, frame.position.z / scale.z};
        frame.rotation = belowMirror(frame.rotation, scale);
        return addNode(object, {.name = name, .pose = frame});
    }

    const Scene& scene_;
    const World& world_;
    const SceneIds& ids_;
    Warnings& warnings_;
    std::set<std::string> lost_;
    std::vector<WrittenNode> nodes_;
    std::vector<Index> roots_;
    GlbWriter glb_;
    MeshLibrary meshes_{glb_};
    PhysicsLibrary physics_;
};

}  // namespace

Result<std::string> writePhysicsFile(const Scene& scene, GltfForm form, Warnings& warnings) {
    World world;
    const Result<SceneIds> ids = addScene(world, scene);
    if (!ids) return ids.error();
    return PhysicsWriter(scene, world, *ids, warnings).write(form);
}

}  // namespace hazumi::import
