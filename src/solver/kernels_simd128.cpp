#include "solver/kernel_table.hpp"

namespace hazumi {

constinit const Kernels simd128Kernels = kernelTable<Float4>(InstructionSet::Simd128);

}  // namespace hazumi
