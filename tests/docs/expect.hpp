#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>

// These programs do without GoogleTest, whose headers would take longer to compile than all the rest.
inline void expectNear(const char* what, double found, double expected, double tolerance) {
    if (std::abs(found - expected) <= tolerance) return;
    std::printf("%s: expected %g within %g, found %g\n", what, expected, tolerance, found);
    std::exit(1);
}
