// From a scene to a world.
#include <algorithm>
#include <array>
#include <utility>

#include "hazumi/scene.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi {
namespace {

/// The engine's messages start with the name of a C++ field. These are the ones that a file spells otherwise.
std::string inFileWords(std::string message) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> keys{{
        {"position", "initPos"},
        {"rotation", "initRot"},
        {"scale", "initScale"},
        {"velocity", "initVel"},
        {"angularVelocity", "initAngVel"},
        {"mass", "weight"},
        {"surfaceVelocity", "surfaceVel"},
        {"maxAngularSpeed", "maxAngSpeed"},
        {"fields", "actions"},
        {"material.restitution", "reflectCoef"},
        {"material.staticFriction", "staticFricCoef"},
        {"material.dynamicFriction", "dynamicFricCoef"},
    }};
    const std::string field = message.substr(0, message.find(':'));
    for (const auto& [name, key] : keys)
        if (field == name) message.replace(0, name.size(), key);
    return message;
}

class SceneAdder {
public:
    SceneAdder(World& world, const Scene& scene, Diagnostic* fault) : world_(world), scene_(scene), fault_(fault) {}

    Result<SceneIds> add() {
        if (const Result<> set = world_.setSettings(scene_.world); !set) return blame(set.error(), "", "world", {});
        for (const auto stage : {&SceneAdder::addBodies, &SceneAdder::addJoints, &SceneAdder::addIgnoredPairs,
                                 &SceneAdder::addCharacters, &SceneAdder::addSoftBodies}) {
            if (const Result<> done = (this->*stage)(); !done) return done.error();
        }
        return std::move(ids_);
    }

private:
    Result<> addBodies() {
        ids_.bodies.reserve(scene_.objects.size());
        for (const SceneObject& object : scene_.objects) {
            const Result<BodyId> body = object.simulated ? world_.addBody(object.body) : BodyId{};
            if (!body) return blame(body.error(), object.name, "objects", object.origin);
            ids_.bodies.push_back(*body);
            if (const Result<> set = object.vehicle ? world_.setVehicle(*body, *object.vehicle) : Result<>(); !set)
                return blame({set.error().code(), std::string("vehicle.") + set.error().message()}, object.name,
                             "objects", object.origin);
        }
        return {};
    }

    Result<> addJoints() {
        ids_.joints.reserve(scene_.joints.size());
        for (const SceneJoint& entry : scene_.joints) {
            JointDef def = entry.joint;
            def.a = bodyOf(entry.a);
            def.b = entry.b ? bodyOf(*entry.b) : BodyId{};
            const Result<JointId> joint =
                entry.b && !def.b ? Error(ErrorCode::InvalidValue, "b: the object has no body") : world_.addJoint(def);
            if (!joint)
                return blame(joint.error(), entry.name, entry.origin.inObject ? "objects" : "joints", entry.origin);
            ids_.joints.push_back(*joint);
        }
        return {};
    }

    Result<> addIgnoredPairs() {
        // A world keeps them in order of index, so in that order each is added at the end.
        std::vector<BodyPair> pairs;
        pairs.reserve(scene_.ignoredPairs.size());
        for (const ObjectPair& pair : scene_.ignoredPairs) pairs.push_back({bodyOf(pair.a), bodyOf(pair.b)});
        std::ranges::sort(pairs, {}, [](const BodyPair& pair) { return std::minmax(pair.a.index, pair.b.index); });
        for (const BodyPair& pair : pairs) {
            const Result<> ignored = world_.ignorePair(pair.a, pair.b);
            if (!ignored) return blame(ignored.error(), "", "ignore", {});
        }
        return {};
    }

    Result<> addCharacters() {
        for (const SceneCharacter& entry : scene_.characters) {
            const Result<CharacterId> character = world_.addCharacter(entry.character);
            const Result<> walking = character ? world_.walk(*character, entry.walk) : character.error();
            if (!walking) return blame(walking.error(), entry.name, "characters", entry.origin);
            ids_.characters.push_back(*character);
        }
        return {};
    }

    Result<> addSoftBodies() {
        for (const SceneSoftBody& entry : scene_.softBodies) {
            SoftBodyDef def = entry.softBody;
            def.ties.clear();
            for (const SceneTie& tie : entry.ties) {
                const bool isCharacter = tie.toCharacter && tie.to < ids_.characters.size();
                const BodyId ofCharacter = isCharacter ? world_.state(ids_.characters[tie.to])->body : BodyId{};
                def.ties.push_back({tie.point, tie.toCharacter ? ofCharacter : bodyOf(tie.to)});
            }
            const Result<SoftBodyId> added = world_.addSoftBody(def);
            if (!added) {
                std::string message = added.error().message();
                if (message.starts_with("triangles:")) message.replace(0, 9, "faces");
                if (message.starts_with("points:") && def.type != SoftType::Rope) message.replace(0, 6, "vertices");
                return blame({added.error().code(), message}, entry.name, "softBodies", entry.origin);
            }
            ids_.softBodies.push_back(*added);
        }
        return {};
    }

    [[nodiscard]] BodyId bodyOf(std::uint32_t object) const {
        return object < ids_.bodies.size() ? ids_.bodies[object] : BodyId{};
    }

    Error blame(const Error& error, std::string_view name, std::string subject, const Origin& origin) const {
        if (origin.line > 0) subject += '[' + std::to_string(origin.index) + ']';
        if (!name.empty()) subject = format::quoted(name) + (origin.line > 0 ? " (" + subject + ")" : "");
        Diagnostic diagnostic{origin.line, origin.column, origin.line > 0 ? 1U : 0U,
                              subject + ": " + inFileWords(error.message())};
        diagnostic.text = format::headline(scene_.file, diagnostic, "error");
        if (fault_ != nullptr) *fault_ = diagnostic;
        return {error.code(), diagnostic.text};
    }

    World& world_;
    const Scene& scene_;
    Diagnostic* fault_;
    SceneIds ids_;
};

}  // namespace

Result<SceneIds> addScene(World& world, const Scene& scene, Diagnostic* fault) {
    Snapshot before;
    world.save(before);
    Result<SceneIds> ids = SceneAdder(world, scene, fault).add();
    if (!ids) (void)world.restore(before);  // a world's own snapshot always restores
    return ids;
}

}  // namespace hazumi
