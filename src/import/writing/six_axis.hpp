// glTF has one kind of joint, made of limits and drives. This spells each of ours that way.
#pragma once

#include <string>
#include <vector>

#include "hazumi/joint.hpp"

namespace hazumi::import {

struct SixAxis {
    std::vector<AxisLimit> limits{};
    std::vector<AxisMotor> drives{};  // each has a spring
    std::vector<const char*> lost{};  // what glTF cannot hold, such as "steering"
};

/// A joint that keeps a distance must have its `length`.
SixAxis toSixAxis(const JointDef& joint);

/// A joint to the world that stands in for a body's locks, if its frames are at the centre of mass and along the axes.
SixAxis toSixAxis(const Locks& locks);

}  // namespace hazumi::import
