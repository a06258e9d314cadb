// Islands: the sets of awake dynamic bodies that reach each other through contacts and joints. They are found anew in
// each step, by union-find, so nothing has to be kept up as contacts come and go.
#pragma once

#include "base/disjoint_sets.hpp"
#include "pipeline/awake_joints.hpp"

namespace hazumi {

/// What a substep of a joint costs, in contacts, as measured. These are whole numbers, so no sum depends on its order.
inline float costOf(const Joint& joint, bool inTree) {
    if (inTree) return 10;
    return joint.kind == PlainBall ? 1 : 3;
}

class Islands {
public:
    /// Some items of one of the lists.
    struct Run {
        Index first = 0, count = 0;
    };

    struct Island {
        float size = 0;  // what a substep of it costs, in contacts
        Run bodies, contacts, joints;
        Index newcomers = 0;
    };

    explicit Islands(Memory memory) : memory_(memory) {}

    /// Lists the islands that have any constraint and a size of at most `maxSize`.
    void find(const State& state, const AwakeJoints& joints, float maxSize);

    /// The size and the counts of an awake body's island, listed or not.
    [[nodiscard]] const Island& around(Index body) const { return nodes_[nodes_[body].root].island; }
    /// The size of the largest, and of all together.
    [[nodiscard]] float largestSize() const { return largestSize_; }
    [[nodiscard]] float totalSize() const { return totalSize_; }
    [[nodiscard]] std::span<const Island> listed() const { return listed_; }
    [[nodiscard]] std::span<const Index> bodiesOf(const Island& island) const {
        return {bodies_.data() + island.bodies.first, island.bodies.count};
    }
    [[nodiscard]] std::span<const Link> contactsOf(const Island& island) const {
        return {contacts_.data() + island.contacts.first, island.contacts.count};
    }
    [[nodiscard]] std::span<const Index> jointsOf(const Island& island) const {
        return {joints_.data() + island.joints.first, island.joints.count};
    }

    /// Starts to load the contact that comes some places after one of `contactsOf`, in whichever island.
    HAZUMI_INLINE void prefetchAfter(const Pairs& pairs, const Link& link) const {
        constexpr std::ptrdiff_t lead = 8;
        if (&contacts_.back() - &link < lead) return;
        const ContactRecord& contact = pairs.contacts[(&link)[lead].item];
        HAZUMI_PREFETCH(&contact.plane);
        HAZUMI_PREFETCH(&contact.points);
    }

private:
    struct Node {
        Index root;
        Index listedAs;
        Island island;  // at first of this body alone, and for a root in the end of all its island
    };

    void connect(const State& state, const AwakeJoints& joints);
    void layOut(const Bodies& bodies, float maxSize);
    void fill(const State& state, const AwakeJoints& joints);

    Memory memory_;
    DisjointSets sets_{memory_};    // of bodies
    Array<Node> nodes_{memory_};    // for each body
    Array<Index> places_{memory_};  // likewise: into `listed_`, or `none`
    Array<Island> listed_{memory_};
    Array<Index> bodies_{memory_}, joints_{memory_};
    Array<Link> contacts_{memory_};
    float largestSize_ = 0, totalSize_ = 0;
};

}  // namespace hazumi
