#include "import/gltf/extensions.hpp"

#include <algorithm>

namespace hazumi::import {
namespace {

// Each entry is the start of a name.
constexpr std::array honoured{physicsExtension, shapesExtension, instancingExtension, pointerExtension,
                              "KHR_mesh_quantization"};
constexpr std::array onlyLooks{"KHR_materials_", "KHR_texture_", "EXT_texture_",           "MSFT_texture_",
                               "KHR_lights_",    "EXT_lights_",  "KHR_node_selectability", "KHR_node_hoverability",
                               "KHR_xmp",        "KHR_audio"};
/// Without them the file is still right as it starts, so it opens even if it requires them.
constexpr std::array dispensable{"KHR_interactivity", "KHR_node_"};
/// A file that does not require them holds its meshes a second time, uncompressed.
constexpr std::array compressions{"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"};

bool isAmong(std::string_view extension, format::Words starts) {
    return std::ranges::any_of(starts, [&](const char* start) { return extension.starts_with(start); });
}

}  // namespace

void checkVersion(Json root) {
    const Json asset = root.find("asset");
    if (!asset.isObject()) root.fail("this is no glTF file: it has no \"asset\"");
    const Json given = required(asset, "version");
    if (given && !given.string().starts_with("2.")) given.expected("glTF version \"2.0\"");
    if (const Json least = asset.find("minVersion"); least && least.string() != "2.0")
        least.fail("the file needs glTF " + format::quoted(least.string()) + ", and only 2.0 can be read");
    if (given.string() != "2.0") given.warn("of what is newer than glTF 2.0, only the list of shapes is read");
}

void checkExtensions(Json root) {
    for (const Json extension : elementsOf(root.find("extensionsRequired"))) {
        const std::string name = valueOr(extension, std::string(), rules::name);
        if (isAmong(name, honoured) || isAmong(name, onlyLooks) || isAmong(name, dispensable)) continue;
        extension.fail("the file requires " + format::quoted(name) + ", which cannot be read",
                       isAmong(name, compressions) ? "export the file again without Draco or meshopt compression"
                                                   : "export the file again without it");
    }
    for (const Json extension : extensionNames(root)) {
        const std::string_view name = extension.string();
        if (!isAmong(name, honoured) && !isAmong(name, onlyLooks) && !isAmong(name, compressions))
            extension.warn(format::quoted(name) +
                           " is ignored, so any change that it makes to shapes or motion is lost");
    }
}

std::vector<Json> extensionNames(Json root) {
    std::vector<Json> names = elementsOf(root.find("extensionsUsed"));
    for (const Json key : root.find("extensions")) names.push_back(key);
    for (const Json node : elementsOf(root.find("nodes")))
        for (const Json key : node.find("extensions")) names.push_back(key);
    return names;
}

}  // namespace hazumi::import
