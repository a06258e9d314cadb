#include "math/processor.hpp"
#include "solver/kernel_table.hpp"

namespace hazumi {

#if !HAZUMI_WASM_SIMD  // a page should not have to download the reference
constinit const Kernels scalarKernels = kernelTable<float>(InstructionSet::Scalar);
#endif

const Kernels& chooseKernels([[maybe_unused]] InstructionSet wanted) {
#if !HAZUMI_WASM_SIMD
    if (wanted == InstructionSet::Scalar) return scalarKernels;
#endif
#if HAZUMI_X86
    const InstructionSet widest = widestInstructionSet();
    if (wanted == InstructionSet::Best || wanted > widest) wanted = widest;
    if (wanted == InstructionSet::Avx512) return avx512Kernels;
    if (wanted == InstructionSet::Avx2) return avx2Kernels;
#endif
    return simd128Kernels;
}

const Kernels& fittingKernels(const Kernels& widest, Index count) {
    if (count <= 4 && widest.lanes > 4) return simd128Kernels;
#if HAZUMI_X86
    if (count <= 8 && widest.lanes > 8) return avx2Kernels;
#endif
    return widest;  // NOLINT(*-return-const-ref-from-parameter): every table is static
}

}  // namespace hazumi
