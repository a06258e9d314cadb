// Four floats in a NEON register. NEON's own min and max treat zeros and NaNs unlike the other targets.
#pragma once

#include <arm_neon.h>

#include "base/compiler.hpp"

namespace hazumi {

struct Mask4 {
    uint32x4_t raw;
};

struct Float4 {
    static constexpr int lanes = 4;
    float32x4_t raw;

    Float4() = default;
    HAZUMI_INLINE Float4(float value) : raw(vdupq_n_f32(value)) {}
    HAZUMI_INLINE explicit Float4(float32x4_t value) : raw(value) {}
    HAZUMI_INLINE static Float4 load(const float* from) { return Float4(vld1q_f32(from)); }
    HAZUMI_INLINE void store(float* to) const { vst1q_f32(to, raw); }
};

// clang-format off
HAZUMI_INLINE Float4 fourOf(float a, float b, float c, float d) { const float values[] = {a, b, c, d}; return Float4::load(values); }
HAZUMI_INLINE Float4 operator+(Float4 a, Float4 b) { return Float4(vaddq_f32(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator-(Float4 a, Float4 b) { return Float4(vsubq_f32(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator*(Float4 a, Float4 b) { return Float4(vmulq_f32(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator/(Float4 a, Float4 b) { return Float4(vdivq_f32(a.raw, b.raw)); }
HAZUMI_INLINE Float4 operator-(Float4 a) { return Float4(vnegq_f32(a.raw)); }
HAZUMI_INLINE Mask4 operator<(Float4 a, Float4 b) { return {vcltq_f32(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {vcleq_f32(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator>(Float4 a, Float4 b) { return b < a; }
HAZUMI_INLINE Mask4 operator>=(Float4 a, Float4 b) { return b <= a; }
HAZUMI_INLINE Float4 select(Mask4 mask, Float4 yes, Float4 no) { return Float4(vbslq_f32(mask.raw, yes.raw, no.raw)); }
HAZUMI_INLINE Float4 min(Float4 a, Float4 b) { return select(a < b, a, b); }
HAZUMI_INLINE Float4 max(Float4 a, Float4 b) { return select(a > b, a, b); }
HAZUMI_INLINE Float4 abs(Float4 a) { return Float4(vabsq_f32(a.raw)); }
HAZUMI_INLINE Float4 sqrt(Float4 a) { return Float4(vsqrtq_f32(a.raw)); }
HAZUMI_INLINE Mask4 both(Mask4 a, Mask4 b) { return {vandq_u32(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 either(Mask4 a, Mask4 b) { return {vorrq_u32(a.raw, b.raw)}; }
HAZUMI_INLINE Mask4 operator!(Mask4 a) { return {vmvnq_u32(a.raw)}; }
HAZUMI_INLINE unsigned laneBits(Mask4 mask) { return vaddvq_u32(vandq_u32(mask.raw, vcombine_u32(vcreate_u32(0x2'00000001), vcreate_u32(0x8'00000004)))); }
HAZUMI_INLINE bool any(Mask4 mask) { return vmaxvq_u32(mask.raw) != 0; }
// clang-format on

/// Swaps the rows and columns of a 4 by 4 block.
HAZUMI_INLINE void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
    const auto abLow = vzip1q_f32(a.raw, b.raw), abHigh = vzip2q_f32(a.raw, b.raw);
    const auto cdLow = vzip1q_f32(c.raw, d.raw), cdHigh = vzip2q_f32(c.raw, d.raw);
    a = Float4(vcombine_f32(vget_low_f32(abLow), vget_low_f32(cdLow)));
    b = Float4(vcombine_f32(vget_high_f32(abLow), vget_high_f32(cdLow)));
    c = Float4(vcombine_f32(vget_low_f32(abHigh), vget_low_f32(cdHigh)));
    d = Float4(vcombine_f32(vget_high_f32(abHigh), vget_high_f32(cdHigh)));
}

}  // namespace hazumi
