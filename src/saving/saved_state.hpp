// A saved state has two sections. The lasting one says what is in the world, in the public API's terms, and every
// later release reads it. The caches hold what else decides the next bits, and only the same simulation version
// reads them. Both are rebuilt through the engine's own checked calls, so no file can make its lists inconsistent.
#pragma once

#include <algorithm>

#include "base/archive.hpp"
#include "world/state.hpp"

namespace hazumi {

/// Writes the checksum of a state's other bytes into its last eight.
void sealState(std::span<std::byte> bytes);

void writeLasting(const State& state, Archive& archive);
/// Fills an empty state. All its bodies are then awake.
Result<> readLasting(State& state, Archive& archive);

void writeCaches(const State& state, Archive& archive);
/// Returns whether they fit what `readLasting` made.
bool readCaches(State& state, Archive& archive);

/// Whether the bytes of a record of floats hold only finite numbers.
template <class Record>
bool tame(const Record& record) {
    float numbers[sizeof(Record) / 4];
    std::memcpy(numbers, &record, sizeof numbers);
    return std::all_of(std::begin(numbers), std::end(numbers), [](float number) { return abs(number) < infinity; });
}

}  // namespace hazumi
