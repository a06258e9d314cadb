// The names of files, and the way to their bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hazumi/import.hpp"

namespace hazumi::import {

enum class Format : std::uint8_t { Other, Obj, Stl, Gltf };

std::string lowerCase(std::string_view text);

/// By the extension, in any case.
Format formatOf(std::string_view file);

/// Without the folders.
std::string baseName(std::string_view file);

/// The path of what `file` refers to as `reference`. Anything that would reach over a network is refused.
Result<std::string> pathBeside(std::string_view file, std::string_view reference);

/// Refuses a file that is empty, too large, or a stand-in that Git LFS left.
Result<std::string> readBytes(const std::string& file, const ReadFile& read);

inline Error fileError(std::string_view where, std::string_view message, ErrorCode code = ErrorCode::BadFile) {
    return {code, std::string(where) + ": error: " + std::string(message)};
}

using Warnings = std::vector<Diagnostic>;

/// Each message is given once. Line 0 is unknown.
void warn(Warnings& warnings, std::string_view file, std::uint32_t line, const std::string& message);

inline Error tooLarge(std::string_view file) {
    return fileError(file, "the file is larger than the limit of 512 MiB", ErrorCode::LimitExceeded);
}

/// The unsigned number in the first bytes, least significant first.
inline std::uint32_t littleEndian(const char* bytes, std::size_t count = 4) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < count; ++i) value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return value;
}

}  // namespace hazumi::import
