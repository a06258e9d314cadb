// Solves all joints of a tree at once, exactly, in linear time (after Baraff, 1996). So a chain does not stretch
// however heavy its end.
//
// It is Gaussian elimination of J M^-1 J^T from the leaves to the root, in which order nothing fills in. To eliminate a
// joint is to fold its child into its parent, whose 6 by 6 inverse mass W then becomes that of the whole limb:
//
//     K = Jc Wc Jc^T + Jp Wp Jp^T + compliance,        Wp -= Wp Jp^T K^-1 Jp Wp
//
// Limits and capped motors take part while they bear a load within their bounds. One that would leave its bounds is set
// to them and left out, and the tree is solved again.
#pragma once

#include <array>

#include "solver/joints/machine_joint.hpp"

namespace hazumi {

class TreeSolver {
public:
    explicit TreeSolver(Memory memory);

    /// Makes room for the plan's trees. After that, different trees may be worked on at once.
    void layOut(const JointPlan& plan, const Joints& joints, std::span<MachineJoint> machines);

    void prepare(const KernelContext& context, const JointTree& tree);
    void warmStart(const KernelContext& context, const JointTree& tree);
    void push(const KernelContext& context, const JointTree& tree);
    void relax(const KernelContext& context, const JointTree& tree);

    /// Calls `notify(notice)` for each joint that breaks.
    template <class Notify>
    void store(const KernelContext& context, const JointTree& tree, const Notify& notify) {
        for (Limb& limb : limbsOf(tree)) {
            if (limb.machine != nullptr) continue;
            Notice notice{};
            Notice* end = &notice;
            limb.joint.store(context, {&limb.branch.link, 1}, end);
            if (end != &notice) notify(notice);
        }
    }

    /// Linear, then angular. In doubles, as a heavy limb leaves little of a light parent's inverse mass.
    using Vector6 = std::array<double, 6>;

private:
    struct Node {
        std::array<Vector6, 6> inverseMass;
        Vector6 carried;  // a change of velocity on the way to the root, and an impulse on the way back
    };

    /// A row that takes part.
    struct Equation {
        Row<float>* row;
        float resistance;       // with which it was factored
        float speed;            // that it demands
        float least, most;      // impulse
        Vector6 child, parent;  // its Jacobian
        Vector6 response;       // of the parent, with the earlier rows of the joint holding
        double inversePivot;
        double change;  // of impulse
    };

    struct Limb {
        Branch branch;
        RowJoints<float> joint;
        MachineJoint* machine;  // if it is one, it stands in for `joint`, and JointSolver takes it through the stages
        Node *child, *parent;   // no child if that cannot move
        Equation* equations;
        double* multipliers;  // of the elimination within the joint: a lower triangle
        int count;            // of equations
        bool bounded;         // it has rows other than locks
    };

    [[nodiscard]] std::span<Limb> limbsOf(const JointTree& tree) {
        return std::span(limbs_).subspan(tree.first, tree.end - tree.first);
    }

    static std::span<Row<float>> rowsOf(Limb& limb);
    static bool choose(Limb& limb, bool onlyFree);
    static void factor(std::span<Limb> limbs);
    static void eliminate(Limb& limb);
    static void substitute(std::span<Limb> limbs);
    static bool clampToBounds(Limb& limb);
    static void solve(std::span<Limb> limbs, bool aimedAnew);

    Array<Limb> limbs_;
    Array<Node> nodes_;  // for each member
    Array<Row<float>> rows_;
    Array<Equation> equations_;
    Array<float> couplings_;
    Array<double> multipliers_;
};

}  // namespace hazumi
