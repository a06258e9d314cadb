// One impact: an instant in which bodies exchange impulses and do not move.
//
// It follows Poisson's hypothesis. First find the impulses that stop all approach, with friction. Then add the
// restitution times the normal ones again, and let friction answer to the greater load.
#pragma once

#include "base/array.hpp"
#include "solver/row.hpp"

namespace hazumi {

struct ImpactBody {
    Index body;
    Twist<float> before, velocity;  // at the instant
    Response<float> response;       // its true one, without ballast
};

struct ImpactPoint {
    Index a, b;  // into Impact::bodies
    Vec3 normal;
    Lever<float> lever;
    float mass;     // kg
    float impulse;  // N s
    float restitution;
    float staticFriction, dynamicFriction;
    FrictionRows<float> friction;
    float surfaceSpeed[2];  // m/s, of a conveyor
};

struct Impact {
    Memory memory;
    Array<ImpactBody> bodies{memory};
    Array<ImpactPoint> points{memory};

    /// Changes the bodies' velocities, and leaves each point's whole impulse in it.
    void resolve();
};

}  // namespace hazumi
