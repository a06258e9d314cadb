// Meshes and glTF physics in, glTF animations out: see docs/importing.md. Link hazumi::import.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "hazumi/scene.hpp"  // IWYU pragma: export

namespace hazumi {

namespace limits {
inline constexpr std::size_t importBytes = std::size_t{512} << 20;  ///< of one file, and of a glTF file's buffers
/// The numbers of geometry in one glTF file, counted again for each copy that has to be made.
inline constexpr std::uint32_t importNumbers = 1U << 26;
inline constexpr std::size_t animationBytes = std::size_t{512} << 20;  ///< of one animation's poses
}  // namespace limits

/// Gives the bytes of a file, or an error that names it. It is the importer's only way to a file, and never gets a URL.
using ReadFile = std::function<Result<std::string>(const std::string& path)>;

/// All the faces of an .obj, .stl, .gltf or .glb file, in its own units and axes, with equal vertices joined.
Result<Mesh> importMesh(const std::string& file, const ReadFile& read);

struct ImportOptions {
    bool looks = false;  ///< also reads the meshes that glTF physics only draws, as `SceneObject::look`
};

/// Reads glTF physics, or a scene file with its models. A mesh alone gives a scene in which it falls on a floor.
/// The `origin.index` of an object that was made from a glTF node is that node's index.
Result<Scene> importScene(const std::string& file, const ReadFile& read, const ImportOptions& options = {});

/// Fills `Mesh::pieces` in every dynamic object, so that no world has to compute them. The outcome stays the same.
Result<> bakeDecompositions(Scene& scene);

/// Collects a run, and gives it as a binary glTF file with one animation.
class AnimationRecorder {
public:
    AnimationRecorder(const Scene& scene, const SceneIds& ids);
    AnimationRecorder(AnimationRecorder&& other) noexcept;
    AnimationRecorder& operator=(AnimationRecorder&& other) noexcept;
    ~AnimationRecorder();

    /// Adds a keyframe at the world's time. The animation starts at the first.
    Result<> record(const World& world);
    /// The bytes of the .glb file.
    [[nodiscard]] Result<std::string> glb() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace hazumi
