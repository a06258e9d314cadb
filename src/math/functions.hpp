// Our own transcendental functions, since those of the C library give other bits on other machines.
// Each is good to about 1e-15.
#pragma once

namespace hazumi {

struct SinCos {
    double sin, cos;
};

SinCos sinCos(double angle);
double arcTangent(double y, double x);  // rad, from -pi to pi
double exponential(double x);

}  // namespace hazumi
