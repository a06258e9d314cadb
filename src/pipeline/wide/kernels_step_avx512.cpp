#include "base/compiler.hpp"

#if HAZUMI_X86
#include "math/simd/avx512.hpp"
#include "pipeline/wide/kernel_table.hpp"

namespace hazumi {

constinit const StepKernels avx512StepKernels = stepKernelTable<Float16>();

}  // namespace hazumi
#endif
