// What holds a glTF file together: the chunks of a .glb, the extensions that it needs, and its buffers.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "hazumi/import.hpp"
#include "import/gltf/values.hpp"

namespace hazumi::import {

inline constexpr std::string_view glbMagic = "glTF", jsonChunk = "JSON", binaryChunk{"BIN\0", 4};
inline constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

struct Chunks {
    std::string_view json{};
    std::string_view binary{};
};

/// A .gltf file is all JSON.
Result<Chunks> splitChunks(std::string_view bytes, std::string_view file);

/// Refuses other versions than 2, required extensions that would change the geometry, and outsized values.
void checkRequirements(Json root);

/// The bytes of each buffer, from the binary chunk, a data URI or a file beside this one.
class Buffers {
public:
    Buffers(Json root, std::string_view binary, std::string_view file, const ReadFile& read);

    /// The buffer that `json` is an index of. Empty after an error.
    std::string_view operator[](Json json) const;

private:
    std::deque<std::string> loaded_;
    std::vector<std::string_view> buffers_;
};

}  // namespace hazumi::import
