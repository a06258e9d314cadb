#include "base/compiler.hpp"

#if HAZUMI_X86
#include "math/simd/avx2.hpp"
#include "solver/kernel_table.hpp"

namespace hazumi {

constinit const Kernels avx2Kernels = kernelTable<Float8>(InstructionSet::Avx2);

}  // namespace hazumi
#endif
