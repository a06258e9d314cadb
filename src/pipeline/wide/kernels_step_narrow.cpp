#include "pipeline/wide/kernel_table.hpp"

namespace hazumi {

constinit const StepKernels narrowStepKernels = stepKernelTable<Float4>();

const StepKernels& stepKernelsFor([[maybe_unused]] InstructionSet instructionSet, [[maybe_unused]] Index count) {
#if HAZUMI_X86
    if (instructionSet == InstructionSet::Avx512 && count > 8) return avx512StepKernels;
    if ((instructionSet == InstructionSet::Avx512 || instructionSet == InstructionSet::Avx2) && count > 4)
        return avx2StepKernels;
#endif
    return narrowStepKernels;
}

}  // namespace hazumi
