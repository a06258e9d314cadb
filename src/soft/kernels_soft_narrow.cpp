#include "soft/kernel_table.hpp"

namespace hazumi::soft {

constinit const SoftKernels narrowKernels = softKernelTable<Float4>();

const SoftKernels& softKernelsFor([[maybe_unused]] InstructionSet instructionSet) {
#if HAZUMI_X86
    if (instructionSet == InstructionSet::Avx512) return avx512SoftKernels;
    if (instructionSet == InstructionSet::Avx2) return avx2SoftKernels;
#endif
    return narrowKernels;
}

}  // namespace hazumi::soft
