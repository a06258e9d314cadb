#include "base/compiler.hpp"

#if HAZUMI_X86
#include "math/simd/avx512.hpp"
#include "soft/kernel_table.hpp"

namespace hazumi::soft {

constinit const SoftKernels avx512SoftKernels = softKernelTable<Float16>();

}  // namespace hazumi::soft
#endif
