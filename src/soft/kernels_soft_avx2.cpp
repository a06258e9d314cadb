#include "base/compiler.hpp"

#if HAZUMI_X86
#include "math/simd/avx2.hpp"
#include "soft/kernel_table.hpp"

namespace hazumi::soft {

constinit const SoftKernels avx2SoftKernels = softKernelTable<Float8>();

}  // namespace hazumi::soft
#endif
