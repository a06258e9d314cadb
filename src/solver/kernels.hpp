// The table of wide kernels. They are written once (the *_kernel.hpp files), compiled for each instruction set,
// and chosen when a world is made. They see only plain pointers, so that no library code is compiled for AVX.
#pragma once

#include <cstddef>

#include "dynamics/pairs.hpp"
#include "hazumi/settings.hpp"
#include "solver/color_graph.hpp"
#include "solver/joints/posture.hpp"
#include "solver/softness.hpp"

namespace hazumi {

struct KernelContext {
    Movement* movements = nullptr;
    const BodyPose<float>* poses = nullptr;
    const InverseMass<float>* inverseMasses = nullptr;
    ContactRecord* contacts = nullptr;

    float start = 0;                  // s into the step, at which the slice that is solved begins
    float duration = 0, substep = 0;  // s
    Softness contactSoftness;
    float minHitSpeed = 0;  // m/s
    // m. A point that closed a wider gap in this substep keeps its speed. It is infinite but in the last substep.
    float freshArrival = infinity;
    JointContext joints{};
};

/// Some constraints of one kind and colour, and the room for their batches. A batch holds one in each lane.
struct BatchRun {
    const Link* links = nullptr;
    Index count = 0;
    std::byte* batches = nullptr;
    Index perBatch = 1;  // as many as there are lanes, or one for constraints that share bodies
};

/// A constraint that the world must hear of after the step.
struct Notice {
    Index item;
    float speed;           // m/s at which a contact was hit, or 0
    float impulse;         // N s over the slice
    bool tooDeep = false;  // a contact that has sunk further into the level than its body may
};

using Sweep = void (*)(const KernelContext&, const BatchRun&);

/// The life of one kind of constraint in a step.
struct ConstraintKernels {
    Index batchBytes = 0;
    Sweep prepare = nullptr;    // fills the batches
    Sweep warmStart = nullptr;  // applies the last substep's impulses
    Sweep push = nullptr;       // solves, and pushes errors out
    Sweep relax = nullptr;      // solves again, which takes back the speed that pushing gave
    /// Keeps the forces for the next step. Writes at most one notice for each link, and returns their number.
    Index (*store)(const KernelContext&, const BatchRun&, Notice*) = nullptr;
};

/// How a joint lies in its chain.
template <class Real>
struct ChainTraits {
    Real sign{};         // 1 if its body a is the earlier in the chain, or else -1
    Real inverseMass{};  // 1/kg, of the whole chain, which each of its joints is stiff enough to bear
    Real unused{}, unusedToo{};
};

/// Chains of one length, at most as many as there are lanes. Joint k of the i-th is at k * count + i.
struct ChainRun {
    const Link* links;
    const ChainTraits<float>* traits;
    Index count, length;
    std::byte* room;
};

using ChainSweep = void (*)(const KernelContext&, const ChainRun&);

/// As ConstraintKernels. No joint of a chain can break, so there are no notices.
struct ChainKernels {
    Index jointBytes = 0;
    ChainSweep prepare = nullptr, warmStart = nullptr, push = nullptr, relax = nullptr, store = nullptr;
};

enum ContactKind : std::uint8_t { OnePoint, TwoPoints, FourPoints, WithExtras, TwoBalls };

struct Kernels {
    InstructionSet instructionSet = InstructionSet::Scalar;
    Index lanes = 1;
    ConstraintKernels contacts[ColorGraph::kindCount];
    ConstraintKernels joints[ColorGraph::kindCount]{};
    ChainKernels chains{};
    /// Turns some of the joints' members through a substep.
    void (*turnMembers)(const KernelContext&, Index begin, Index end) = nullptr;
};

/// The kernels for `wanted`, or for the widest narrower set that this processor has.
const Kernels& chooseKernels(InstructionSet wanted);
/// These kernels, or narrower and quicker ones if `count` constraints would leave half their lanes empty.
const Kernels& fittingKernels(const Kernels& widest, Index count);

}  // namespace hazumi
