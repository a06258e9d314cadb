#include "solver/color_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace hazumi {

LinkLists emptyLinkLists(Memory memory) {
    LinkLists lists;
    lists.reserve(ColorGraph::listCount);
    for (int i = 0; i < ColorGraph::listCount; ++i) lists.emplace_back(memory);
    return lists;
}

void sortOverflow(std::span<Link> links) {
    std::ranges::sort(links, {}, [](const Link& link) {
        return std::tuple(std::min(link.a, link.b), std::max(link.a, link.b), link.rank, link.item);
    });
}

ColorGraph::ColorGraph(Memory memory)
    : lists(emptyLinkLists(memory)), disorder(memory), places(memory), usedColors(memory) {
    disorder.resize(listCount);
}

std::uint32_t ColorGraph::takenColors(const Link& link) {
    if (link.item >= places.count()) places.resize(link.item + 1);
    if (const Index last = std::max(link.a, link.b); last >= usedColors.count()) usedColors.resize(last + 1);
    return (link.movesA ? usedColors[link.a] : 0) | (link.movesB ? usedColors[link.b] : 0);
}

void ColorGraph::take(const Link& link, Index color) {
    if (color == overflow) return;
    if (link.movesA) usedColors[link.a] |= 1U << color;
    if (link.movesB) usedColors[link.b] |= 1U << color;
}

void ColorGraph::add(const Link& link, int kind) {
    const auto color = static_cast<Index>(std::countr_one(takenColors(link)));
    take(link, color);
    const Index list = color * kindCount + static_cast<Index>(kind);
    lists[list].reserve(64);  // a kilobyte, so that the short lists of a small world do not each grow link by link
    places[link.item] = {list, lists[list].add(link)};
    ++disorder[list];
}

bool ColorGraph::rebuild(std::span<const Entry> entries, std::span<const Index> listDisorder) {
    *this = ColorGraph(Memory{});
    if (listDisorder.size() != lists.size()) return false;
    disorder.assign(listDisorder.begin(), listDisorder.end());
    for (const Entry& entry : entries) {
        if (entry.place.list >= lists.size() || entry.place.list % kindCount != static_cast<Index>(entry.kind))
            return false;
        lists[entry.place.list].push_back({none, 0, 0, false, false});
    }
    for (const Entry& entry : entries) {
        const auto [list, slot] = entry.place;
        const Index color = list / kindCount;
        const std::uint64_t taken = takenColors(entry.link);
        if (slot >= lists[list].count() || lists[list][slot].item != none || (taken >> color & 1) != 0) return false;
        take(entry.link, color);
        lists[list][slot] = entry.link;
        places[entry.link.item] = entry.place;
    }
    return true;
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
    const bool overflowed = list / kindCount == overflow;
    if (disorder[list] < (overflowed ? 1 : 16 + links.count() / 16)) return;
    disorder[list] = 0;
    if (overflowed) {
        sortOverflow(links);
        for (Index slot = 0; slot < links.count(); ++slot) places[links[slot].item].slot = slot;
        return;
    }

    // A counting sort, by the moving body with the lower index.
    constexpr Index binCount = 1024;
    const auto keyOf = [](const Link& link) {
        return std::min(link.movesA ? link.a : link.b, link.movesB ? link.b : link.a);
    };
    Index highest = 0;
    for (const Link& link : links) highest = std::max(highest, keyOf(link));
    const auto shift = std::bit_width(highest / binCount);
    const auto binOf = [&](const Link& link) { return keyOf(link) >> shift; };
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
