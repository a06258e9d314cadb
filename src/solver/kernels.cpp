#include "math/processor.hpp"
#include "solver/kernel_table.hpp"

namespace hazumi {

template Index checkWatches<float>(const Travel<float>*, Watch*, Index, Index, Alarm*);

constinit const Kernels scalarKernels = kernelTable<float>(InstructionSet::Scalar);

const Kernels& chooseKernels(InstructionSet wanted) {
    if (wanted == InstructionSet::Scalar) return scalarKernels;
#if HAZUMI_X86
    const InstructionSet widest = widestInstructionSet();
    if (wanted == InstructionSet::Best || wanted > widest) wanted = widest;
    if (wanted == InstructionSet::Avx512) return avx512Kernels;
    if (wanted == InstructionSet::Avx2) return avx2Kernels;
#endif
    return simd128Kernels;
}

}  // namespace hazumi
