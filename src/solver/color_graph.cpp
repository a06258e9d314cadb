#include "solver/color_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace hazumi {

ColorGraph::ColorGraph(Memory memory) : disorder(memory), places(memory), usedColors(memory) {
    constexpr int listCount = (colorCount + 1) * kindCount;
    disorder.resize(listCount);
    lists.reserve(listCount);
    for (int i = 0; i < listCount; ++i) lists.emplace_back(memory);
}

void ColorGraph::add(const Link& link, int kind) {
    if (link.item >= places.count()) places.resize(link.item + 1);
    if (const Index last = std::max(link.a, link.b); last >= usedColors.count()) usedColors.resize(last + 1);

    const std::uint32_t used = (link.movesA ? usedColors[link.a] : 0) | (link.movesB ? usedColors[link.b] : 0);
    const int color = std::countr_one(used);
    if (color != overflow) {
        if (link.movesA) usedColors[link.a] |= 1U << color;
        if (link.movesB) usedColors[link.b] |= 1U << color;
    }
    const auto list = static_cast<Index>(color * kindCount + kind);
    places[link.item] = {list, lists[list].add(link)};
    ++disorder[list];
}

void ColorGraph::remove(Index item) {
    if (!contains(item)) return;
    const Place place = places[item];
    Array<Link>& list = lists[place.list];
    const Link& link = list[place.slot];
    if (const Index color = place.list / kindCount; color != overflow) {
        if (link.movesA) usedColors[link.a] &= ~(1U << color);
        if (link.movesB) usedColors[link.b] &= ~(1U << color);
    }
    places[list.back().item].slot = place.slot;
    list.swapRemove(place.slot);
    places[item] = {};
    ++disorder[place.list];
}

void ColorGraph::tidy(Index list, Array<Link>& scratch) {
    Array<Link>& links = lists[list];
    if (list / kindCount == overflow || disorder[list] < 16 + links.count() / 16) return;
    disorder[list] = 0;

    // A counting sort, by the moving body with the lower index.
    constexpr Index binCount = 1024;
    const Index binWidth = usedColors.count() / binCount + 1;
    const auto binOf = [&](const Link& link) {
        return std::min(link.movesA ? link.a : link.b, link.movesB ? link.b : link.a) / binWidth;
    };
    std::array<Index, binCount> next{};
    for (const Link& link : links) ++next[binOf(link)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), Index{0});
    scratch = links;
    for (const Link& link : scratch) {
        const Index slot = next[binOf(link)]++;
        links[slot] = link;
        places[link.item].slot = slot;
    }
}

}  // namespace hazumi
