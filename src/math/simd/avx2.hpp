// Eight floats in an AVX2 register. Only for files that are compiled for AVX2.
#pragma once

#include <immintrin.h>

#include "base/compiler.hpp"

namespace hazumi {

struct Mask8 {
    __m256 raw;
};

struct Float8 {
    static constexpr int lanes = 8;
    __m256 raw;

    Float8() = default;
    HAZUMI_INLINE Float8(float value) : raw(_mm256_set1_ps(value)) {}
    HAZUMI_INLINE explicit Float8(__m256 value) : raw(value) {}
    HAZUMI_INLINE static Float8 load(const float* from) { return Float8(_mm256_loadu_ps(from)); }
    HAZUMI_INLINE void store(float* to) const { _mm256_storeu_ps(to, raw); }
};

// clang-format off
HAZUMI_INLINE Float8 operator+(Float8 a, Float8 b) { return Float8(_mm256_add_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float8 operator-(Float8 a, Float8 b) { return Float8(_mm256_sub_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float8 operator*(Float8 a, Float8 b) { return Float8(_mm256_mul_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float8 operator/(Float8 a, Float8 b) { return Float8(_mm256_div_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float8 operator-(Float8 a) { return Float8(_mm256_xor_ps(a.raw, _mm256_set1_ps(-0.0f))); }
HAZUMI_INLINE Mask8 operator<(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_LT_OQ)}; }
HAZUMI_INLINE Mask8 operator<=(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_LE_OQ)}; }
HAZUMI_INLINE Mask8 operator>(Float8 a, Float8 b) { return b < a; }
HAZUMI_INLINE Mask8 operator>=(Float8 a, Float8 b) { return b <= a; }
HAZUMI_INLINE Float8 select(Mask8 mask, Float8 yes, Float8 no) { return Float8(_mm256_blendv_ps(no.raw, yes.raw, mask.raw)); }
HAZUMI_INLINE Float8 min(Float8 a, Float8 b) { return Float8(_mm256_min_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float8 max(Float8 a, Float8 b) { return Float8(_mm256_max_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float8 abs(Float8 a) { return Float8(_mm256_andnot_ps(_mm256_set1_ps(-0.0f), a.raw)); }
HAZUMI_INLINE Float8 sqrt(Float8 a) { return Float8(_mm256_sqrt_ps(a.raw)); }
HAZUMI_INLINE Mask8 both(Mask8 a, Mask8 b) { return {_mm256_and_ps(a.raw, b.raw)}; }
HAZUMI_INLINE Mask8 either(Mask8 a, Mask8 b) { return {_mm256_or_ps(a.raw, b.raw)}; }
HAZUMI_INLINE Mask8 operator!(Mask8 a) { return {_mm256_xor_ps(a.raw, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))}; }
HAZUMI_INLINE unsigned laneBits(Mask8 mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask.raw)); }
HAZUMI_INLINE bool any(Mask8 mask) { return laneBits(mask) != 0; }
// clang-format on

/// Swaps the rows and columns of the 4 by 4 block in each group of four lanes.
HAZUMI_INLINE void transpose(Float8& a, Float8& b, Float8& c, Float8& d) {
    const auto abLow = _mm256_unpacklo_ps(a.raw, b.raw), abHigh = _mm256_unpackhi_ps(a.raw, b.raw);
    const auto cdLow = _mm256_unpacklo_ps(c.raw, d.raw), cdHigh = _mm256_unpackhi_ps(c.raw, d.raw);
    a = Float8(_mm256_shuffle_ps(abLow, cdLow, 0x44));
    b = Float8(_mm256_shuffle_ps(abLow, cdLow, 0xee));
    c = Float8(_mm256_shuffle_ps(abHigh, cdHigh, 0x44));
    d = Float8(_mm256_shuffle_ps(abHigh, cdHigh, 0xee));
}

/// Fills each group g of four lanes from `address(g)`.
template <class Address>
HAZUMI_INLINE void loadGroups(Float8& to, const Address& address) {
    to = Float8(_mm256_loadu2_m128(address(1), address(0)));
}

template <class Address>
HAZUMI_INLINE void storeGroups(Float8 from, const Address& address) {
    _mm256_storeu2_m128(address(1), address(0), from.raw);
}

}  // namespace hazumi
