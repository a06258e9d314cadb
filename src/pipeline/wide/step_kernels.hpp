// The wide kernels of the stages around the solver. As the solver's, they are compiled for each instruction set, and
// see only plain pointers.
#pragma once

#include "dynamics/pairs.hpp"
#include "dynamics/path_box.hpp"
#include "hazumi/settings.hpp"

namespace hazumi {

/// The records of all bodies.
struct BodyArrays {
    explicit BodyArrays(const Bodies& bodies)
        : forms(bodies.forms.data()), poses(bodies.poses.data()), movements(bodies.movements.data()) {}

    const Form* forms;
    const BodyPose<float>* poses;
    const Movement* movements;
};

/// A body, and the outline of its geometry.
struct Outlined {
    Index body;
    const Outline<float>* outline;
};

/// A watch whose pair needs attention.
struct Alarm {
    Index watch;
    bool stale;   // it must be collided again
    bool lively;  // it may bounce. With neither, it has no contact, and its boxes may have parted
};

/// Two bodies that may pass each other without touching.
struct Passing {
    Outlined large, small;
    float margin;     // m
    float end;        // s into the step, up to which they are followed
    float clearance;  // m; set to a distance that they have at first, if they keep the margin to the end, or else to 0
};

/// A body that is to get a box.
struct Boxing {
    Outlined it;
    float margin;  // m
    PathBox<float> box;
};

/// A body that the solver has turned.
template <class Real>
struct Turning {
    Quaternion<Real> rotation;
    Vector3<Real> spin;  // rad/s
    Real duration{};     // s
    Vector3<Real> turn;  // rad
    Real tumbles{};      // 1 if its spin turns along with it
    Quaternion<Real> principalAxes;
    Vector3<Real> moments;  // kg m^2
    Real free{};            // 1 if its spin also changes as it does with no torque
};

/// Where it really ends.
template <class Real>
struct Turned {
    Quaternion<Real> rotation;
    Vector3<Real> spin;               // rad/s
    Symmetric3<Real> inverseInertia;  // 1/(kg m^2), were no axis locked
    Vector3<Real> unused;
};

struct StepKernels {
    /// Charges the bodies' travel to some watches. Writes at most one alarm for each, and returns their number.
    Index (*checkWatches)(const Travel<float>*, Watch*, Index begin, Index end, Index step, Alarm*);
    void (*findClearances)(const BodyArrays&, Passing*, Index count);
    /// Around their paths in the next `duration` s.
    void (*findBoxes)(const BodyArrays&, float duration, Boxing*, Index count);
    void (*turnBodies)(const Turning<float>*, Turned<float>*, Index count);
};

/// The kernels of an instruction set, or narrower and quicker ones if `count` items would leave half their lanes empty.
const StepKernels& stepKernelsFor(InstructionSet instructionSet, Index count);

}  // namespace hazumi
