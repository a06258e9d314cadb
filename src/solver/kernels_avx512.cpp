#include "base/compiler.hpp"

#if HAZUMI_X86
#include "math/simd/avx512.hpp"
#include "solver/kernel_table.hpp"

namespace hazumi {

constinit const Kernels avx512Kernels = kernelTable<Float16>(InstructionSet::Avx512);

}  // namespace hazumi
#endif
