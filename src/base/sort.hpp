// A sort that takes little code. Each use of std::sort adds 3 KB to the WebAssembly download, which only the long
// lists of every step repay.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

namespace hazumi {

/// Shell's sort: insertion sorts over ever smaller strides, so a short or nearly sorted list is quick, and a long one
/// takes about n^1.25 moves (n^1.5 at worst). `before` must order any two items that differ, as equal ones may change
/// places.
template <class Item, class Before>
void shellSort(std::span<Item> items, const Before& before) {
    std::size_t stride = 1;
    while (stride < items.size() / 9) stride = 3 * stride + 1;  // Knuth's strides
    for (; stride > 0; stride /= 3) {
        for (std::size_t next = stride; next < items.size(); ++next) {
            Item item = std::move(items[next]);
            std::size_t at = next;
            for (; at >= stride && before(item, items[at - stride]); at -= stride)
                items[at] = std::move(items[at - stride]);
            items[at] = std::move(item);
        }
    }
}

}  // namespace hazumi
