// The inside of the pipeline as plain data, for any renderer or profiler.
#pragma once

#include "hazumi/c/events.h"

typedef struct HazumiDebugBody {
    HazumiBodyId body;
    HazumiPosition min, max;      ///< m, its padded box in the broad phase
    HazumiPosition centerOfMass;  ///< m
    uint32_t island;              ///< equal for bodies that sleep together; 0 for one that is awake or fixed
    HazumiReserved reserved;
} HazumiDebugBody;

typedef struct HazumiDebugLine {
    HazumiPosition from, to;  ///< m
} HazumiDebugLine;

typedef struct HazumiDebugField {
    HazumiBodyId body;
    HazumiPosition center;  ///< m
    HazumiVec3 direction;   ///< of unit length, in world axes; zero for a field toward its centre
    float strength;         ///< N or m/s^2
    HazumiReserved reserved;
} HazumiDebugField;

HAZUMI_LIST(HazumiDebugBodyList, HazumiDebugBody);
HAZUMI_LIST(HazumiDebugLineList, HazumiDebugLine);
HAZUMI_LIST(HazumiDebugFieldList, HazumiDebugField);

typedef struct HazumiDebugGeometry {
    HazumiDebugBodyList bodies;
    HazumiDebugLineList pairs;   ///< between the centres of each pair that the broad phase found
    HazumiContactList contacts;  ///< one for each point that touches, with its share of the forces
    HazumiDebugLineList joints;  ///< from each body's centre to its anchor, and between the anchors
    HazumiDebugFieldList fields;
    HazumiReserved reserved;
} HazumiDebugGeometry;

/// Wall time of the last step, in ms.
typedef struct HazumiStepTimes {
    double forces;  ///< gravity, fields and characters
    double broadPhase;
    double narrowPhase;
    double impacts;  ///< bounces, and the sweeps that follow them
    double solver;
    double finish;  ///< poses, sensors, sleep and events
    double total;
    double serial;  ///< the share of `total` outside the loops that threads can split
    HazumiReserved reserved;
} HazumiStepTimes;

typedef struct HazumiStatistics {
    uint32_t bodies;
    uint32_t awakeBodies;
    uint32_t pairs;
    uint32_t contacts;
    uint32_t joints;
    HazumiStepTimes times;
    HazumiReserved reserved;
} HazumiStatistics;

/// Sums over the dynamic bodies of finite mass.
typedef struct HazumiTotals {
    double kineticEnergy;            ///< J
    double potentialEnergy;          ///< J, of gravity, from the origin
    HazumiPosition momentum;         ///< kg m/s
    HazumiPosition angularMomentum;  ///< kg m^2/s, about the origin
    HazumiReserved reserved;
} HazumiTotals;
