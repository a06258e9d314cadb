// The inside of the pipeline as plain data, for any renderer or profiler.
#pragma once

#include <cstdint>
#include <vector>

#include "hazumi/events.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

struct DebugBody {
    BodyId body{};
    Position min{}, max{};     ///< m, its padded box in the broad phase
    Position centerOfMass{};   ///< m
    std::uint32_t island = 0;  ///< equal for bodies that sleep together; 0 for one that is awake or fixed
};

struct DebugLine {
    Position from{}, to{};  ///< m
};

struct DebugField {
    BodyId body{};
    Position center{};   ///< m
    Vec3 direction{};    ///< of unit length, in world axes; zero for a field toward its centre
    float strength = 0;  ///< N or m/s^2
};

struct DebugGeometry {
    std::vector<DebugBody> bodies{};
    std::vector<DebugLine> pairs{};   ///< between the centres of each pair that the broad phase found
    std::vector<Contact> contacts{};  ///< one for each point that touches, with its share of the forces
    std::vector<DebugLine> joints{};  ///< from each body's centre to its anchor, and between the anchors
    std::vector<DebugField> fields{};
};

/// Wall time of the last step, in ms.
struct StepTimes {
    double forces = 0;  ///< gravity, fields and characters
    double broadPhase = 0;
    double narrowPhase = 0;
    double impacts = 0;  ///< bounces, and the sweeps that follow them
    double solver = 0;
    double finish = 0;  ///< poses, sensors, sleep and events
    double total = 0;
    double serial = 0;  ///< the share of `total` outside the loops that threads can split
};

struct Statistics {
    std::uint32_t bodies = 0;
    std::uint32_t awakeBodies = 0;
    std::uint32_t pairs = 0;
    std::uint32_t contacts = 0;
    std::uint32_t joints = 0;
    StepTimes times{};
};

/// Sums over the dynamic bodies of finite mass.
struct Totals {
    double kineticEnergy = 0;           ///< J
    double potentialEnergy = 0;         ///< J, of gravity, from the origin
    Vector3<double> momentum{};         ///< kg m/s
    Vector3<double> angularMomentum{};  ///< kg m^2/s, about the origin
};

}  // namespace hazumi
