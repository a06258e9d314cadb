// A world's default memory. The heap keeps the blocks that growing arrays leave behind, which comes to a quarter of a
// large world's memory. So large blocks are pages straight from the system, and go back to it when they are outgrown.
#pragma once

#include <algorithm>
#include <memory_resource>

#include "base/array.hpp"

namespace hazumi {

/// It lasts as long as the program. Outside Linux it is new and delete.
std::pmr::memory_resource* pageMemory();

/// Lets the system take back the whole pages among some bytes that will not be read again.
void givePagesBack(void* bytes, std::size_t count);

/// Doubles an array's room without ever holding its items twice, which for the largest would be the peak of a world.
template <class T>
void growGently(Array<T>& items) {
    if (items.get_allocator().resource() != pageMemory()) return;  // the pages are not ours to give
    constexpr std::size_t stride = (std::size_t{1} << 20) / sizeof(T);
    Array<T> larger(pageMemory());
    larger.reserve(2 * items.size());
    for (std::size_t first = 0; first < items.size(); first += stride) {
        const std::size_t count = std::min(stride, items.size() - first);
        larger.insert(larger.end(), items.data() + first, items.data() + first + count);
        givePagesBack(items.data() + first, count * sizeof(T));
    }
    items.swap(larger);
}

}  // namespace hazumi
