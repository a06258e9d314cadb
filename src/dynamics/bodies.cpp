#include "dynamics/bodies.hpp"

#include <bit>

namespace hazumi {

Index Bodies::add() {
    const Index body = slots.take();
    reset(body);
    return body;
}

void Bodies::reset(Index body) {
    const auto resetIn = [body](auto&... arrays) {
        ((body == arrays.count() ? void(arrays.emplace_back()) : void(arrays[body] = {})), ...);
    };
    resetIn(movements, poses, inverseMasses, travels, efforts, forms, materials, records, specs);
}

void Bodies::enlistAwake(Index body) {
    records[body].awakeIndex = awake.add(body);
    records[body].nextInIsland = none;
    records[body].stillTime = 0;
}

void Bodies::delistAwake(Index body) {
    const Index index = records[body].awakeIndex;
    records[awake.back()].awakeIndex = index;
    awake.swapRemove(index);
    records[body].awakeIndex = none;
}

void Bodies::tidyAwake(Array<Index>& scratch) {
    Index descents = 0;
    for (Index i = 1; i < awake.count(); ++i) descents += awake[i] < awake[i - 1] ? 1 : 0;
    if (descents < 64 + awake.count() / 8) return;

    // A sort with no comparisons: set a bit for each body, and read the bits in order.
    Array<Index>& words = scratch;
    words.assign(slots.capacity() / 32 + 1, 0);
    for (const Index body : awake) words[body / 32] |= 1U << body % 32;
    awake.clear();
    for (Index word = 0; word < words.count(); ++word)
        for (Index bits = words[word]; bits != 0; bits &= bits - 1) {
            const Index body = 32 * word + static_cast<Index>(std::countr_zero(bits));
            records[body].awakeIndex = awake.add(body);
        }
}

Pose Bodies::originPose(Index body) const {
    const Quat& rotation = poses[body].rotation;
    return {records[body].center - toDouble(rotate(rotation, forms[body].localCenter)), rotation};
}

}  // namespace hazumi
