// Every kernel, for one width of float.
#pragma once

#include "solver/contacts/ball_kernel.hpp"
#include "solver/contacts/contact_kernel.hpp"
#include "solver/joints/chain_kernel.hpp"
#include "solver/joints/posture_kernel.hpp"

namespace hazumi {

template <class Real>
constexpr Kernels kernelTable(InstructionSet instructionSet) {
    Kernels table{.instructionSet = instructionSet, .lanes = laneCount<Real>, .contacts = {}};
    table.contacts[OnePoint] = KernelsOf<ContactBatch<Real, 1, false>, Real>::table;
    table.contacts[TwoPoints] = KernelsOf<ContactBatch<Real, 2, false>, Real>::table;
    table.contacts[FourPoints] = KernelsOf<ContactBatch<Real, 4, false>, Real>::table;
    table.contacts[WithExtras] = KernelsOf<ContactBatch<Real, 4, true>, Real>::table;
    table.contacts[TwoBalls] = KernelsOf<BallBatch<Real>, Real>::table;
    table.joints[PlainBall] = JointKernelsOf<BallJointBatch<Real>, Real>::table;
    table.joints[OneRow] = rowJointKernels<Real, 1>;
    table.joints[SixRows] = rowJointKernels<Real, 6>;
    table.joints[EightRows] = rowJointKernels<Real, 8>;
    table.joints[ManyRows] = rowJointKernels<Real, maxJointRows>;
    table.chains = Chains<Real>::table;
    table.turnMembers = turnMembers<Real>;
    return table;
}

extern const Kernels scalarKernels, simd128Kernels, avx2Kernels, avx512Kernels;

}  // namespace hazumi
