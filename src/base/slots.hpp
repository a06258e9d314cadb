// Generational handles: which slots are in use, and whether an id still means what it did.
#pragma once

#include "base/array.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

template <class IdType>
struct Slots {
    Memory memory;
    Array<std::uint32_t> generations{memory};  // odd while in use, so a null id is never valid
    Array<Index> holes{memory};

    [[nodiscard]] Index capacity() const { return generations.count(); }
    [[nodiscard]] Index count() const { return generations.count() - holes.count(); }
    [[nodiscard]] bool used(Index index) const { return (generations[index] & 1) != 0; }
    [[nodiscard]] IdType id(Index index) const { return {index, generations[index]}; }

    [[nodiscard]] bool contains(IdType handle) const {
        return handle.index < capacity() && used(handle.index) && generations[handle.index] == handle.generation;
    }

    Index take() {
        if (holes.empty()) return generations.add(1);
        const Index index = holes.back();
        holes.pop_back();
        ++generations[index];
        return index;
    }

    void release(Index index) {
        ++generations[index];
        holes.push_back(index);
    }

    [[nodiscard]] std::vector<IdType> ids() const {
        std::vector<IdType> result;
        for (Index index = 0; index < capacity(); ++index)
            if (used(index)) result.push_back(id(index));
        return result;
    }
};

}  // namespace hazumi
