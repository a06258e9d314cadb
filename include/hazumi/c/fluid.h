// Water and air. A body that carries a fluid is filled with it, and one with no shape fills the whole world.
#pragma once

#include "hazumi/c/types.h"

/// Raises a fluid's top by amplitude * sin(k x - sqrt(g k) t + phase), where k = 2 pi / length, x is the distance from
/// the carrier's origin along `direction`, and t is the world's time.
typedef struct HazumiWave {
    HazumiVec3 direction;  ///< in which it travels, in the carrier's axes; only x and z count. By default {1, 0, 0}
    float amplitude;       ///< m, from the mean level to a crest; by default 0.1
    float length;          ///< m, from crest to crest; by default 10
    float phase;           ///< rad; by default 0
    HazumiReserved reserved;
} HazumiWave;

HAZUMI_LIST(HazumiWaveList, HazumiWave);

/// Buoys and drags each dynamic body by as much of it as is inside the carrier's shape.
typedef struct HazumiFluid {
    float density;         ///< kg/m^3; by default water's 1000. Air's is 1.225
    float drag;            ///< scales drag, lift and the damping of what floats; by default 1
    HazumiVec3 current;    ///< m/s in the carrier's axes, besides its own motion; in air, the wind. By default 0
    HazumiWaveList waves;  ///< at most 16; by default none
    HazumiReserved reserved;
} HazumiFluid;

HAZUMI_POINTER(HazumiOptionalFluid, HazumiFluid);

/// A body entered a fluid at the world's `minHitSpeed` or faster.
typedef struct HazumiSplash {
    HazumiBodyId body;
    HazumiBodyId fluid;    ///< the carrier
    HazumiPosition point;  ///< m, on the surface
    float speed;           ///< m/s into the surface
    HazumiReserved reserved;
} HazumiSplash;

HAZUMI_LIST(HazumiSplashList, HazumiSplash);

HAZUMI_API HazumiWave hazumiDefaultWave(void);
HAZUMI_API HazumiFluid hazumiDefaultFluid(void);
