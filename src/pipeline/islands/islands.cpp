#include "pipeline/islands/islands.hpp"

namespace hazumi {

void Islands::connect(const State& state, const AwakeJoints& joints) {
    for (const Index body : state.bodies.awake) {
        sets_.isolate(body);
        nodes_[body] = {body,
                        none,
                        {.size = 0,
                         .bodies = {0, 1},
                         .contacts = {},
                         .joints = {},
                         .newcomers = state.bodies.efforts[body].newcomer ? 1U : 0U}};
    }
    for (const Array<Link>& list : state.contactColors.lists)
        for (const Link& link : list) {
            ++nodes_[link.movesA ? link.a : link.b].island.contacts.count;
            if (link.movesA && link.movesB) sets_.join(link.a, link.b);
        }
    for (const Index index : joints.all) {
        const Joint& joint = state.joints[index];
        const Index owner = ownerOf(state, joint), other = joint.other(owner);
        ++nodes_[owner].island.joints.count;
        nodes_[owner].island.size += costOf(joint, joints.plan.inTree(index));
        if (other != none && state.bodies.isDynamic(other)) sets_.join(owner, other);
    }
    const auto moves = [&](Index body) { return state.bodies.isDynamic(body) && state.bodies.isAwake(body); };
    for (const auto& [a, b] : state.vehicles.standings)
        if (moves(a) && moves(b)) sets_.join(a, b);
    for (const Index body : state.bodies.awake) {
        Node& node = nodes_[body];
        node.root = sets_.leaderOf(body);
        if (node.root == body) continue;
        Island& whole = nodes_[node.root].island;
        whole.size += node.island.size;
        whole.bodies.count += 1;
        whole.newcomers += node.island.newcomers;
        whole.contacts.count += node.island.contacts.count;
        whole.joints.count += node.island.joints.count;
    }
}

// Gives each island that is to be listed its room in the lists, still empty.
void Islands::layOut(const Bodies& bodies, float maxSize) {
    listed_.clear();
    Index bodyCount = 0, contactCount = 0, jointCount = 0;
    largestSize_ = totalSize_ = 0;
    for (const Index body : bodies.awake) {
        Node& node = nodes_[body];
        if (node.root != body) continue;
        Island& island = node.island;
        island.size += static_cast<float>(island.contacts.count);
        largestSize_ = max(largestSize_, island.size);
        totalSize_ += island.size;
        if (island.size == 0 || island.size > maxSize) continue;
        node.listedAs = listed_.add({island.size, {bodyCount, 0}, {contactCount, 0}, {jointCount, 0}});
        bodyCount += island.bodies.count;
        contactCount += island.contacts.count;
        jointCount += island.joints.count;
    }
    bodies_.resize(bodyCount);
    contacts_.resize(contactCount);
    joints_.resize(jointCount);
}

void Islands::fill(const State& state, const AwakeJoints& joints) {
    const auto append = [&](Index body, Run Island::* run, auto& items, const auto& item) {
        if (places_[body] == none) return;
        Run& own = listed_[places_[body]].*run;
        items[own.first + own.count++] = item;
    };
    for (const Index body : state.bodies.awake) {
        places_[body] = nodes_[nodes_[body].root].listedAs;
        append(body, &Island::bodies, bodies_, body);
    }
    for (const Array<Link>& list : state.contactColors.lists)
        for (const Link& link : list) append(link.movesA ? link.a : link.b, &Island::contacts, contacts_, link);
    for (const Index joint : joints.all) append(ownerOf(state, state.joints[joint]), &Island::joints, joints_, joint);
}

void Islands::find(const State& state, const AwakeJoints& joints, float maxSize) {
    sets_.resize(state.bodies.slots.capacity());
    places_.resize(state.bodies.slots.capacity());
    nodes_.resize(state.bodies.slots.capacity());
    connect(state, joints);
    layOut(state.bodies, maxSize);
    if (!listed_.empty()) fill(state, joints);
}

}  // namespace hazumi
