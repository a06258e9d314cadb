// The frame around a saved state's two sections. docs/saved-states.md describes the format.

#include "saving/saved_state.hpp"

#include "base/hash.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"

namespace hazumi {
namespace {

constexpr std::uint64_t stateMagic = 0x0a1a494d555a4148;  // "HAZUMI", end of text, line feed
constexpr std::uint32_t stateFormat = 2;

struct StateHeader {
    std::uint64_t magic = stateMagic;
    std::uint32_t format = stateFormat;
    std::uint32_t simulation = simulationVersion;
    std::uint64_t sceneId = 0;
    std::uint64_t lastingBytes = 0;  // the caches take the rest, up to the checksum
};

std::uint64_t checksumOf(std::span<const std::byte> bytes) {
    Hasher hasher;
    hasher.add(std::uint64_t{bytes.size()});
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], std::min<std::size_t>(8, bytes.size() - at));
        hasher.add(word);
    }
    return hasher.value();
}

Error badState(const std::string& why) { return {ErrorCode::BadFile, "saved state: " + why}; }

Result<StateHeader> checkFrame(std::span<const std::byte> bytes, std::uint64_t sceneId) {
    StateHeader header;
    std::uint64_t checksum = 0;
    if (bytes.size() < sizeof header + sizeof checksum) return badState("it is cut short, or is no saved state");
    std::memcpy(&header, bytes.data(), sizeof header);
    std::memcpy(&checksum, bytes.last(sizeof checksum).data(), sizeof checksum);

    if (header.magic != stateMagic) return badState("this is no saved state");
    if (checksum != checksumOf(bytes.first(bytes.size() - sizeof checksum)) ||
        header.lastingBytes > bytes.size() - sizeof header - sizeof checksum)
        return badState("it is damaged or cut short");
    if (header.format == 0 || header.format > stateFormat)
        return badState("its format is version " + std::to_string(header.format) + ", which needs a newer Hazumi");
    if (header.sceneId != sceneId) return badState("it was saved from another scene");
    return header;
}

}  // namespace

void sealState(std::span<std::byte> bytes) {
    const std::uint64_t checksum = checksumOf(bytes.first(bytes.size() - sizeof checksum));
    std::memcpy(bytes.last(sizeof checksum).data(), &checksum, sizeof checksum);
}

std::vector<std::byte> World::saveState(std::uint64_t sceneId) const {
    const StrictFloats strict;
    std::vector<std::byte> bytes(sizeof(StateHeader));
    Archive archive(bytes);
    archive.format = stateFormat;
    writeLasting(*sim_, archive);
    const StateHeader header{.sceneId = sceneId, .lastingBytes = bytes.size() - sizeof(StateHeader)};
    std::memcpy(bytes.data(), &header, sizeof header);
    writeCaches(*sim_, archive);
    bytes.resize(bytes.size() + sizeof(std::uint64_t));
    sealState(bytes);
    return bytes;
}

Result<LoadReport> World::loadState(std::span<const std::byte> bytes, std::uint64_t sceneId) {
    const StrictFloats strict;
    const Result<StateHeader> header = checkFrame(bytes, sceneId);
    if (!header) return header.error();
    const auto sections =
        bytes.subspan(sizeof(StateHeader), bytes.size() - sizeof(StateHeader) - sizeof(std::uint64_t));
    const auto split = static_cast<std::size_t>(header->lastingBytes);
    Archive lasting(sections.first(split)), caches(sections.subspan(split));
    lasting.format = caches.format = header->format;

    State loaded{sim_->memory};
    if (const Result<> read = readLasting(loaded, lasting); !read) return badState(read.error().message());
    const bool exact = header->simulation == simulationVersion;
    if (exact && !readCaches(loaded, caches)) return badState("its caches do not fit its bodies");
    static_cast<State&>(*sim_) = loaded;
    return LoadReport{exact};
}

}  // namespace hazumi
