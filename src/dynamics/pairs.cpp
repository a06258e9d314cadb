#include "dynamics/pairs.hpp"

namespace hazumi {

Index Pairs::add(Bodies& bodies, Index a, Index b, bool solid, bool senses) {
    const Index index = pool.add({.body = {a, b}, .cache = {}, .solid = solid, .birth = births++});
    Pair& pair = pool[index];
    for (int side = 0; side < 2; ++side) {
        Body& body = bodies[pair.body[side]];
        pair.next[side] = body.firstPair;
        if (body.firstPair != none) pool[body.firstPair].previous[pool[body.firstPair].sideOf(pair.body[side])] = index;
        body.firstPair = index;
        ++body.pairCount;
        if (solid) ++body.solidPairs;
        if (solid && !bodies.isDynamic(pair.body[1 - side])) ++body.levelPairs;
    }
    if (senses) pair.sensingIndex = sensing.add(index);
    watch(index);
    return index;
}

void Pairs::remove(Bodies& bodies, Index index) {
    unwatch(index);
    Pair& pair = pool[index];
    if (pair.sensingIndex != none) {
        pool[sensing.back()].sensingIndex = pair.sensingIndex;
        sensing.swapRemove(pair.sensingIndex);
    }
    for (int side = 0; side < 2; ++side) {
        const Index body = pair.body[side], next = pair.next[side], previous = pair.previous[side];
        if (next != none) pool[next].previous[pool[next].sideOf(body)] = previous;
        (previous == none ? bodies[body].firstPair : pool[previous].next[pool[previous].sideOf(body)]) = next;
        --bodies[body].pairCount;
        if (pair.solid) --bodies[body].solidPairs;
        if (pair.solid && !bodies.isDynamic(pair.body[1 - side])) --bodies[body].levelPairs;
    }
    pair = {};
    pool.remove(index);
}

Index Pairs::find(const Bodies& bodies, Index a, Index b) const {
    if (bodies[b].pairCount < bodies[a].pairCount) std::swap(a, b);
    Index pair = bodies[a].firstPair;
    while (pair != none && pool[pair].other(a) != b) pair = pool[pair].next[pool[pair].sideOf(a)];
    return pair;
}

void Pairs::watch(Index index) {
    Pair& pair = pool[index];
    if (!pair.solid || pair.watchIndex != none) return;
    pair.watchIndex = watches.add({.a = pair.body[0], .b = pair.body[1]});
    watched.push_back(index);
}

void Pairs::unwatch(Index index) {
    const Index slot = pool[index].watchIndex;
    if (slot == none) return;
    pool[watched.back()].watchIndex = slot;
    watches.swapRemove(slot);
    watched.swapRemove(slot);
    pool[index].watchIndex = none;
}

}  // namespace hazumi
