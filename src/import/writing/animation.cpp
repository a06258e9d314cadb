// A run as a glTF animation: a node for each object, and a keyframe for each pose of those that move.
#include "hazumi/import.hpp"
#include "import/writing/glb_writer.hpp"
#include "import/writing/mesh_library.hpp"
#include "math/rotation.hpp"

namespace hazumi {
namespace {

using namespace import;
using format::JsonWriter;

/// An object or a character.
struct Actor {
    std::string name{};
    Shape look{};
    std::string color{};
    float opacity = 1;
    Vec3 scale{1, 1, 1};
    Pose start{};
    Pose latest{};
    BodyId body{};  // null unless it moves
    CharacterId character{};
    std::vector<float> positions{}, rotations{};

    [[nodiscard]] bool moves() const { return body || character; }
};

/// A body that has been removed stays where it was last seen.
Pose poseOf(const Actor& actor, const World& world) {
    if (world.contains(actor.character)) {
        const BodyState state = *world.state(world.state(actor.character)->body);
        return {state.position, state.rotation};
    }
    const Result<BodyState> state = world.state(actor.body);
    return state ? Pose{state->position, state->rotation} : actor.latest;
}

void writeNode(JsonWriter& json, const Actor& actor, Index mesh) {
    const Vec3 position = toFloat(actor.start.position);
    const Quat q = normalized(actor.start.rotation);
    json.key("name").string(actor.name);
    if (mesh != none) json.key("mesh").whole(mesh);
    writeNumbers(json, "translation", {position.x, position.y, position.z});
    writeNumbers(json, "rotation", {q.x, q.y, q.z, q.w});
    writeNumbers(json, "scale", {actor.scale.x, actor.scale.y, actor.scale.z});
}

void writeAnimation(JsonWriter& json, GlbWriter& glb, const std::vector<Actor>& actors,
                    const std::vector<float>& times) {
    struct Track {
        Index node;
        const char* path;
        Index values;
    };
    std::vector<Track> tracks;
    for (Index node = 0; node < actors.size(); ++node) {
        if (actors[node].positions.empty()) continue;
        tracks.push_back({node, "translation", glb.add(actors[node].positions, 3, GlbWriter::Use::Animation)});
        tracks.push_back({node, "rotation", glb.add(actors[node].rotations, 4, GlbWriter::Use::Animation)});
    }
    if (tracks.empty()) return;

    const Index clock = glb.add(times, 1, GlbWriter::Use::Animation);
    writeOnlyObject(json, "animations", [&] {
        json.key("name").string("run");
        writeObjects(json, "samplers", tracks, [&](const Track& track) {
            json.key("input").whole(clock);
            json.key("output").whole(track.values);
        });
        Index sampler = 0;
        writeObjects(json, "channels", tracks, [&](const Track& track) {
            json.key("sampler").whole(sampler++);
            writeObject(json, "target", [&] {
                json.key("node").whole(track.node);
                json.key("path").string(track.path);
            });
        });
    });
}

}  // namespace

struct AnimationRecorder::Data {
    std::string title;
    std::vector<Actor> actors{};
    std::size_t keyframeBytes = sizeof(float);
    double startTime = 0;
    std::vector<float> times{};  // s since the first keyframe
};

AnimationRecorder::AnimationRecorder(const Scene& scene, const SceneIds& ids)
    : data_(std::make_unique<Data>(Data{.title = scene.title})) {
    std::vector<Actor>& actors = data_->actors;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        const BodyDef& body = object.body;
        actors.push_back({.name = object.name,
                          .look = object.look == Shape() ? body.shape : object.look,
                          .color = object.color,
                          .opacity = object.opacity,
                          .scale = body.scale,
                          .start = {body.position, body.rotation},
                          .body = body.motion != Motion::Fixed && i < ids.bodies.size() ? ids.bodies[i] : BodyId{}});
    }
    for (std::size_t i = 0; i < std::min(scene.characters.size(), ids.characters.size()); ++i) {
        const CharacterDef& def = scene.characters[i].character;
        const Capsule look{
            .radius = def.radius, .height = def.height - 2 * def.radius, .offset = {0, def.height / 2, 0}};
        actors.push_back({.name = scene.characters[i].name,
                          .look = look,
                          .color = scene.characters[i].color,
                          .start = {.position = def.position},
                          .character = ids.characters[i]});
    }
    for (Actor& actor : actors) {
        actor.latest = actor.start;
        if (actor.moves()) data_->keyframeBytes += 7 * sizeof(float);
    }
}

AnimationRecorder::AnimationRecorder(AnimationRecorder&&) noexcept = default;
AnimationRecorder& AnimationRecorder::operator=(AnimationRecorder&&) noexcept = default;
AnimationRecorder::~AnimationRecorder() = default;

Result<> AnimationRecorder::record(const World& world) {
    std::vector<float>& times = data_->times;
    if (times.empty()) data_->startTime = world.time();
    const auto time = static_cast<float>(world.time() - data_->startTime);
    if (!times.empty() && time <= times.back()) return {};  // glTF's times must rise
    if (times.size() >= limits::animationBytes / data_->keyframeBytes)
        return Error(ErrorCode::LimitExceeded, "the animation's poses pass the limit of 512 MiB: record fewer steps");

    for (Actor& actor : data_->actors) {
        if (!actor.moves()) continue;
        const Pose pose = poseOf(actor, world);
        // q and -q are one rotation. Some players would take the long way round from one to the other.
        Quat q = normalized(pose.rotation);
        if (dot(q, actor.latest.rotation) < 0) q = {-q.x, -q.y, -q.z, -q.w};
        actor.latest = {pose.position, q};
        if (times.empty()) actor.start = actor.latest;

        const Vec3 position = toFloat(pose.position);
        actor.positions.insert(actor.positions.end(), {position.x, position.y, position.z});
        actor.rotations.insert(actor.rotations.end(), {q.x, q.y, q.z, q.w});
    }
    times.push_back(time);
    return {};
}

Result<std::string> AnimationRecorder::glb() const {
    const std::vector<Actor>& actors = data_->actors;
    GlbWriter glb;
    MeshLibrary library(glb);
    std::vector<Index> nodes, meshes;
    for (const Actor& actor : actors) {
        const Result<Index> mesh = library.meshOf(actor.look, {actor.color, actor.opacity, actor.moves()});
        if (!mesh) return Error(mesh.error().code(), actor.name + ": " + mesh.error().message());
        nodes.push_back(static_cast<Index>(nodes.size()));
        meshes.push_back(*mesh);
    }

    JsonWriter json;
    beginFile(json, data_->title, nodes);
    writeObjects(json, "nodes", nodes, [&](Index node) { writeNode(json, actors[node], meshes[node]); });
    library.write(json);
    writeAnimation(json, glb, actors, data_->times);
    return glb.finish(json);
}

}  // namespace hazumi
