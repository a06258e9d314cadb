// Every kernel, for one width of float.
#pragma once

#include "solver/ball_kernel.hpp"
#include "solver/contact_kernel.hpp"
#include "solver/watch_kernel.hpp"

namespace hazumi {

template <class Real>
constexpr Kernels kernelTable(InstructionSet instructionSet) {
    Kernels table{.instructionSet = instructionSet, .lanes = laneCount<Real>, .contacts = {}};
    table.contacts[OnePoint] = KernelsOf<ContactBatch<Real, 1, false>, Real>::table;
    table.contacts[TwoPoints] = KernelsOf<ContactBatch<Real, 2, false>, Real>::table;
    table.contacts[FourPoints] = KernelsOf<ContactBatch<Real, 4, false>, Real>::table;
    table.contacts[WithExtras] = KernelsOf<ContactBatch<Real, 4, true>, Real>::table;
    table.contacts[TwoBalls] = KernelsOf<BallBatch<Real>, Real>::table;
    table.checkWatches = checkWatches<Real>;
    return table;
}

extern const Kernels scalarKernels, simd128Kernels, avx2Kernels, avx512Kernels;

}  // namespace hazumi
