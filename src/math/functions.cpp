#include "math/functions.hpp"

#include <cmath>

#include "math/scalar.hpp"

namespace hazumi {

SinCos sinCos(double angle) {
    // Take off whole quarter turns. pi / 2 comes in two parts, the first short enough for an exact product.
    constexpr double quarterHigh = 1.57079632673412561417, quarterLow = 6.07710050650619224932e-11;
    const double quarters = std::floor(angle * (2 / pi) + 0.5);
    const double x = clamp((angle - quarters * quarterHigh) - quarters * quarterLow, -1.0, 1.0);

    double sine = 1, cosine = 1;  // Taylor series, by Horner's rule
    for (int n = 16; n >= 2; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    sine *= x;

    const double quadrant = quarters - 4 * std::floor(quarters / 4);
    if (quadrant == 1) return {cosine, -sine};
    if (quadrant == 2) return {-sine, -cosine};
    if (quadrant == 3) return {-cosine, sine};
    return {sine, cosine};
}

double arcTangent(double y, double x) {
    if (x == 0 && y == 0) return 0;
    // Fold into the first eighth of a turn, and halve the angle twice: tan(a / 2) = t / (1 + sqrt(1 + t^2)).
    double t = min(abs(x), abs(y)) / max(abs(x), abs(y));
    for (int i = 0; i < 2; ++i) t /= 1 + sqrt(1 + t * t);
    double series = 0;
    for (int n = 21; n >= 1; n -= 2) series = 1.0 / n - series * t * t;

    double angle = 4 * t * series;
    if (abs(y) > abs(x)) angle = pi / 2 - angle;
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

double exponential(double x) {
    constexpr double ln2 = 0.69314718055994530942;  // NOLINT(modernize-use-std-numbers)
    x = clamp(x, -700.0, 700.0);
    const double doublings = std::floor(x / ln2 + 0.5);
    const double rest = x - doublings * ln2;
    double series = 1;
    for (int n = 13; n >= 1; --n) series = 1 + series * rest / n;
    return std::ldexp(series, static_cast<int>(doublings));  // exact
}

}  // namespace hazumi
