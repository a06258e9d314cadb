// The C API's definitions, filled from the fuzzer's choices.
#pragma once

#include <hazumi/hazumi.h>

#include <type_traits>

#include "fuzz/choices.hpp"

namespace hazumi::fuzz {

template <class List, class Make>
void fill(List& list, std::size_t count, HazumiArena* arena, const Make& make) {
    using Item = std::remove_cvref_t<decltype(*list.items)>;
    auto* items = static_cast<Item*>(hazumiAllocate(arena, count * sizeof(Item)));
    for (std::size_t i = 0; i < count; ++i) items[i] = make();
    list = {items, count};
}

HazumiPose chooseCPose(Choices& in);
/// Its lists lie in the arena.
HazumiShape chooseCShape(Choices& in, HazumiArena* arena, int depth = 0);
HazumiPart choosePart(Choices& in, HazumiArena* arena, int depth = 0);

// Each of these changes some fields, and leaves the others.
void vary(HazumiWorldSettings& settings, Choices& in);
void vary(HazumiBodyDef& def, Choices& in, HazumiArena* arena);
void vary(HazumiJointDef& def, Choices& in, HazumiArena* arena);
void vary(HazumiCharacterDef& def, Choices& in);

}  // namespace hazumi::fuzz
