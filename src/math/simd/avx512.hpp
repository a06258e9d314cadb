// Sixteen floats in an AVX-512 register. Only for files that are compiled for AVX-512.
#pragma once

#include <immintrin.h>

#include "base/compiler.hpp"

namespace hazumi {

struct Mask16 {
    __mmask16 raw;
};

struct Float16 {
    static constexpr int lanes = 16;
    __m512 raw;

    Float16() = default;
    HAZUMI_INLINE Float16(float value) : raw(_mm512_set1_ps(value)) {}
    HAZUMI_INLINE explicit Float16(__m512 value) : raw(value) {}
    HAZUMI_INLINE static Float16 load(const float* from) { return Float16(_mm512_loadu_ps(from)); }
    HAZUMI_INLINE void store(float* to) const { _mm512_storeu_ps(to, raw); }
};

// clang-format off
HAZUMI_INLINE Float16 operator+(Float16 a, Float16 b) { return Float16(_mm512_add_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float16 operator-(Float16 a, Float16 b) { return Float16(_mm512_sub_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float16 operator*(Float16 a, Float16 b) { return Float16(_mm512_mul_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float16 operator/(Float16 a, Float16 b) { return Float16(_mm512_div_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float16 operator-(Float16 a) { return Float16(_mm512_xor_ps(a.raw, _mm512_set1_ps(-0.0f))); }
HAZUMI_INLINE Mask16 operator<(Float16 a, Float16 b) { return {_mm512_cmp_ps_mask(a.raw, b.raw, _CMP_LT_OQ)}; }
HAZUMI_INLINE Mask16 operator<=(Float16 a, Float16 b) { return {_mm512_cmp_ps_mask(a.raw, b.raw, _CMP_LE_OQ)}; }
HAZUMI_INLINE Mask16 operator>(Float16 a, Float16 b) { return b < a; }
HAZUMI_INLINE Mask16 operator>=(Float16 a, Float16 b) { return b <= a; }
HAZUMI_INLINE Float16 select(Mask16 mask, Float16 yes, Float16 no) { return Float16(_mm512_mask_blend_ps(mask.raw, no.raw, yes.raw)); }
HAZUMI_INLINE Float16 min(Float16 a, Float16 b) { return Float16(_mm512_min_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float16 max(Float16 a, Float16 b) { return Float16(_mm512_max_ps(a.raw, b.raw)); }
HAZUMI_INLINE Float16 abs(Float16 a) { return Float16(_mm512_andnot_ps(_mm512_set1_ps(-0.0f), a.raw)); }
HAZUMI_INLINE Float16 sqrt(Float16 a) { return Float16(_mm512_sqrt_ps(a.raw)); }
HAZUMI_INLINE Mask16 both(Mask16 a, Mask16 b) { return {_kand_mask16(a.raw, b.raw)}; }
HAZUMI_INLINE Mask16 either(Mask16 a, Mask16 b) { return {_kor_mask16(a.raw, b.raw)}; }
HAZUMI_INLINE Mask16 operator!(Mask16 a) { return {_knot_mask16(a.raw)}; }
HAZUMI_INLINE unsigned laneBits(Mask16 mask) { return mask.raw; }
HAZUMI_INLINE bool any(Mask16 mask) { return laneBits(mask) != 0; }
// clang-format on

/// Swaps the rows and columns of the 4 by 4 block in each group of four lanes.
HAZUMI_INLINE void transpose(Float16& a, Float16& b, Float16& c, Float16& d) {
    const auto abLow = _mm512_unpacklo_ps(a.raw, b.raw), abHigh = _mm512_unpackhi_ps(a.raw, b.raw);
    const auto cdLow = _mm512_unpacklo_ps(c.raw, d.raw), cdHigh = _mm512_unpackhi_ps(c.raw, d.raw);
    a = Float16(_mm512_shuffle_ps(abLow, cdLow, 0x44));
    b = Float16(_mm512_shuffle_ps(abLow, cdLow, 0xee));
    c = Float16(_mm512_shuffle_ps(abHigh, cdHigh, 0x44));
    d = Float16(_mm512_shuffle_ps(abHigh, cdHigh, 0xee));
}

/// Fills each group g of four lanes from `address(g)`.
template <class Address>
HAZUMI_INLINE void loadGroups(Float16& to, const Address& address) {
    __m512 raw = _mm512_broadcast_f32x4(_mm_loadu_ps(address(0)));
    raw = _mm512_insertf32x4(raw, _mm_loadu_ps(address(1)), 1);
    raw = _mm512_insertf32x4(raw, _mm_loadu_ps(address(2)), 2);
    to = Float16(_mm512_insertf32x4(raw, _mm_loadu_ps(address(3)), 3));
}

template <class Address>
HAZUMI_INLINE void storeGroups(Float16 from, const Address& address) {
    _mm_storeu_ps(address(0), _mm512_castps512_ps128(from.raw));
    _mm_storeu_ps(address(1), _mm512_extractf32x4_ps(from.raw, 1));
    _mm_storeu_ps(address(2), _mm512_extractf32x4_ps(from.raw, 2));
    _mm_storeu_ps(address(3), _mm512_extractf32x4_ps(from.raw, 3));
}

/// Likewise from eight floats at each address, in half as many loads.
template <class Address>
HAZUMI_INLINE void loadGroupPairs(Float16& low, Float16& high, const Address& address) {
    const auto two = [&](int group) {
        return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(address(group))),
                                  _mm256_loadu_ps(address(group + 1)), 1);
    };
    const __m512 front = two(0), back = two(2);
    low = Float16(_mm512_shuffle_f32x4(front, back, 0x88));
    high = Float16(_mm512_shuffle_f32x4(front, back, 0xdd));
}

template <class Address>
HAZUMI_INLINE void storeGroupPairs(Float16 low, Float16 high, const Address& address) {
    const auto two = [&](int group, __m512i halves) {
        const __m512 raw =
            _mm512_castpd_ps(_mm512_permutex2var_pd(_mm512_castps_pd(low.raw), halves, _mm512_castps_pd(high.raw)));
        _mm256_storeu_ps(address(group), _mm512_castps512_ps256(raw));
        _mm256_storeu_ps(address(group + 1), _mm512_extractf32x8_ps(raw, 1));
    };
    two(0, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11));
    two(2, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15));
}

}  // namespace hazumi
