#include "dynamics/bodies.hpp"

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
    resetIn(movements, stances, responses, travels, forms, materials, records, specs);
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

Pose Bodies::pose(Index body) const {
    const Quat& rotation = stances[body].rotation;
    return {records[body].center - toDouble(rotate(rotation, forms[body].localCenter)), rotation};
}

}  // namespace hazumi
