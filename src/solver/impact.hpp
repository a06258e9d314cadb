// One impact: an instant in which bodies exchange impulses and do not move.
//
// It follows Poisson's hypothesis. First find the impulses that stop all approach, with friction. Then add the
// restitution times the normal ones again, and let friction answer to the greater load.
#pragma once

#include "base/array.hpp"
#include "solver/joints/joint_block.hpp"
#include "solver/row.hpp"

namespace hazumi {

struct ImpactBody {
    Index body;
    SpatialVector<float> before, velocity;  // at the instant
    InverseMass<float> response;            // its true one, without ballast
};

struct ImpactPoint {
    Index a, b;  // into Impact::bodies
    Vec3 normal;
    Jacobian<float> jacobian;
    float mass;     // kg
    float impulse;  // N s
    float restitution;
    float staticFriction, dynamicFriction;
    FrictionRows<float> friction;
    float surfaceSpeed[2];  // m/s, of a conveyor
};

/// A joint passes a blow on with the rows that are rigid at that instant. They allow no change of their speed.
struct ImpactJoint {
    Index joint;
    Index a, b;  // into Impact::bodies; `none` for the world
    JointBlock<float> block;
    Row<float> rows[maxJointRows];
    float couplings[JointBlock<float>::couplingCount(maxJointRows)];
};

struct Impact {
    Memory memory;
    Array<ImpactBody> bodies{memory};
    Array<ImpactPoint> points{memory};
    Array<ImpactJoint> joints{memory};

    /// Changes the bodies' velocities, and leaves each point's whole impulse in it.
    void resolve();
};

}  // namespace hazumi
