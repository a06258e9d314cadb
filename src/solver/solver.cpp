#include "solver/solver.hpp"

#include "math/wide.hpp"

namespace hazumi {
namespace {

constexpr Index bodiesPerTask = 1024;

// A contact's stiffness is a compromise. Below about 50 Hz a tower of 20 cubes buckles. Above about a quarter of the
// substep rate, pushing out lags so far behind a tall pile's breathing that it feeds it. Heavy damping makes that
// push gentle, and undoes overlap without a bounce.
Softness contactSoftness(float substep) { return softness(min(53.0f, 0.22f / substep), 14, substep); }

/// A SpatialVector as two wide floats.
struct Packed {
    Float4 linear, angular;

    explicit Packed(const SpatialVector<float>& twist)
        : linear(Float4::load(&twist.linear.x)), angular(Float4::load(&twist.angular.x)) {}
    Packed(Float4 linearPart, Float4 angularPart) : linear(linearPart), angular(angularPart) {}
    Packed operator+(const Packed& other) const { return {linear + other.linear, angular + other.angular}; }
    Packed operator-(const Packed& other) const { return {linear - other.linear, angular - other.angular}; }
    Packed operator*(float factor) const { return {linear * factor, angular * factor}; }

    /// Stores it with no load.
    void store(SpatialVector<float>& twist) const {
        linear.store(&twist.linear.x);
        angular.store(&twist.angular.x);
        twist.load = 0;
    }
};

}  // namespace

Solver::Solver(Memory memory, Workers& workers, const Kernels& kernels)
    : drives(memory),
      contactNotices(memory),
      joints(memory, workers, kernels),
      workers_(workers),
      contacts_(memory, workers, kernels, &Kernels::contacts) {}

void Solver::solve(Bodies& bodies, Pairs& pairs, Joints& allJoints, ColorGraph& contactColors,
                   const WorldSettings& settings) {
    const auto substep = static_cast<float>(settings.deltaTime / settings.substeps);
    const KernelContext context{.movements = bodies.movements.data(),
                                .poses = bodies.poses.data(),
                                .inverseMasses = bodies.inverseMasses.data(),
                                .contacts = pairs.contacts.items.data(),
                                .step = static_cast<float>(settings.deltaTime),
                                .substep = substep,
                                .contactSoftness = contactSoftness(substep),
                                .minHitSpeed = settings.minHitSpeed};

    joints.prepare(allJoints, bodies, drives, context);
    contacts_.prepare(contactColors, context);
    for (int i = 0; i < settings.substeps; ++i) {
        integrateVelocities(bodies, substep, i == 0);
        if (i == 0) contacts_.forEachColor(&ConstraintKernels::warmStart, context);
        if (i == 0) joints.warmStart();
        joints.push();
        contacts_.forEachColor(&ConstraintKernels::push, context);
        integratePositions(bodies, substep);
        joints.turnBodies();
        joints.relax();
        contacts_.forEachColor(&ConstraintKernels::relax, context);
    }
    joints.store();
    contactNotices.clear();
    contacts_.store(context, contactNotices);
}

// Each substep starts from the impulses of the one before. Those changed the velocity by exactly
// velocity - unforced, so adding that again warm starts all constraints without a sweep over them.
void Solver::integrateVelocities(Bodies& bodies, float substep, bool first) {
    workers_.parallelFor(bodies.awake.count(), bodiesPerTask, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            SpatialVector<float>& stored = bodies.velocity(bodies.awake[i]);
            const Packed velocity(stored);
            const Packed unforced = velocity + Packed(drives[i].acceleration) * substep;
            (first ? unforced : unforced + (velocity - Packed(drives[i].unforced))).store(stored);
            unforced.store(drives[i].unforced);
        }
    });
}

void Solver::integratePositions(Bodies& bodies, float substep) {
    workers_.parallelFor(bodies.awake.count(), bodiesPerTask, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            Movement& movement = bodies.movements[bodies.awake[i]];
            (Packed(movement.shift) + Packed(movement.velocity) * substep).store(movement.shift);
        }
    });
}

}  // namespace hazumi
