// The loops of a substep that run in as many lanes as the processor has, and what they read. Each takes batches of
// four, several at a time, and gives the bits that it would give them one by one.
#pragma once

#include "hazumi/settings.hpp"
#include "math/lanes.hpp"
#include "soft/model.hpp"

namespace hazumi::soft {

/// A vector that loads as one wide float.
template <class Real>
struct Padded {
    Vector3<Real> v;
    Real w{};
};
using Vec4 = Padded<float>;

/// Ends a substep for some nodes, and begins the next. soft/group.hpp says what the lists hold.
struct Advance {
    Vec4 *shifts, *starts, *aheads, *velocities;
    const Vec4* accelerations;
    float rate;  // 1/s, of the substep that ends
    float next;  // s
};

/// Edges of a cloth that share no node. But for the batches and the shifts, the lists have one number for each lane.
struct EdgeSweep {
    const EdgeBatch* batches;
    Vec4* shifts;
    const float *x, *y, *z;  // m, from a's place to b's
    const float* whole;      // 1, or 0 once it is torn; null if the cloth cannot tear
    float* creeps;           // m
    float creepRate;         // the share of the way that creep goes in a substep
    float pushShare;         // of its error that an edge puts right if it is too short
};

/// One sweep makes an edge a spring with no damping, on which a ball would bounce for ever. So it creeps as a real
/// fibre does: its length at rest takes on this share of its stretch.
inline constexpr float creepShare = 0.35f;

/// Lamé's constants, in Pa for a solid and N/m for a sheet.
struct Lame {
    float mu = 0, lambda = 0;
};

/// Adds the forces of elements of one kind.
struct ElementSweep {
    const ElementBatch* batches;
    const Vec4* probes;  // m, where the nodes are
    Vec4* forces;        // N
    Lame lame;
    float stretch, shear;  // N/m, of a weave
    float bending;         // N m
};

/// Four nodes that may touch one obstacle which stands still. Each has a plane with all of that behind it.
struct SeatBatch {
    Index nodes[softLanes];
    float normals[3][softLanes];
    float heights[softLanes];        // m above the plane; infinite in a lane to spare
    float measuredAt[3][softLanes];  // m, the node's shift then
    float pushes[3][softLanes];      // kg m that the node has been given
};

struct SeatSweep {
    SeatBatch* batches;
    Vec4* shifts;
    const Vec4* starts;
    Vec4* grounds;  // null if nothing else presses on the nodes
    Vec3 drift;     // m that the surface goes in a substep
    float radius, leeway, staticFriction, dynamicFriction;
    float substep;   // s
    float* deepest;  // m; raised to the most that a node is moved
    /// Sets the plane anew for a node that has slid further than the leeway.
    void (*remeasure)(const void* context, SeatBatch& batch, Index lane);
    const void* context;
};

/// How far a contact parts two things that overlap by `depth` m, and came `closing` m nearer in this substep. It undoes
/// that and half as much again, which bears any load. An overlap that nothing presses on goes by a little at a time.
template <class Real>
HAZUMI_INLINE Real partingOf(Real depth, Real closing, float substep) {
    constexpr float partingSpeed = 0.3f;  // m/s
    return min(depth, max(closing, Real(0.0f)) * 1.5f + partingSpeed * substep);
}

/// Takes the items from `first` up to `end`, whose number is a multiple of its table's `batches`.
template <class Sweep>
using Kernel = void (*)(const Sweep& sweep, Index first, Index end);

struct SoftKernels {
    Index batches;  // that it takes at a time
    Kernel<Advance> advanceNodes;
    Kernel<EdgeSweep> pullEdges;
    Kernel<SeatSweep> pressSeats;
    Kernel<ElementSweep> addTetrahedra, addMembranes, addWeave, addHinges;
};

extern const SoftKernels narrowKernels, avx2SoftKernels, avx512SoftKernels;

/// The processor must have that set.
const SoftKernels& softKernelsFor(InstructionSet instructionSet);

/// Gives a wide kernel all that fills its lanes, and the narrow one the rest.
template <class Sweep>
void runKernel(const SoftKernels& wide, Kernel<Sweep> SoftKernels::* kernel, const Sweep& sweep, Index first,
               Index end) {
    const Index middle = end - ((end - first) & (wide.batches - 1));
    if (first < middle) (wide.*kernel)(sweep, first, middle);
    if (middle < end) (narrowKernels.*kernel)(sweep, middle, end);
}

}  // namespace hazumi::soft
