#include "import/gltf/container.hpp"

#include <algorithm>
#include <charconv>

#include "import/files.hpp"
#include "import/gltf/extensions.hpp"

namespace hazumi::import {
namespace {

/// Finding a key takes a pass over its object, and a mesh's keys and numbers are read again for each of its copies.
void refuseOutsizedValues(Json json) {
    if (json.isNumber()) json.exceeds(static_cast<double>(json.source().size()), 100, "digits");
    if (json.isObject()) json.exceeds(static_cast<double>(json.size()), 256, "keys");
    for (const Json child : json)
        if (child.string() != "extras") refuseOutsizedValues(json.isObject() ? child.value() : child);
}

Result<std::string> fromDataUri(std::string_view uri) {
    constexpr std::string_view mark = ";base64,";
    const Error bad(ErrorCode::BadFile, "a data URI must be in base64");
    const std::size_t start = uri.find(mark);
    if (start == std::string_view::npos) return bad;

    std::string bytes;
    std::uint32_t bits = 0, bitCount = 0;
    for (const char digit : uri.substr(0, uri.find('=', start)).substr(start + mark.size())) {
        const std::size_t value = base64Digits.find(digit);
        if (value == std::string_view::npos) return bad;
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        bitCount += 6;
        if (bitCount < 8) continue;
        bitCount -= 8;
        bytes += static_cast<char>(bits >> bitCount);
    }
    return bytes;
}

/// "my%20level.bin" is "my level.bin". A % that starts no such code stands for itself.
std::string withoutEscapes(std::string_view uri) {
    std::string path;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char code = 0;
        const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                            std::from_chars(&uri[i + 1], &uri[i + 1] + 2, code, 16).ptr == &uri[i + 1] + 2;
        path += escape ? static_cast<char>(code) : uri[i];
        if (escape) i += 2;
    }
    return path;
}

Result<std::string> load(std::string_view uri, std::string_view file, const ReadFile& read) {
    if (uri.starts_with("data:")) return fromDataUri(uri);
    const Result<std::string> path = pathBeside(file, withoutEscapes(uri));
    return path ? readBytes(*path, read) : path;
}

}  // namespace

Result<Chunks> splitChunks(std::string_view bytes, std::string_view file) {
    if (!bytes.starts_with(glbMagic)) {
        if (lowerCase(file).ends_with(".glb") && bytes.find('\0') != std::string_view::npos)
            return fileError(file, "this is no binary glTF file: it does not start with \"glTF\"");
        return Chunks{.json = bytes};
    }
    const Error cutShort = fileError(file, "the file is cut short: it ends before the length that its header gives");
    if (bytes.size() < 12) return cutShort;
    if (const std::uint32_t glbVersion = littleEndian(&bytes[4]); glbVersion != 2)
        return fileError(file, "this is glTF " + std::to_string(glbVersion) + ", and only glTF 2 can be read");
    if (littleEndian(&bytes[8]) > bytes.size()) return cutShort;

    Chunks chunks;
    for (bytes = bytes.substr(0, std::max(littleEndian(&bytes[8]), 12U)).substr(12); bytes.size() >= 8;) {
        const std::size_t length = littleEndian(bytes.data());
        if (length > bytes.size() - 8) return cutShort;
        if (bytes.substr(4, 4) == jsonChunk && chunks.json.empty()) chunks.json = bytes.substr(8, length);
        if (bytes.substr(4, 4) == binaryChunk && chunks.binary.empty()) chunks.binary = bytes.substr(8, length);
        bytes.remove_prefix(8 + length);
    }
    chunks.json = chunks.json.substr(0, chunks.json.find_last_not_of('\0') + 1);  // some writers pad with zeros
    if (chunks.json.empty()) return fileError(file, "the file has no JSON chunk");
    return chunks;
}

void checkRequirements(Json root) {
    refuseOutsizedValues(root);
    checkVersion(root);
    checkExtensions(root);
}

Buffers::Buffers(Json root, std::string_view binary, std::string_view file, const ReadFile& read) {
    double loadedBytes = 0;
    for (const Json buffer : objectsOf(root.find("buffers"))) {
        const Index length = valueOr(required(buffer, "byteLength"), Index{0}, {0, limits::importBytes});
        const Json uri = buffer.find("uri");
        if (uri && !uri.isString()) uri.expected("a file's name or a data URI");
        if (root.failed()) return;

        std::string_view bytes = buffers_.empty() ? binary : std::string_view();
        if (uri) {
            Result<std::string> content = load(uri.string(), file, read);
            if (!content) {
                uri.fail(format::printable(content.error().message()), "", content.error().code());
                return;
            }
            bytes = loaded_.emplace_back(std::move(*content));
            loadedBytes += static_cast<double>(bytes.size());
            uri.exceeds(loadedBytes, limits::importBytes, "bytes of buffers");
        }
        if (bytes.size() < length) {
            const std::string source = uri ? format::quoted(uri.string()) : "the binary chunk";
            buffer.fail("its byteLength is " + std::to_string(length) + ", but " + source + " has " +
                            std::to_string(bytes.size()) + " bytes",
                        "", ErrorCode::BadFile);
        }
        buffers_.push_back(bytes.substr(0, length));
    }
}

std::string_view Buffers::operator[](Json json) const {
    const Index index = indexInto(json, buffers_.size(), "buffers");
    return index == none ? std::string_view() : buffers_[index];
}

}  // namespace hazumi::import
