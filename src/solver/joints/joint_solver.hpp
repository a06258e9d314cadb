// The joints' part in each stage of a substep: trees and chains are solved directly, and all other joints are swept.
#pragma once

#include "solver/joints/chain_solver.hpp"
#include "solver/joints/tree_solver.hpp"
#include "solver/schedule.hpp"

namespace hazumi {

class JointSolver {
public:
    JointSolver(Memory memory, Workers& workers, const Kernels& kernels);

    /// Takes on these joints, which are in rising order and make up whole assemblies. It keeps its plan if they are
    /// those that it has, and of the same `edition`.
    void plan(const Joints& joints, const Bodies& bodies, std::span<const Index> active, std::uint64_t edition);
    [[nodiscard]] bool turns(Index body) const { return plan_.memberOf(body) != none; }

    /// It may change the inertia of bodies for the slice, so it comes before the contacts are prepared.
    void prepare(Joints& joints, Bodies& bodies, std::span<Drive> drives, KernelContext context);
    void warmStart();
    void push();
    void turnBodies();
    void relax();
    /// Keeps the forces, and lists the joints that they break.
    void store();

    /// Returns the rotation in which the slice leaves a dynamic member, and gives it back its true inertia.
    Quat release(Joints& joints, Bodies& bodies, Index body) const;

    Array<Notice> notices;

private:
    void prepareMember(const Joints& joints, Bodies& bodies, std::span<Drive> drives, Index member);
    void forEachTree(void (TreeSolver::*stage)(const KernelContext&, const JointTree&));

    Workers& workers_;
    const Kernels& kernels_;
    JointPlan plan_;
    Schedule schedule_;
    TreeSolver trees_;
    ChainSolver chains_;
    Array<MachineJoint> machines_;
    Collector<Notice> treeNotices_;
    KernelContext context_;
    Array<Member> members_;
    Array<Posture<float>> postures_;
    // For the members that do not move. Sweeps write to those too, and another solver may be reading the bodies.
    Array<Movement> stills_;
    std::uint64_t edition_ = 0;
};

}  // namespace hazumi
