#include "import/gltf/filters.hpp"

#include <algorithm>
#include <map>

#include "import/gltf/definitions.hpp"

namespace hazumi::import {

Filters::Filters(Json list) {
    std::map<std::string_view, Index> numbers;
    const auto readSystems = [&](Json names) {
        std::vector<Index> systems;
        for (const Json name : elementsOf(names)) {
            if (!name.isString()) name.expected("the name of a system in quotes");
            systems.push_back(numbers.try_emplace(name.string(), static_cast<Index>(numbers.size())).first->second);
        }
        std::ranges::sort(systems);
        return systems;
    };
    for (const Json json : definitionsOf(list)) {
        Property keys(json);
        keys.exclude("collideWithSystems", "notCollideWithSystems");
        const Json allowed = keys.take("collideWithSystems"), denied = keys.take("notCollideWithSystems");
        entries_.push_back({.systems = readSystems(keys.take("collisionSystems")),
                            .listed = readSystems(allowed ? allowed : denied),
                            .allows = static_cast<bool>(allowed)});
    }
    assignLayers(numbers.size());
}

std::size_t Filters::sizeOf(Index filter) const { return filter == none ? 0 : entries_[filter].systems.size(); }

// One system of the guest's is enough, although the specification's words ask for all: its own samples need this.
bool Filters::accepts(Index host, Index guest) const {
    if (host == none) return true;
    const Entry& entry = entries_[host];
    if (sizeOf(guest) == 0) return !entry.allows || !entry.listed.empty();
    return std::ranges::any_of(entries_[guest].systems, [&](Index system) {
        return std::ranges::binary_search(entry.listed, system) == entry.allows;
    });
}

// Systems that are on the same lists cannot be told apart, and share a layer. Layer 0 is for colliders that name no
// system, and so are in all: it is also the one that a game's own bodies have by default.
void Filters::assignLayers(std::size_t systemCount) {
    std::vector<std::vector<Index>> listedBy(systemCount);
    for (Index filter = 0; filter < entries_.size(); ++filter)
        for (const Index system : entries_[filter].listed) listedBy[system].push_back(filter);

    std::map<std::vector<Index>, std::size_t> layers;
    std::vector<std::uint64_t> bits(systemCount);  // 0 for a system that nothing is in
    for (const Entry& entry : entries_) {
        for (const Index system : entry.systems) {
            if (bits[system] != 0) continue;
            const std::size_t layer = layers.try_emplace(listedBy[system], layers.size() + 1).first->second;
            if (layer >= 64) return;
            bits[system] = std::uint64_t{1} << layer;
        }
    }
    const auto bitsOf = [&](const std::vector<Index>& systems) {
        std::uint64_t all = 0;
        for (const Index system : systems) all |= bits[system];
        return all;
    };
    for (Entry& entry : entries_) {
        entry.layers.layers = entry.systems.empty() ? 1 : bitsOf(entry.systems);
        entry.layers.mask =
            entry.allows ? bitsOf(entry.listed) | (entry.listed.empty() ? 0 : 1) : ~bitsOf(entry.listed);
    }
    fitInLayers_ = true;
}

}  // namespace hazumi::import
