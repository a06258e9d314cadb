// What a gear, a rack and pinion, a pulley or a path has beyond the records of any joint.
#pragma once

#include <memory>

#include "base/array.hpp"
#include "hazumi/joint.hpp"
#include "math/spline.hpp"

namespace hazumi {

inline bool isMachine(JointType type) { return type >= JointType::Gear; }
inline bool hasTeeth(JointType type) { return type == JointType::Gear || type == JointType::RackAndPinion; }

/// It never changes, so snapshots share it.
struct Route {
    Linkage linkage;  // a path's points and ups are in b's axes
    Spline curve;     // of a path
};

/// How far a machine has run, which its bodies' poses do not show.
struct MachineRun {
    double value = 0;         // rad or m by which teeth are out of step, or m along a path
    Pose last[2];             // of a toothed pair's centres of mass when that was measured, as seen from `carrier`
    Index carrier = none;     // the body on which both are mounted
    bool continuous = false;  // no body has been placed anew since
};

struct Machine {
    std::shared_ptr<const Route> route;  // null if the joint was given no linkage
    float ratio = 1;
    MachineRun run;
};

}  // namespace hazumi
