// Graph colouring. No two constraints of one colour move the same body, so all of a colour can be solved at once,
// in any number of lanes and threads, with the same result. Colours last from step to step.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/array.hpp"

namespace hazumi {

/// A constraint between two bodies.
struct Link {
    Index item;  // the contact or joint
    Index a, b;
    bool movesA, movesB;    // false for a body that is not dynamic: any number of constraints may share it
    bool exact = false;     // a joint that one pass solves: it is in a tree, or its moving bodies have no other
    std::uint8_t rank = 0;  // tells apart the contacts of one pair
};

/// A list of links for each colour and kind.
using LinkLists = std::vector<Array<Link>>;

LinkLists emptyLinkLists(Memory memory);

/// Puts links that share bodies in an order in which no other island has had a say.
void sortOverflow(std::span<Link> links);

class ColorGraph {
public:
    static constexpr int colorCount = 32;
    /// For what no colour has room for. These are solved one at a time.
    static constexpr int overflow = colorCount;
    /// Within a colour, each kind of constraint has a list, as it has a kernel, of its own.
    static constexpr int kindCount = 5;
    static constexpr int listCount = (colorCount + 1) * kindCount;

    explicit ColorGraph(Memory memory);

    void add(const Link& link, int kind);
    /// Does nothing for an item that is not in the graph.
    void remove(Index item);

    /// Puts a list roughly in order of body. No result depends on that order, but neighbours in it then share cache
    /// lines, and each worker keeps to its own bodies. Lists may be tidied at the same time. The order of the
    /// overflow does matter, so that is sorted fully.
    void tidy(Index list, Array<Link>& scratch);

    [[nodiscard]] bool contains(Index item) const { return item < places.count() && places[item].list != none; }
    [[nodiscard]] int kindOf(Index item) const { return static_cast<int>(places[item].list % kindCount); }
    [[nodiscard]] Link& linkOf(Index item) { return lists[places[item].list][places[item].slot]; }

    struct Place {
        Index list = none, slot = 0;
    };

    struct Entry {
        Link link;
        int kind;
        Place place;
    };

    /// Makes the graph hold just these, each at its place. Returns false if they are no valid colouring.
    bool rebuild(std::span<const Entry> entries, std::span<const Index> listDisorder);

    LinkLists lists;
    Array<Index> disorder;            // for each list: the changes since it was tidied
    Array<Place> places;              // of each item
    Array<std::uint32_t> usedColors;  // for each body, a bit to a colour

private:
    /// Makes room for the link, and returns the colours that it cannot have.
    std::uint32_t takenColors(const Link& link);
    void take(const Link& link, Index color);
};

}  // namespace hazumi
