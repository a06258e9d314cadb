// The words that float and double share with the wide floats, so that a formula is written once for all of them.
//
// Equal bits everywhere rest on using only + - * / and sqrt, which IEEE 754 rounds the same way on every machine.
#pragma once

#include <cmath>
#include <concepts>

#include "base/compiler.hpp"

namespace hazumi {

inline constexpr double pi = 3.14159265358979323846;

// clang-format off
template <std::floating_point T> HAZUMI_INLINE T min(T a, T b) { return a < b ? a : b; }
template <std::floating_point T> HAZUMI_INLINE T max(T a, T b) { return a > b ? a : b; }
template <std::floating_point T> HAZUMI_INLINE T abs(T a) { return std::fabs(a); }
template <std::floating_point T> HAZUMI_INLINE T sqrt(T a) { return std::sqrt(a); }
template <std::floating_point T> HAZUMI_INLINE T select(bool mask, T yes, T no) { return mask ? yes : no; }

HAZUMI_INLINE bool both(bool a, bool b) { return a && b; }
HAZUMI_INLINE bool either(bool a, bool b) { return a || b; }
HAZUMI_INLINE bool any(bool mask) { return mask; }
/// Bit i is set where lane i is true.
HAZUMI_INLINE unsigned laneBits(bool mask) { return mask ? 1 : 0; }

template <class Real> HAZUMI_INLINE Real square(Real a) { return a * a; }
// clang-format on

template <class Real>
HAZUMI_INLINE Real clamp(Real value, Real low, Real high) {
    return min(max(value, low), high);
}

/// For numbers of up to a million either way. Near 1.5 * 2^23 all floats are whole numbers.
template <class Real>
HAZUMI_INLINE Real nearestWhole(Real a) {
    const Real rounder(12582912.0f);
    return (a + rounder) - rounder;
}

/// 1 / a, or 0 where a is not positive: no mass to move gives no impulse.
template <class Real>
HAZUMI_INLINE Real inverseOrZero(Real a) {
    return select(a > Real(1e-30f), Real(1.0f) / max(a, Real(1e-30f)), Real(0.0f));
}

}  // namespace hazumi
