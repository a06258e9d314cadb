#include "solver/joints/joint_solver.hpp"

#include <algorithm>

#include "dynamics/inertia.hpp"
#include "solver/joints/posture_kernel.hpp"

namespace hazumi {
namespace {

constexpr Index membersPerTask = 256;

// A rigid row that is solved exactly is a spring of so many cycles in a substep. One that is swept must be softer.
constexpr float exactCycles = 0.5f;
constexpr float dampingRatio = 2;
// An error is undone in no less than a hundredth of a second, however short the substep. Relaxing takes back the speed
// of that only along the rows as they then stand, so faster mending makes energy where a chain snaps taut.
constexpr float maxMendingRate = 105;  // 1/s

// A link that is pulled from both ends with a force F swings about its centre at sqrt(F L / I) rad/s, which under a
// heavy load is more than a substep can follow, once effort is at its ceiling. It is then given the inertia that makes
// it a radian in a substep (after Andrews and others, 2017). Returns that inertia, in kg m^2.
float steadyingInertia(const Joints& joints, Index body, float substep) {
    float leverage = 0;
    joints.forEachOf(body, [&](Index joint) {
        leverage += joints[joint].sideOf(body) == 0 ? joints[joint].load.leverageA : joints[joint].load.leverageB;
    });
    return leverage * substep * substep;
}

bool isGuided(const Joints& joints, Index body) {
    bool guided = false;
    joints.forEachOf(body, [&](Index joint) { guided = guided || joints[joint].guides; });
    return guided;
}

// The added inertia starts at rest. Were it to share the body's spin, a changing load would pump energy in.
Vec3 steadiedSpin(const Body& body, const Quat& rotation, const Vec3& steadied, const Vec3& spin) {
    const Quat frame = rotation * body.principalAxes;
    const auto lost = [](float own, float all) { return all > own ? 1 - own / all : 0; };
    const Vec3 share{lost(body.moments.x, steadied.x), lost(body.moments.y, steadied.y),
                     lost(body.moments.z, steadied.z)};
    return spin - unlocked(rotate(frame, scaled(share, unrotate(frame, spin))), body.locks.rotation);
}

}  // namespace

JointSolver::JointSolver(Memory memory, Workers& workers, const Kernels& kernels)
    : notices(memory),
      workers_(workers),
      kernels_(kernels),
      plan_(memory),
      schedule_(memory, workers, kernels, &Kernels::joints),
      trees_(memory),
      chains_(memory, workers, kernels),
      machines_(memory),
      treeNotices_(memory, workers),
      members_(memory),
      postures_(memory),
      stills_(memory) {}

void JointSolver::plan(const Joints& joints, const Bodies& bodies, std::span<const Index> active,
                       std::uint64_t edition) {
    if (std::exchange(edition_, edition) == edition && plan_.isFor(active)) return;
    plan_.make(joints, bodies, active);
    machines_.assign(plan_.machines.begin(), plan_.machines.end());
    trees_.layOut(plan_, joints, machines_);
    chains_.layOut(plan_);
    members_.resize(plan_.members.size());
    postures_.resize(plan_.members.size());
    stills_.resize(plan_.members.size());
    members_[JointPlan::world] = {{}, &stills_[JointPlan::world], &stills_[JointPlan::world].velocity, {}};
}

void JointSolver::prepareMember(const Joints& joints, Bodies& bodies, std::span<Drive> drives, Index member) {
    const Index index = plan_.members[member];
    const Body& body = bodies[index];
    InverseMass<float>& response = bodies.inverseMasses[index];
    Movement& movement =
        bodies.isDynamic(index) || bodies.isAwake(index) ? bodies.movements[index] : stills_[member] = {};

    Vec3 moments = body.moments, spin = movement.velocity.angular;
    const float early = context_.start - bodies.poses[index].clock;  // s
    const Position center = body.center + toDouble(movement.velocity.linear * early);
    const Quat rotation =
        early == 0 ? bodies.poses[index].rotation : rotationBy(spin * early) * bodies.poses[index].rotation;
    if (bodies.isDynamic(index)) {
        const float least = steadyingInertia(joints, index, context_.substep);
        if (least > minComponent(moments) || early != 0) {
            Body steadied = body;
            moments = steadied.moments = max(moments, splat(least));
            response.angular = inverseInertia(steadied, rotation);
            spin = movement.velocity.angular = steadiedSpin(body, rotation, moments, spin);
        }
        // A spin that it was given since the last step may be one that its joints will not allow.
        spin = capped(spin, joints.attachments[index].lastSpin);
    }

    members_[member] = {
        center, &movement, bodies.isAwake(index) ? &drives[body.awakeIndex].unforced : &movement.velocity, {}};
    Posture<float>& posture = postures_[member];
    posture = {rotation, {}, response.linear, response.angular, spin, {}};
    if (body.tumbles) {
        members_[member].inertia = {body.principalAxes, moments, 1};
        posture.guided = isGuided(joints, index) ? 1 : 0;
        const Quat frame = rotation * body.principalAxes;
        const Vec3 local = unrotate(frame, spin);
        posture.spinRate =
            posture.inverseInertia * cross(rotate(frame, scaled(members_[member].inertia.moments, local)), spin);
    }
    distrustWildSpin(posture, context_.substep);
}

void JointSolver::prepare(Joints& joints, Bodies& bodies, std::span<Drive> drives, KernelContext context) {
    notices.clear();
    if (plan_.empty()) return;
    const Softness rigid = softness(exactCycles / context.substep, dampingRatio, context.substep);
    const Softness swept =
        softness(sqrt(jointStiffness) / (2 * static_cast<float>(pi) * context.substep), dampingRatio, context.substep);
    context.joints = {joints.records.data(),
                      joints.rows.items.data(),
                      plan_.splits.data(),
                      members_.data(),
                      postures_.data(),
                      swept,
                      min(rigid.biasRate, maxMendingRate),
                      rigid.impulseScale / rigid.massScale};
    context_ = context;
    workers_.parallelFor(members_.count(), membersPerTask, [&](Range range) {
        for (Index member = std::max(range.begin, Index{1}); member < range.end; ++member)
            prepareMember(joints, bodies, drives, member);
    });
    schedule_.prepare(plan_.colors.lists, context_);
    for (MachineJoint& machine : machines_) machine.prepare(context_, joints);
    forEachTree(&TreeSolver::prepare);
    chains_.run(&ChainKernels::prepare, context_);
}

void JointSolver::forEachTree(void (TreeSolver::*stage)(const KernelContext&, const JointTree&)) {
    workers_.parallelFor(plan_.trees.count(), 1, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) (trees_.*stage)(context_, plan_.trees[i]);
    });
}

