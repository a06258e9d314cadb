// The engine's one container. Lasting state lies in flat arrays linked by index, so a snapshot is a few copies.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace hazumi {

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

/// Where arrays get their memory. A struct of arrays names it first, and hands it to each: `Array<T> items{memory}`.
/// Like the arrays themselves, it stays with its own resource when the struct is assigned to.
class Memory {
public:
    Memory(std::pmr::memory_resource* resource = std::pmr::new_delete_resource()) : resource_(resource) {}
    Memory(const Memory&) = default;
    Memory& operator=(const Memory& /*other*/) { return *this; }  // NOLINT(*-unhandled-self-assignment)

    [[nodiscard]] std::pmr::memory_resource* resource() const { return resource_; }

private:
    std::pmr::memory_resource* resource_;
};

template <class T>
class Array : public std::pmr::vector<T> {
public:
    Array(Memory memory = {}) : std::pmr::vector<T>(memory.resource()) {}

    [[nodiscard]] Index count() const { return static_cast<Index>(this->size()); }

    /// Appends, and returns the new item's index.
    Index add(const T& item) {
        this->push_back(item);
        return count() - 1;
    }

    /// Removes in constant time, by moving the last item into the hole.
    void swapRemove(Index index) {
        (*this)[index] = this->back();
        this->pop_back();
    }
};

/// An array whose items keep their index, and whose holes are filled again.
template <class T>
struct Pool {
    Memory memory;
    Array<T> items{memory};
    Array<Index> holes{memory};

    T& operator[](Index index) { return items[index]; }
    const T& operator[](Index index) const { return items[index]; }
    [[nodiscard]] Index count() const { return items.count() - holes.count(); }
    [[nodiscard]] bool isFull() const { return holes.empty() && items.size() == items.capacity(); }

    Index add(const T& item) {
        if (holes.empty()) return items.add(item);
        const Index index = holes.back();
        holes.pop_back();
        items[index] = item;
        return index;
    }

    void remove(Index index) { holes.push_back(index); }
};

}  // namespace hazumi
