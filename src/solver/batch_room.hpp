// Memory for the batches of wide kernels, whose types only the kernels know.
#pragma once

#include <cstddef>

#include "base/array.hpp"

namespace hazumi {

class BatchRoom {
public:
    explicit BatchRoom(Memory memory) : lines_(memory) {}

    /// What a share of so many bytes takes up, as each begins on a cache line.
    static std::size_t padded(std::size_t bytes) { return (bytes + 63) / 64 * 64; }

    /// Returns room for so many bytes. Nothing that was in it is kept.
    std::byte* make(std::size_t bytes) {
        if (const std::size_t lines = bytes / 64; lines > lines_.size()) {
            lines_ = Array<CacheLine>(lines_.get_allocator().resource());  // free before allocating
            lines_.resize(lines + lines / 2);
        }
        return reinterpret_cast<std::byte*>(lines_.data());
    }

private:
    struct alignas(64) CacheLine {
        CacheLine() {}  // NOLINT(*-equals-default, *-member-init): unwritten, so that spare lines take no memory
        std::byte bytes[64];
    };

    Array<CacheLine> lines_;
};

}  // namespace hazumi
