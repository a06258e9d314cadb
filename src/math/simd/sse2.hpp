// Four floats in an SSE2 register.
#pragma once

#include <emmintrin.h>

#include "base/compiler.hpp"

namespace hazumi {

struct Mask4 {
    __m128 raw;
};

struct Float4 {
    static constexpr int lanes = 4;
    __m128 raw;

    Float4() = default;
    HAZUMI_INLINE Float4(float value) : raw(_mm_set1_ps(value)) {}
    HAZUMI_INLINE explicit Float4(__m128 value) : raw(value) {}
    HAZUMI_INLINE static Float4 load(const float* from) { return Float4(_mm_loadu_ps(from)); }
    HAZUMI_INLINE void store(float* to) const { _mm_storeu_ps(to, raw); }
};

// clang-format off
HAZUMI_INLINE Float4 fourOf(float a, float b, float c, float d) { return Float4(_mm_setr_ps(a, b, c, d)); }
HAZUMI_INLINE Float4 operator+(Float4 a, Float4 b) { return Float4(_mm_add_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator-(Float4 a, Float4 b) { return Float4(_mm_sub_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator*(Float4 a, Float4 b) { return Float4(_mm_mul_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator/(Float4 a, Float4 b) { return Float4(_mm_div_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator-(Float4 a) { return Float4(_mm_xor_ps(a.raw, _mm_set1_ps(-0.0f))); }
HAZUMI_INLINE Mask4 operator<(Float4 a, Float4 b) { return {_mm_cmplt_ps(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {_mm_cmple_ps(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator>(Float4 a, Float4 b) { return b < a; }
HAZUMI_INLINE Mask4 operator>=(Float4 a, Float4 b) { return b <= a; }
HAZUMI_INLINE Float4 select(Mask4 mask, Float4 yes, Float4 no) { return Float4(_mm_or_ps(_mm_and_ps(mask.raw, yes.raw), _mm_andnot_ps(mask.raw, no.raw))); }
HAZUMI_INLINE Float4 min(Float4 a, Float4 b) { return Float4(_mm_min_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float4 max(Float4 a, Float4 b) { return Float4(_mm_max_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float4 abs(Float4 a) { return Float4(_mm_andnot_ps(_mm_set1_ps(-0.0f), a.raw)); }
HAZUMI_INLINE Float4 sqrt(Float4 a) { return Float4(_mm_sqrt_ps(a.raw)); }
HAZUMI_INLINE Mask4 both(Mask4 a, Mask4 b) { return {_mm_and_ps(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 either(Mask4 a, Mask4 b) { return {_mm_or_ps(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator!(Mask4 a) { return {_mm_xor_ps(a.raw, _mm_castsi128_ps(_mm_set1_epi32(-1)))}; }
HAZUMI_INLINE unsigned laneBits(Mask4 mask) { return static_cast<unsigned>(_mm_movemask_ps(mask.raw)); }
HAZUMI_INLINE bool any(Mask4 mask) { return laneBits(mask) != 0; }
// clang-format on

/// Swaps the rows and columns of a 4 by 4 block.
HAZUMI_INLINE void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
    const auto abLow = _mm_unpacklo_ps(a.raw, b.raw), abHigh = _mm_unpackhi_ps(a.raw, b.raw);
    const auto cdLow = _mm_unpacklo_ps(c.raw, d.raw), cdHigh = _mm_unpackhi_ps(c.raw, d.raw);
    a = Float4(_mm_shuffle_ps(abLow, cdLow, 0x44));
    b = Float4(_mm_shuffle_ps(abLow, cdLow, 0xee));
    c = Float4(_mm_shuffle_ps(abHigh, cdHigh, 0x44));
    d = Float4(_mm_shuffle_ps(abHigh, cdHigh, 0xee));
}

}  // namespace hazumi
