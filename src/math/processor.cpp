#include "math/processor.hpp"

#include "base/compiler.hpp"

namespace hazumi {

InstructionSet widestInstructionSet() {
#if HAZUMI_X86
    if (HAZUMI_HAS_AVX512()) return InstructionSet::Avx512;
    if (HAZUMI_HAS_AVX2()) return InstructionSet::Avx2;
#endif
    return InstructionSet::Simd128;
}

}  // namespace hazumi
