#include "import/writing/glb_writer.hpp"

#include <algorithm>
#include <bit>

#include "import/gltf/accessors.hpp"

namespace hazumi::import {
namespace {

void appendWord(std::string& bytes, std::size_t word) {
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(word >> (8 * i));
}

std::string toDataUri(std::string_view bytes) {
    std::string uri = "data:application/octet-stream;base64,";
    for (; !bytes.empty(); bytes.remove_prefix(std::min(bytes.size(), std::size_t{3}))) {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) uri += i <= bytes.size() ? base64Digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return uri;
}

}  // namespace

Index GlbWriter::add(std::span<const float> numbers, Index width, Use use) {
    Accessor accessor{binary_.size(), numbers.size() / width, width, use};
    accessor.low.assign(width, infinity);
    accessor.high.assign(width, -infinity);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        accessor.low[i % width] = min(accessor.low[i % width], numbers[i]);
        accessor.high[i % width] = max(accessor.high[i % width], numbers[i]);
        appendWord(binary_, std::bit_cast<std::uint32_t>(numbers[i]));
    }
    accessors_.push_back(std::move(accessor));
    return static_cast<Index>(accessors_.size() - 1);
}

Index GlbWriter::add(std::span<const Index> indices) {
    accessors_.push_back({binary_.size(), indices.size(), 1, Use::Indices});
    for (const Index index : indices) appendWord(binary_, index);
    return static_cast<Index>(accessors_.size() - 1);
}

void GlbWriter::writeAccessors(format::JsonWriter& json) const {
    Index view = 0;
    writeObjects(json, "accessors", accessors_, [&](const Accessor& accessor) {
        json.key("bufferView").whole(view++);
        json.key("componentType").whole(accessor.use == Use::Indices ? UnsignedInt : Float);
        json.key("count").whole(accessor.count);
        json.key("type").string(accessorType(accessor.width));
        writeNumbers(json, "min", accessor.low);
        writeNumbers(json, "max", accessor.high);
    });
}

void GlbWriter::writeViews(format::JsonWriter& json) const {
    writeObjects(json, "bufferViews", accessors_, [&](const Accessor& accessor) {
        json.key("buffer").whole(0);
        json.key("byteOffset").whole(accessor.start);
        json.key("byteLength").whole(accessor.count * accessor.width * 4);
        if (accessor.use != Use::Animation) json.key("target").whole(static_cast<Index>(accessor.use));
    });
}

std::string GlbWriter::finishAsText(format::JsonWriter& json) const {
    writeAccessors(json);
    writeViews(json);
    if (!binary_.empty()) {
        writeOnlyObject(json, "buffers", [&] {
            json.key("byteLength").whole(binary_.size());
            json.key("uri").string(toDataUri(binary_));
        });
    }
    json.endObject();
    return json.finish();
}

Result<std::string> GlbWriter::finish(format::JsonWriter& json) const {
    writeAccessors(json);
    writeViews(json);
    if (!binary_.empty()) writeOnlyObject(json, "buffers", [&] { json.key("byteLength").whole(binary_.size()); });
    json.endObject();
    std::string text = json.finish();
    text.resize((text.size() + 3) / 4 * 4, ' ');

    const std::uint64_t length = std::uint64_t{20} + text.size() + (binary_.empty() ? 0 : 8 + binary_.size());
    if (length > none) return Error(ErrorCode::LimitExceeded, "the result is larger than the 4 GiB of a .glb file");
    std::string bytes(glbMagic);
    bytes.reserve(static_cast<std::size_t>(length));
    appendWord(bytes, 2);
    appendWord(bytes, static_cast<std::size_t>(length));
    const auto appendChunk = [&](std::string_view type, std::string_view content) {
        appendWord(bytes, content.size());
        bytes.append(type).append(content);
    };
    appendChunk(jsonChunk, text);
    if (!binary_.empty()) appendChunk(binaryChunk, binary_);
    return bytes;
}

}  // namespace hazumi::import
