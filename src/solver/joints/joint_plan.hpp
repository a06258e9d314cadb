// Which solver each joint of a tier goes to. The plan follows from the joints and the masses, and from nothing that
// went before. So it is not part of the state: it is made again after either changes.
#pragma once

#include <algorithm>

#include "dynamics/bodies.hpp"
#include "dynamics/joints.hpp"
#include "solver/color_graph.hpp"

namespace hazumi {

/// A joint of a tree. Its child has no joint later in the tree's order, and may be a body that cannot move.
struct Branch {
    Link link;
    bool childIsA;
    float firmness;        // scales its compliance, so that it is as stiff as all the mass of the tree needs
    Index machine = none;  // into JointPlan::machines
};

/// The joint of a machine.
struct MachineLink {
    Index joint;
    Index carrier;     // the body on which both parts of a toothed pair are mounted, or `none`
    Index members[3];  // a, b and that carrier
    bool moves[3];
    bool inTree = false;
    float firmness = 1;
};

/// A joint of a chain: a tree of plain ball joints that does not fork.
struct ChainLink {
    Link link;
    bool startsAtA;     // its body a is the earlier in the chain
    float inverseMass;  // 1/kg, of the whole chain
};

/// Some of JointPlan::branches, from the leaves to the root; or of its `chainLinks`, from one end to the other.
struct JointTree {
    Index first, end;
};

/// By how much a swept joint must be softer than its bodies' masses alone would make it. A sweep can pull on a body no
/// harder than its own mass allows, however many joints it has. If their springs add up to more, mending an error
/// lags behind the motion and feeds it, and a chandelier flies apart. So the joints of a hub share its mass, as in
/// Tonge's mass splitting (2012).
float splitOf(const Joints& joints, const Bodies& bodies, const Joint& joint);

class JointPlan {
public:
    static constexpr Index world = 0;  // the member that stands for it

    explicit JointPlan(Memory memory);

    /// `active` is in rising order, and holds whole assemblies.
    void make(const Joints& joints, const Bodies& bodies, std::span<const Index> active);
    [[nodiscard]] bool empty() const { return active_.empty(); }
    [[nodiscard]] bool isFor(std::span<const Index> active) const { return std::ranges::equal(active, active_); }
    [[nodiscard]] bool inTree(Index joint) const;
    /// `none` for a body with none of these joints.
    [[nodiscard]] Index memberOf(Index body) const { return body < memberOf_.count() ? memberOf_[body] : none; }

    Array<Index> members;  // the body of each
    ColorGraph colors;     // of the joints that are in no tree
    Array<Branch> branches;
    Array<JointTree> trees;
    Array<ChainLink> chainLinks;
    Array<JointTree> chains;
    Array<float> splits;  // for each joint
    Array<MachineLink> machines;

private:
    /// A member, as the search through its assembly finds it.
    struct Node {
        bool reached = false;
        double mass = 0;          // kg, of it and all beyond it
        double heaviest[2] = {};  // kg beyond the two of its joints that have most
        Index branchCount = 0;
        Index branches[2] = {};  // the last two of them
    };

    void listMembers(const Joints& joints, std::span<const Index> active);
    [[nodiscard]] Link linkOf(const Joints& joints, const Bodies& bodies, Index joint) const;
    void listMachines(const Joints& joints, const Bodies& bodies);
    Index span(const Joints& joints, const Bodies& bodies, Index root);
    bool weigh(const Joints& joints, const Bodies& bodies, Index firstBranch);
    bool takeAsChain(const Joints& joints, const Bodies& bodies, Index firstBranch);

    Array<Index> active_, memberOf_, queue_;
    Array<Node> nodes_;
    Array<std::uint8_t> places_;  // for each joint
};

}  // namespace hazumi
