#include "base/compiler.hpp"

#if HAZUMI_X86
#include "math/simd/avx2.hpp"
#include "pipeline/wide/kernel_table.hpp"

namespace hazumi {

constinit const StepKernels avx2StepKernels = stepKernelTable<Float8>();

}  // namespace hazumi
#endif
