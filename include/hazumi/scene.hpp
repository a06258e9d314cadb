// Scenes: a world's contents as plain data, and the JSON format of docs/scene-format.md. Link hazumi::scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hazumi/world.hpp"  // IWYU pragma: export

namespace hazumi {

namespace limits {
inline constexpr std::size_t sceneBytes = std::size_t{256} << 20;  ///< of one scene's text
inline constexpr std::uint32_t sceneValues = 1U << 25;             ///< keys and values in it
inline constexpr int sceneDepth = 160;                             ///< of nested arrays and objects
inline constexpr int groupDepth = 8;
inline constexpr std::size_t nameBytes = 255;  ///< of a name, a colour or a model's file name
inline constexpr std::size_t actions = 16;     ///< of one object
inline constexpr std::uint32_t characters = 10'000;
inline constexpr std::uint32_t sceneSoftPoints = 2'000'000;  ///< of all soft bodies together
}  // namespace limits

/// An error or a warning about a scene. Lines and columns count characters from 1; 0 is unknown.
struct Diagnostic {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t length = 0;  ///< characters at fault, on that line
    std::string message{};     ///< the object, the key, what was found and what would work
    std::string text{};        ///< for a terminal: the file, the position, the message and the line itself
};

/// Where a file lists something, for messages. Each index is a place in the top-level array.
struct Origin {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t index = 0;
    bool inObject = false;  ///< a joint that is part of `objects[index]`
};

/// What an object's surface looks like. It has no bearing on how it moves.
enum class Finish : std::uint8_t { Matte, Metal, Glass, Wood };

struct SceneObject {
    std::string name{};     ///< unique among the scene's objects and characters
    BodyDef body{};         ///< its pose and scale hold for drawing too
    bool simulated = true;  ///< false: it is only drawn, and gets no body
    std::string color{};    ///< CSS; empty: chosen by the viewer
    float opacity = 1;      ///< 0 is not drawn at all
    Shape look{};           ///< what to draw; by default `body.shape`
    std::string model{};    ///< the file that `look` came from, if any
    Origin origin{};
    Finish finish = Finish::Matte;
    bool playable = false;                ///< a viewer drives its vehicle
    std::optional<VehicleDef> vehicle{};  ///< of which it is the chassis
};

/// While one of its keys is held in a viewer, its motors stand in for the joint's own.
struct Control {
    std::string label{};              ///< such as "Accelerate"
    std::vector<std::string> keys{};  ///< values of the browser's KeyboardEvent.code, such as "KeyW"
    std::optional<Motor> motor{};
    std::optional<Motor> steering{};
};

struct SceneJoint {
    std::string name{};                ///< may be empty
    std::uint32_t a = 0;               ///< an index into `Scene::objects`; stands in for `joint.a`
    std::optional<std::uint32_t> b{};  ///< by default the world
    JointDef joint{};
    std::vector<Control> controls{};
    Origin origin{};
};

struct SceneCharacter {
    std::string name{};
    CharacterDef character{};
    std::string color{};
    Vec3 walk{};            ///< m/s; the velocity that it tries for from the start
    bool playable = false;  ///< a viewer steers it with the keys
    float speed = 4;        ///< m/s when it is steered
    float jumpSpeed = 5;    ///< m/s
    Origin origin{};
};

/// A point of a soft body that goes where an object or a character takes it.
struct SceneTie {
    std::uint32_t point = 0;
    std::uint32_t to = 0;      ///< an index into `Scene::objects`
    bool toCharacter = false;  ///< `to` is an index into `Scene::characters`
};

struct SceneSoftBody {
    std::string name{};
    SoftBodyDef softBody{};
    std::vector<SceneTie> ties{};  ///< stand in for `softBody.ties`
    std::string color{};
    Origin origin{};
};

/// Two objects that pass through each other, as indices into `Scene::objects`.
struct ObjectPair {
    std::uint32_t a = 0, b = 0;
};

struct Camera {
    Position position{8, 6, 12};     ///< m
    Position target{};               ///< m
    float fieldOfView = 0.7853982f;  ///< rad, vertical
    std::string follow{};            ///< the name of an object or a character that it moves along with
};

struct Scene {
    std::string file{};  ///< its name in messages
    std::string title{};
    std::string description{};
    std::string category{};          ///< a heading to list it under in a gallery
    std::optional<Camera> camera{};  ///< by default chosen by the viewer
    WorldSettings world{};
    std::vector<SceneObject> objects{};  ///< with every repeat and group spelled out
    std::vector<SceneJoint> joints{};
    std::vector<ObjectPair> ignoredPairs{};
    std::vector<SceneCharacter> characters{};
    std::vector<Diagnostic> warnings{};
    std::vector<SceneSoftBody> softBodies{};
};

struct ParseOptions {
    /// Gives the mesh of a file that the scene names as a model. It is called once for each name.
    std::function<Result<Mesh>(const std::string& file)> loadModel{};
};

/// Reads a scene from UTF-8 text. An error's message is the `text` of the diagnostic that `fault` receives.
Result<Scene> parseScene(std::string_view text, std::string_view file, const ParseOptions& options = {},
                         Diagnostic* fault = nullptr);

/// The scene as JSON, which reads back to the same bits.
std::string writeScene(const Scene& scene);

/// What a scene became in a world, index for index. An object that is only drawn has a null id.
struct SceneIds {
    std::vector<BodyId> bodies{};
    std::vector<JointId> joints{};
    std::vector<CharacterId> characters{};
    std::vector<SoftBodyId> softBodies{};
};

/// Gives the world the scene's settings, and adds all that is in it. After an error the world is as it was.
Result<SceneIds> addScene(World& world, const Scene& scene, Diagnostic* fault = nullptr);

/// The world as it is now. Things that `ids` lists keep the names and looks that they have in `source`.
Scene captureScene(const World& world, const Scene& source = {}, const SceneIds& ids = {});

/// A value for `World::saveState`. It covers all that is simulated, and no name, colour or layout of the text.
std::uint64_t sceneId(const Scene& scene);

}  // namespace hazumi
