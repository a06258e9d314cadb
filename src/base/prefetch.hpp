// Asking for memory ahead of its use.
#pragma once

#include <cstddef>

#include "base/compiler.hpp"

namespace hazumi {

/// Starts to bring `count` items into the cache.
template <std::size_t count = 1, class T>
HAZUMI_INLINE void prefetch(const T* items) {
    constexpr std::size_t cacheLine = 64;  // bytes
    const char* bytes = reinterpret_cast<const char*>(items);
    HAZUMI_UNROLL
    for (std::size_t offset = 0; offset < count * sizeof(T); offset += cacheLine) HAZUMI_PREFETCH(bytes + offset);
    if constexpr (alignof(T) < cacheLine) HAZUMI_PREFETCH(bytes + count * sizeof(T) - 1);
}

}  // namespace hazumi
