// Chooses the reader for a file.
#include "hazumi/import.hpp"

#include "import/files.hpp"
#include "import/gltf/level.hpp"
#include "import/gltf/node_physics.hpp"
#include "import/mesh_tools.hpp"
#include "math/float_mode.hpp"

namespace hazumi {
namespace {

using namespace import;

/// Opens a glTF file for `use`, whose result stands unless the document has failed.
template <class T, class Use>
Result<T> withGltf(const std::string& file, const ReadFile& read, Warnings& warnings, const Use& use) {
    const Result<std::string> bytes = readBytes(file, read);
    const Result<Chunks> chunks = bytes ? splitChunks(*bytes, file) : bytes.error();
    if (!chunks) return chunks.error();

    format::Document document(chunks->json, file);
    const auto fault = [&] { return Error(document.fault()->code, document.fault()->diagnostic.text); };
    if (!document.fault()) checkRequirements(document.root());
    if (document.fault()) return fault();
    GltfFile gltf(document.root(), chunks->binary, file, read);
    Result<T> result = use(gltf);
    if (document.fault()) return fault();
    warnings.insert(warnings.end(), document.warnings().begin(), document.warnings().end());
    return result;
}

Result<Mesh> wholeMesh(GltfFile& gltf, std::string_view file) {
    Mesh mesh;
    for (Index node = 0; node < gltf.nodes.count(); ++node)
        if (gltf.nodes[node].inScene) gltf.meshes.addNode(mesh, node, gltf.nodes[node].world);
    return finishMesh(mesh, file);
}

/// Models come in any unit, so this one is scaled by a power of ten until it measures 0.5 to 5 m.
Result<Scene> droppedOnFloor(Result<Mesh> mesh, const std::string& file) {
    if (!mesh) return mesh.error();
    Vec3 low = mesh->vertices[0], high = low;
    for (const Vec3& vertex : mesh->vertices) {
        low = min(low, vertex);
        high = max(high, vertex);
    }
    double scale = 1;
    const double size = max(maxComponent(toDouble(high) - toDouble(low)), 1e-9);
    while (size * scale > 5) scale /= 10;
    while (size * scale < 0.5) scale *= 10;
    const Vec3d foot = Vec3d{(low.x + high.x) / 2, low.y, (low.z + high.z) / 2} * scale;

    const std::string name = format::printable(baseName(file));
    const Shape shape = std::move(*mesh);
    Scene scene{.file = file, .title = name};
    scene.objects.push_back(
        {.name = name,
         .body = {.shape = shape, .position = Vec3d{0, 1, 0} - foot, .scale = toFloat(splat(scale))},
         .look = shape,
         .model = baseName(file)});
    scene.objects.push_back(
        {.name = "floor",
         .body = {.shape = Box{.size = {20, 1, 20}}, .motion = Motion::Fixed, .position = {0, -0.5, 0}}});
    return scene;
}

/// A scene may have any name, or come through a pipe. But an .fbx or a .blend should not be taken for bad JSON.
bool mayBeScene(const std::string& file, std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    return lowerCase(file).ends_with(".json") || text.find_first_of("{[/", start) == start;
}

Result<Scene> importGltf(const std::string& file, const ReadFile& read, const ImportOptions& options,
                         Warnings& warnings) {
    bool physics = false;
    Result<Scene> scene = withGltf<Scene>(file, read, warnings, [&](GltfFile& gltf) {
        physics = declaresPhysics(gltf);
        return physics ? readLevel(gltf, options) : droppedOnFloor(wholeMesh(gltf, file), file);
    });
    if (!scene) return scene;
    scene->file = file;
    scene->title = format::printable(baseName(file));
    if (!physics)
        warn(warnings, file, 0, "the file has no KHR_physics_rigid_bodies, so all of it is dropped on a floor");
    return scene;
}

Result<Mesh> readMesh(const std::string& file, const ReadFile& read, Warnings& warnings) {
    const Format kind = formatOf(file);
    if (kind == Format::Other) return fileError(file, "a model must be an .obj, .stl, .gltf or .glb file");
    if (kind == Format::Gltf)
        return withGltf<Mesh>(file, read, warnings, [&](GltfFile& gltf) { return wholeMesh(gltf, file); });
    const Result<std::string> bytes = readBytes(file, read);
    if (!bytes) return bytes.error();
    return kind == Format::Obj ? readObj(*bytes, file, warnings) : readStl(*bytes, file, warnings);
}

Result<Scene> readScene(const std::string& file, const ReadFile& read, const ImportOptions& options,
                        Warnings& warnings) {
    const Format kind = formatOf(file);
    if (kind == Format::Gltf) return importGltf(file, read, options, warnings);
    if (kind != Format::Other) return droppedOnFloor(readMesh(file, read, warnings), file);

    const Result<std::string> text = read(file);
    if (!text) return text.error();
    if (!mayBeScene(file, *text))
        return fileError(file, "this kind of file cannot be read: give a .json, .gltf, .glb, .obj or .stl file");
    const auto loadModel = [&](const std::string& model) -> Result<Mesh> {
        const Result<std::string> path = pathBeside(file, model);
        if (!path) return path.error();
        Warnings own;
        Result<Mesh> mesh = readMesh(*path, read, own);
        // Their lines are not the scene's, where an editor would mark them. Their text still has them.
        for (const Diagnostic& warning : own)
            warnings.push_back({.message = format::quoted(model) + ": " + warning.message, .text = warning.text});
        return mesh;
    };
    return parseScene(*text, file, {.loadModel = loadModel});
}

}  // namespace

Result<Mesh> importMesh(const std::string& file, const ReadFile& read) {
    const StrictFloats strict;
    Warnings unheard;
    return readMesh(file, read, unheard);
}

Result<Scene> importScene(const std::string& file, const ReadFile& read, const ImportOptions& options) {
    const StrictFloats strict;
    Warnings warnings;
    Result<Scene> scene = readScene(file, read, options, warnings);
    if (scene) scene->warnings.insert(scene->warnings.end(), warnings.begin(), warnings.end());
    return scene;
}

}  // namespace hazumi
