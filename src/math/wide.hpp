// Wide floats: several numbers, one to a lane, with the operators of one. A comparison gives a mask, and
// `select(mask, yes, no)` stands for `if`. Each lane gets the very bits that a plain float would.
//
// Float4 runs on every supported processor. Float8 and Float16 (in simd/) are for the solver's kernels alone.
#pragma once

#include "base/compiler.hpp"
#include "math/scalar.hpp"

#if HAZUMI_X86
#include "math/simd/sse2.hpp"
#elif HAZUMI_NEON
#include "math/simd/neon.hpp"
#elif HAZUMI_WASM_SIMD
#include "math/simd/wasm.hpp"
#else
#error "Hazumi needs x86-64, 64-bit ARM, or WebAssembly with SIMD (-msimd128)"
#endif

namespace hazumi {

template <class Real>
inline constexpr int laneCount = Real::lanes;
template <>
inline constexpr int laneCount<float> = 1;

template <class Address>
HAZUMI_INLINE void loadGroups(Float4& to, const Address& address) {
    to = Float4::load(address(0));
}

template <class Address>
HAZUMI_INLINE void storeGroups(Float4 from, const Address& address) {
    from.store(address(0));
}

}  // namespace hazumi
