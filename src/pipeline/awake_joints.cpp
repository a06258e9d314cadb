#include "pipeline/awake_joints.hpp"

#include <algorithm>

namespace hazumi {

Index ownerOf(const State& state, const Joint& joint) {
    const auto [a, b] = joint.body;
    if (!state.bodies.forms[a].enabled || (b != none && !state.bodies.forms[b].enabled)) return none;
    if (state.bodies.isDynamic(a)) return a;
    return b != none && state.bodies.isDynamic(b) ? b : none;
}

void AwakeJoints::refresh(State& state) {
    if (!state.joints.rearranged.take()) return;
    all.clear();
    for (const Index body : state.bodies.awake)
        state.joints.forEachOf(body, [&](Index joint) {
            if (ownerOf(state, state.joints[joint]) == body) all.push_back(joint);
        });
    std::sort(all.begin(), all.end());
    driven.clear();
    for (const Index joint : all)
        if (state.joints[joint].driven()) driven.push_back(joint);
    plan.make(state.joints, state.bodies, all);
    ++edition;
}

}  // namespace hazumi
