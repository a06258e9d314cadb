// The constants of a soft body's elastic material.
#pragma once

#include "soft/kernels.hpp"

namespace hazumi::soft {

/// A jelly's, if nothing else is said: it sags by a twentieth under its own weight on Earth.
inline float stiffnessOfSolid(const SoftModel& model) {
    return model.def.stiffness.value_or(100 * model.def.mass / model.volume * model.size);
}

inline Lame lameOf(const SoftModel& model) {
    const float ratio = model.def.poissonRatio;
    const float young = model.isSolid() ? stiffnessOfSolid(model) : model.def.stiffness.value_or(0);
    return {young / (2 * (1 + ratio)), young * ratio / ((1 + ratio) * (model.isSolid() ? 1 - 2 * ratio : 1 - ratio))};
}

/// Under a sudden strain the forces are greater by this share, which then fades, as in a standard linear solid. At its
/// best that damps a swing by about a fifth of the share, whatever mass is swinging.
inline float relaxingShare(const SoftModel& model) { return min(8 * model.def.damping, 2.0f); }

/// How many numbers of a solid's history are its dents.
inline std::size_t dentNumbers(const SoftModel& model) {
    return model.def.yieldStrain < infinity ? std::size_t{9} * softLanes * model.tetrahedra.size() : 0;
}

}  // namespace hazumi::soft
