#include "solver/solver.hpp"

#include "math/wide.hpp"

namespace hazumi {
namespace {

constexpr Index bodiesPerTask = 1024;
// Repeating a change of velocity repeats its rounding too, which no constraint answers for. So after this many
// substeps the impulses are applied anew by a sweep.
constexpr int substepsPerWarmStart = 16;
constexpr float leastBlow = 0.03f;  // m/s; nothing slower bounces

/// A velocity, a shift or an acceleration as two wide floats.
struct Packed {
    Float4 linear, angular;

    template <class Motion>
    explicit Packed(const Motion& motion)
        : linear(Float4::load(&motion.linear.x)), angular(Float4::load(&motion.angular.x)) {}
    Packed(Float4 linearPart, Float4 angularPart) : linear(linearPart), angular(angularPart) {}
    Packed operator+(const Packed& other) const { return {linear + other.linear, angular + other.angular}; }
    Packed operator-(const Packed& other) const { return {linear - other.linear, angular - other.angular}; }
    Packed operator*(float factor) const { return {linear * factor, angular * factor}; }

    void store(SpatialVector<float>& shift) const {
        linear.store(&shift.linear.x);
        angular.store(&shift.angular.x);
        shift.unused = 0;
    }

    void store(Velocity<float>& velocity) const {
        linear.store(&velocity.linear.x);
        angular.store(&velocity.angular.x);
        velocity.normalImpulses = 0;
    }
};

}  // namespace

Solver::Solver(Memory memory, Workers& workers, const Kernels& kernels)
    : startVelocities(memory),
      contactNotices(memory),
      workers_(workers),
      contacts_(memory, workers, kernels, &Kernels::contacts) {}

void Solver::solve(const Tier& tier, Bodies& bodies, Pairs& pairs, Joints& joints, std::span<Drive> drives,
                   float minHitSpeed) {
    KernelContext context{.movements = bodies.movements.data(),
                          .poses = bodies.poses.data(),
                          .inverseMasses = bodies.inverseMasses.data(),
                          .contacts = pairs.contacts.items.data(),
                          .start = tier.start,
                          .duration = tier.duration,
                          .substep = tier.substep(),
                          .contactSoftness = contactSoftness(tier.substep(), tier.damped),
                          .minHitSpeed = minHitSpeed};
    startVelocities.resize(tier.slots.size());
    workers_.parallelFor(startVelocities.count(), bodiesPerTask, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i)
            startVelocities[i] = bodies.velocity(bodies.awake[tier.slots[i]]);
    });

    tier.joints.prepare(joints, bodies, drives, context);
    contacts_.prepare(tier.contacts, context);
    busyStages_.clear();
    for (SubstepStage* stage : stages)
        if (stage->begin(tier, drives)) busyStages_.push_back(stage);
    for (int i = 0; i < tier.substeps; ++i) {
        const bool warmStarts = i % substepsPerWarmStart == 0;
        integrateVelocities(tier, bodies, drives, !warmStarts);
        if (warmStarts) contacts_.forEachColor(&ConstraintKernels::warmStart, context);
        if (warmStarts) tier.joints.warmStart();
        if (warmStarts)
            for (SubstepStage* stage : busyStages_) stage->warmStart();
        for (SubstepStage* stage : busyStages_) stage->push();
        // Joints come last. They are far stiffer than contacts, and if a contact left them an error to mend in every
        // substep, their mending would lag behind the motion and feed it.
        contacts_.forEachColor(&ConstraintKernels::push, context);
        tier.joints.push();
        integratePositions(tier, bodies);
        for (SubstepStage* stage : busyStages_) stage->follow();
        tier.joints.turnBodies();
        if (i == tier.substeps - 1) context.freshArrival = leastBlow * context.substep;
        contacts_.forEachColor(&ConstraintKernels::relax, context);
        tier.joints.relax();
    }
    tier.joints.store();
    contactNotices.clear();
    contacts_.store(context, contactNotices);
}

// Each substep starts from the impulses of the one before. Those changed the velocity by exactly
// velocity - unforced, so adding that again warm starts all constraints without a sweep over them.
void Solver::integrateVelocities(const Tier& tier, Bodies& bodies, std::span<Drive> drives, bool repeatImpulses) {
    const float substep = tier.substep();
    workers_.parallelFor(startVelocities.count(), bodiesPerTask, [&](Range range) {
        for (const Index slot : partOf(tier.slots, range)) {
            Velocity<float>& stored = bodies.velocity(bodies.awake[slot]);
            const Packed velocity(stored);
            const Packed unforced = velocity + Packed(drives[slot].acceleration) * substep;
            (repeatImpulses ? unforced + (velocity - Packed(drives[slot].unforced)) : unforced).store(stored);
            unforced.store(drives[slot].unforced);
        }
    });
}

void Solver::integratePositions(const Tier& tier, Bodies& bodies) {
    const float substep = tier.substep();
    workers_.parallelFor(startVelocities.count(), bodiesPerTask, [&](Range range) {
        for (const Index slot : partOf(tier.slots, range)) {
            Movement& movement = bodies.movements[bodies.awake[slot]];
            (Packed(movement.shift) + Packed(movement.velocity) * substep).store(movement.shift);
        }
    });
}

}  // namespace hazumi
