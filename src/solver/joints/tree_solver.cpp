#include "solver/joints/tree_solver.hpp"

#include <utility>

namespace hazumi {
namespace {

using Vector6 = TreeSolver::Vector6;

// The last of these leaves out every row that has a bound, so it cannot fail.
constexpr int maxAttempts = 4;

double dot6(const Vector6& a, const Vector6& b) {
    return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

void addTo(Vector6& sum, const Vector6& term, double times) {
    for (std::size_t i = 0; i < 6; ++i) sum[i] += term[i] * times;
}

Vector6 multiply(const std::array<Vector6, 6>& symmetric, const Vector6& v) {
    Vector6 result{};
    for (std::size_t i = 0; i < 6; ++i) addTo(result, symmetric[i], v[i]);
    return result;
}

std::array<Vector6, 6> inverseMassOf(const JointEnd<float>& end) {
    const Vec3& m = end.inverseMass;
    const Sym3& w = end.inverseInertia;
    return {{{m.x, 0, 0, 0, 0, 0},
             {0, m.y, 0, 0, 0, 0},
             {0, 0, m.z, 0, 0, 0},
             {0, 0, 0, w.xx, w.xy, w.xz},
             {0, 0, 0, w.xy, w.yy, w.yz},
             {0, 0, 0, w.xz, w.yz, w.zz}}};
}

Vector6 jacobianOf(const JointBlock<float>& block, const Row<float>& row, bool ofA) {
    const double sign = ofA ? 1 : -1;
    const Vec3d linear = toDouble(row.direction.linear) * sign;
    const Vec3d angular =
        cross(toDouble(ofA ? block.a.arm : block.b.arm), linear) + toDouble(row.direction.angular) * sign;
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

Vector6 jacobianOf(const MachineJoint& machine, const Row<float>& row, bool ofA) {
    const auto& [linear, angular] = machine.jacobian(row, ofA ? 0 : 1);
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

/// Calls `change(a, b)` with the velocities of a joint's bodies.
template <class Change>
void changeVelocities(RowJoints<float>& joint, const Change& change) {
    Velocity<float> a = joint.bodyA.velocity(), b = joint.bodyB.velocity();
    change(a, b);
    joint.bodyA.setVelocity(a);
    joint.bodyB.setVelocity(b);
}

void applyImpulse(RowJoints<float>& joint, const Screw<float>& impulse) {
    changeVelocities(joint, [&](Velocity<float>& a, Velocity<float>& b) { joint.block.apply(impulse, a, b); });
}

// Corrects the rows' demands by the arcError. Returns whether the gap that it leaves is more than an arm's rounding.
bool correctArcs(RowJoints<float>& joint, float substep) {
    JointBlock<float>& block = joint.block;
    const Vec3 error = arcError(joint.bodyA.posture().spin, joint.bodyA.velocity().angular, block.a.arm, substep) -
                       arcError(joint.bodyB.posture().spin, joint.bodyB.velocity().angular, block.b.arm, substep);
    for (Row<float>& row : std::span(block.rows, static_cast<std::size_t>(block.count))) {
        if (!row.rule.is(Law::Lock)) continue;
        row.low -= dot(row.direction.linear, error);
        row.high = row.low;
    }
    return lengthSquared(error * substep) >
           square(roundingShare) * (lengthSquared(block.a.arm) + lengthSquared(block.b.arm));
}

}  // namespace

TreeSolver::TreeSolver(Memory memory)
    : limbs_(memory), nodes_(memory), rows_(memory), equations_(memory), couplings_(memory), multipliers_(memory) {}

void TreeSolver::layOut(const JointPlan& plan, const Joints& joints, std::span<MachineJoint> machines) {
    std::size_t rows = 0, couplings = 0;
    for (const Branch& branch : plan.branches) {
        rows += joints[branch.link.item].rowCount;
        couplings += static_cast<std::size_t>(JointBlock<float>::couplingCount(joints[branch.link.item].rowCount));
    }
    limbs_.resize(plan.branches.size());
    nodes_.resize(plan.branches.empty() ? 0 : plan.members.size());
    rows_.resize(rows);
    equations_.resize(rows);
    couplings_.resize(couplings);
    multipliers_.resize(couplings);

    rows = couplings = 0;
    for (Index i = 0; i < limbs_.count(); ++i) {
        Limb& limb = limbs_[i];
        limb.branch = plan.branches[i];
        limb.machine = limb.branch.machine == none ? nullptr : &machines[limb.branch.machine];
        const Link& link = limb.branch.link;
        const bool childIsA = limb.branch.childIsA;
        limb.child = link.movesA && link.movesB ? &nodes_[childIsA ? link.a : link.b] : nullptr;
        limb.parent = &nodes_[childIsA ? link.b : link.a];
        limb.equations = equations_.data() + rows;
        limb.multipliers = multipliers_.data() + couplings;
        JointBlock<float>& block = limb.joint.block;
        block.rows = rows_.data() + rows;
        block.couplings = couplings_.data() + couplings;
        block.count = joints[link.item].rowCount;
        rows += static_cast<std::size_t>(block.count);
        couplings += static_cast<std::size_t>(JointBlock<float>::couplingCount(block.count));
    }
}

std::span<Row<float>> TreeSolver::rowsOf(Limb& limb) {
    if (limb.machine != nullptr) return limb.machine->rows();
    return {limb.joint.block.rows, static_cast<std::size_t>(limb.joint.block.count)};
}

void TreeSolver::prepare(const KernelContext& context, const JointTree& tree) {
    for (Limb& limb : limbsOf(tree)) {
        limb.joint.name(context.joints, {&limb.branch.link, 1});
        limb.joint.firmness = limb.branch.firmness;
        if (limb.machine == nullptr) limb.joint.prepare(context);
        limb.count = -1;  // nothing is factored
        limb.bounded = false;
        for (const Row<float>& row : rowsOf(limb))
            limb.bounded = limb.bounded || !(row.rule.is(Law::Lock) || row.rule.is(Law::Idle));
    }
}

void TreeSolver::warmStart(const KernelContext& context, const JointTree& tree) {
    for (Limb& limb : limbsOf(tree))
        if (limb.machine == nullptr)
            changeVelocities(limb.joint,
                             [&](Velocity<float>& a, Velocity<float>& b) { limb.joint.warmStart(context, a, b); });
}

void TreeSolver::push(const KernelContext& context, const JointTree& tree) {
    for (Limb& limb : limbsOf(tree))
        if (limb.machine == nullptr)
            changeVelocities(limb.joint,
                             [&](Velocity<float>& a, Velocity<float>& b) { limb.joint.beginPush(context, a, b); });
    solve(limbsOf(tree), false);

    bool shows = false;
    for (Limb& limb : limbsOf(tree))
        shows = (limb.machine == nullptr && correctArcs(limb.joint, context.substep)) || shows;
    if (shows) solve(limbsOf(tree), false);
}

void TreeSolver::relax(const KernelContext& context, const JointTree& tree) {
    for (Limb& limb : limbsOf(tree))
        if (limb.machine == nullptr)
            limb.joint.beginRelax(context, limb.joint.bodyA.velocity(), limb.joint.bodyB.velocity());
    solve(limbsOf(tree), true);
    for (Limb& limb : limbsOf(tree))
        if (limb.machine == nullptr) limb.joint.endRelax();
}

// Lists the rows that take part. Returns whether they differ from those that were factored.
bool TreeSolver::choose(Limb& limb, bool onlyFree) {
    constexpr float anyImpulse = 1e20f;
    int count = 0;
    bool changed = false;
    for (Row<float>& row : rowsOf(limb)) {
        const bool oneSided = row.low < row.high;
        if ((oneSided && row.impulse == 0) || abs(row.impulse) >= row.most * 0.9999f) continue;
        if (onlyFree && (oneSided || row.most < anyImpulse)) continue;
        Equation& equation = limb.equations[count++];
        changed = changed || equation.row != &row || equation.resistance != row.resistance;
        equation.row = &row;
        equation.resistance = row.resistance;
        equation.speed = row.impulse > 0 ? row.low : row.high;
        equation.least = oneSided && row.impulse > 0 ? 0 : -row.most;
        equation.most = oneSided && row.impulse < 0 ? 0 : row.most;
    }
    return std::exchange(limb.count, count) != count || changed;
}

void TreeSolver::factor(std::span<Limb> limbs) {
    for (Limb& limb : limbs) {
        JointBlock<float>& block = limb.joint.block;
        if (limb.machine != nullptr) {
            block.a = limb.machine->end(0);
            block.b = limb.machine->end(1);
        }
        limb.parent->inverseMass = inverseMassOf(limb.branch.childIsA ? block.b : block.a);
        if (limb.child != nullptr) limb.child->inverseMass = inverseMassOf(limb.branch.childIsA ? block.a : block.b);
    }
    for (Limb& limb : limbs) eliminate(limb);
}

// K = L D L^T, a row at a time. The inverseMasses come out as L^-1 Jp Wp.
void TreeSolver::eliminate(Limb& limb) {
    double* multipliers = limb.multipliers;
    for (int i = 0; i < limb.count; multipliers += i++) {
        Equation& equation = limb.equations[i];
        const auto aim = [&](const auto& joint) {
            equation.child = jacobianOf(joint, *equation.row, limb.branch.childIsA);
            equation.parent = jacobianOf(joint, *equation.row, !limb.branch.childIsA);
        };
        limb.machine != nullptr ? aim(*limb.machine) : aim(limb.joint.block);
        const Vector6 ofChild = limb.child != nullptr ? multiply(limb.child->inverseMass, equation.child) : Vector6{};
        const Vector6 ofParent = multiply(limb.parent->inverseMass, equation.parent);
        equation.response = ofParent;

        double pivot = dot6(equation.child, ofChild) + dot6(equation.parent, ofParent);
        double couplings[maxJointRows];
        const double* earlier = limb.multipliers;
        for (int k = 0; k < i; earlier += k++) {
            const Equation& other = limb.equations[k];
            couplings[k] = dot6(other.child, ofChild) + dot6(other.parent, ofParent);
            for (int j = 0; j < k; ++j) couplings[k] -= earlier[j] * couplings[j];
            multipliers[k] = couplings[k] * other.inversePivot;
            pivot -= multipliers[k] * couplings[k];
            addTo(equation.response, other.response, -multipliers[k]);
        }
        equation.inversePivot = inverseOrZero(max(pivot, 0.0) + equation.resistance);
    }
    for (const Equation& equation : std::span(limb.equations, static_cast<std::size_t>(limb.count)))
        for (std::size_t i = 0; i < 6; ++i)
            addTo(limb.parent->inverseMass[i], equation.response, -equation.response[i] * equation.inversePivot);
}

// Finds each equation's change of impulse.
void TreeSolver::substitute(std::span<Limb> limbs) {
    const auto clearCarried = [&] {
        for (Limb& limb : limbs) {
            limb.parent->carried = {};
            if (limb.child != nullptr) limb.child->carried = {};
        }
    };

    clearCarried();
    for (Limb& limb : limbs) {
        const Screw<float> velocity =
            limb.joint.block.velocity(limb.joint.bodyA.velocity(), limb.joint.bodyB.velocity());
        const Vector6 ofParent = limb.parent->carried,
                      ofChild = limb.child != nullptr ? limb.child->carried : Vector6{};
        const double* multipliers = limb.multipliers;
        for (int i = 0; i < limb.count; multipliers += i++) {
            Equation& equation = limb.equations[i];
            const Row<float>& row = *equation.row;
            const float speed = limb.machine != nullptr ? limb.machine->speed(row) : dot(row.direction, velocity);
            equation.change = double{equation.speed - speed - row.compliance * row.impulse} -
                              dot6(equation.child, ofChild) - dot6(equation.parent, ofParent);
            for (int k = 0; k < i; ++k) equation.change -= multipliers[k] * limb.equations[k].change;
            addTo(limb.parent->carried, equation.response, equation.change * equation.inversePivot);
        }
    }

    clearCarried();
    for (std::size_t index = limbs.size(); index-- > 0;) {
        Limb& limb = limbs[index];
        const Vector6 onParent = limb.parent->carried;
        for (int k = limb.count - 1; k >= 0; --k) {
            Equation& equation = limb.equations[k];
            equation.change = (equation.change - dot6(equation.response, onParent)) * equation.inversePivot;
            for (int i = k + 1; i < limb.count; ++i)
                equation.change -= limb.multipliers[i * (i - 1) / 2 + k] * limb.equations[i].change;
            addTo(limb.parent->carried, equation.parent, equation.change);
            if (limb.child != nullptr) addTo(limb.child->carried, equation.child, equation.change);
        }
    }
}

// Sets the rows that would leave their bounds to those, and returns whether there were any.
bool TreeSolver::clampToBounds(Limb& limb) {
    bool clamped = false;
    for (const Equation& equation : std::span(limb.equations, static_cast<std::size_t>(limb.count))) {
        Row<float>& row = *equation.row;
        const float wanted = row.impulse + static_cast<float>(equation.change);
        const float allowed = clamp(wanted, equation.least, equation.most);
        if (allowed == wanted) continue;
        const float change = allowed - std::exchange(row.impulse, allowed);
        limb.machine != nullptr
            ? limb.machine->apply(row, change)
            : applyImpulse(limb.joint, {row.direction.linear * change, row.direction.angular * change});
        clamped = true;
    }
    return clamped;
}

void TreeSolver::solve(std::span<Limb> limbs, bool aimedAnew) {
    // A sweep joint by joint tells which limits and motors bear a load.
    for (Limb& limb : limbs)
        if (limb.bounded && limb.machine != nullptr)
            limb.machine->sweep();
        else if (limb.bounded)
            changeVelocities(limb.joint, [&](Velocity<float>& a, Velocity<float>& b) { limb.joint.solve(a, b); });

    for (int attempt = 1; attempt <= maxAttempts; ++attempt) {
        bool stale = aimedAnew, clamped = false;
        for (Limb& limb : limbs) stale = choose(limb, attempt == maxAttempts) || stale;
        if (stale) factor(limbs);
        substitute(limbs);
        for (Limb& limb : limbs) clamped = (limb.bounded && clampToBounds(limb)) || clamped;
        if (!clamped) break;
    }

    for (Limb& limb : limbs) {
        Screw<float> sum;
        for (const Equation& equation : std::span(limb.equations, static_cast<std::size_t>(limb.count))) {
            equation.row->impulse += static_cast<float>(equation.change);
            sum.add(equation.row->direction, static_cast<float>(equation.change));
            if (limb.machine != nullptr) limb.machine->apply(*equation.row, static_cast<float>(equation.change));
        }
        if (limb.machine == nullptr) applyImpulse(limb.joint, sum);
    }
}

}  // namespace hazumi