void JointSolver::warmStart() {
    if (plan_.empty()) return;
    schedule_.forEachColor(&ConstraintKernels::warmStart, context_);
    for (MachineJoint& machine : machines_) machine.warmStart();
    forEachTree(&TreeSolver::warmStart);
    chains_.run(&ChainKernels::warmStart, context_);
}

void JointSolver::push() {
    if (plan_.empty()) return;
    schedule_.forEachColor(&ConstraintKernels::push, context_);
    for (MachineJoint& machine : machines_) machine.push(context_);
    forEachTree(&TreeSolver::push);
    chains_.run(&ChainKernels::push, context_);
}

void JointSolver::turnBodies() {
    if (plan_.empty()) return;
    workers_.parallelFor(members_.count(), membersPerTask,
                         [&](Range range) { kernels_.turnMembers(context_, range.begin, range.end); });
}

void JointSolver::relax() {
    if (plan_.empty()) return;
    schedule_.forEachColor(&ConstraintKernels::relax, context_);
    for (MachineJoint& machine : machines_) machine.relax(context_);
    forEachTree(&TreeSolver::relax);
    chains_.run(&ChainKernels::relax, context_);
    for (MachineJoint& machine : machines_) machine.endRelax();
}

void JointSolver::store() {
    if (plan_.empty()) return;
    workers_.parallelFor(plan_.trees.count(), 1, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i)
            trees_.store(context_, plan_.trees[i], [&](const Notice& notice) { treeNotices_.add(range, notice); });
    });
    chains_.run(&ChainKernels::store, context_);
    treeNotices_.drainInto(notices);
    for (MachineJoint& machine : machines_)
        if (machine.store(context_)) notices.push_back({machine.link.joint, 0, 0});
    schedule_.store(context_, notices);
}

Quat JointSolver::release(Joints& joints, Bodies& bodies, Index body) const {
    const Quat rotation = normalized(postures_[plan_.memberOf(body)].rotation);
    if (bodies[body].isotropic()) bodies.inverseMasses[body].angular = inverseInertia(bodies[body], rotation);
    joints.attachments[body].lastSpin = length(bodies.velocity(body).angular);
    return rotation;
}

}  // namespace hazumi
