// Which joints are awake, and which solver each goes to. The plan follows from the joints, the masses and who is awake,
// and from nothing that went before. So it is not part of the state: it is made again after any of those changes.
#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/joints.hpp"
#include "solver/color_graph.hpp"

namespace hazumi {

/// A joint of a tree. Its child has no joint later in the tree's order, and may be a body that cannot move.
struct Branch {
    Link link;
    bool childIsA;
    float firmness;  // scales its compliance, so that it is as stiff as all the mass of the tree needs
};

/// Some of JointPlan::branches, from the leaves to the root.
struct JointTree {
    Index first, end;
};

class JointPlan {
public:
    static constexpr Index world = 0;  // the member that stands for it

    explicit JointPlan(Memory memory);

    void make(const Joints& joints, const Bodies& bodies);
    [[nodiscard]] bool empty() const { return active_.empty(); }
    /// `none` for a body with no joint that is awake.
    [[nodiscard]] Index memberOf(Index body) const { return body < memberOf_.count() ? memberOf_[body] : none; }

    Array<Index> members;  // the body of each
    ColorGraph colors;     // of the joints that are in no tree
    Array<Branch> branches;
    Array<JointTree> trees;
    Array<Index> driven;  // the joints with a motor or a spring

private:
    /// A member, as the search through its assembly finds it.
    struct Node {
        bool reached = false;
        double mass = 0;          // kg, of it and all beyond it
        double heaviest[2] = {};  // kg beyond the two of its joints that have most
    };

    void listActive(const Joints& joints, const Bodies& bodies);
    [[nodiscard]] Link linkOf(const Joints& joints, const Bodies& bodies, Index joint) const;
    Index span(const Joints& joints, const Bodies& bodies, Index root);
    bool weigh(const Joints& joints, const Bodies& bodies, Index firstBranch);

    Array<Index> active_, memberOf_, queue_;
    Array<Node> nodes_;
    Array<std::uint8_t> places_;  // for each joint
};

}  // namespace hazumi
