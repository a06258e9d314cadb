// Four floats in a WebAssembly SIMD value.
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.hpp"

namespace hazumi {

struct Mask4 {
    v128_t raw;
};

struct Float4 {
    static constexpr int lanes = 4;
    v128_t raw;

    Float4() = default;
    HAZUMI_INLINE Float4(float value) : raw(wasm_f32x4_splat(value)) {}
    HAZUMI_INLINE explicit Float4(v128_t value) : raw(value) {}
    HAZUMI_INLINE static Float4 load(const float* from) { return Float4(wasm_v128_load(from)); }
    HAZUMI_INLINE void store(float* to) const { wasm_v128_store(to, raw); }
};

// clang-format off
HAZUMI_INLINE Float4 fourOf(float a, float b, float c, float d) { return Float4(wasm_f32x4_make(a, b, c, d)); }
HAZUMI_INLINE Float4 operator+(Float4 a, Float4 b) { return Float4(wasm_f32x4_add(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator-(Float4 a, Float4 b) { return Float4(wasm_f32x4_sub(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator*(Float4 a, Float4 b) { return Float4(wasm_f32x4_mul(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator/(Float4 a, Float4 b) { return Float4(wasm_f32x4_div(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator-(Float4 a) { return Float4(wasm_f32x4_neg(a.raw)); }
HAZUMI_INLINE Mask4 operator<(Float4 a, Float4 b) { return {wasm_f32x4_lt(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {wasm_f32x4_le(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator>(Float4 a, Float4 b) { return b < a; }
HAZUMI_INLINE Mask4 operator>=(Float4 a, Float4 b) { return b <= a; }
HAZUMI_INLINE Float4 select(Mask4 mask, Float4 yes, Float4 no) { return Float4(wasm_v128_bitselect(yes.raw, no.raw, mask.raw)); }
HAZUMI_INLINE Float4 min(Float4 a, Float4 b) { return Float4(wasm_f32x4_pmin(b.raw, a.raw)); }
HAZUMI_INLINE Float4 max(Float4 a, Float4 b) { return Float4(wasm_f32x4_pmax(b.raw, a.raw)); }
HAZUMI_INLINE Float4 abs(Float4 a) { return Float4(wasm_f32x4_abs(a.raw)); }
HAZUMI_INLINE Float4 sqrt(Float4 a) { return Float4(wasm_f32x4_sqrt(a.raw)); }
HAZUMI_INLINE Mask4 both(Mask4 a, Mask4 b) { return {wasm_v128_and(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 either(Mask4 a, Mask4 b) { return {wasm_v128_or(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator!(Mask4 a) { return {wasm_v128_not(a.raw)}; }
HAZUMI_INLINE unsigned laneBits(Mask4 mask) { return wasm_i32x4_bitmask(mask.raw); }
HAZUMI_INLINE bool any(Mask4 mask) { return wasm_v128_any_true(mask.raw); }
// clang-format on

/// Swaps the rows and columns of a 4 by 4 block.
HAZUMI_INLINE void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
    const auto abLow = wasm_i32x4_shuffle(a.raw, b.raw, 0, 4, 1, 5),
               abHigh = wasm_i32x4_shuffle(a.raw, b.raw, 2, 6, 3, 7);
    const auto cdLow = wasm_i32x4_shuffle(c.raw, d.raw, 0, 4, 1, 5),
               cdHigh = wasm_i32x4_shuffle(c.raw, d.raw, 2, 6, 3, 7);
    a = Float4(wasm_i32x4_shuffle(abLow, cdLow, 0, 1, 4, 5));
    b = Float4(wasm_i32x4_shuffle(abLow, cdLow, 2, 3, 6, 7));
    c = Float4(wasm_i32x4_shuffle(abHigh, cdHigh, 0, 1, 4, 5));
    d = Float4(wasm_i32x4_shuffle(abHigh, cdHigh, 2, 3, 6, 7));
}

}  // namespace hazumi
