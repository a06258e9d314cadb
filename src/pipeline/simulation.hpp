// A world's state, and the stages that step it. Each stage owns its working memory, which outlasts a step only so that
// the next allocates nothing.
#pragma once

#include "characters/character_mover.hpp"
#include "fracture/fracturer.hpp"
#include "hazumi/debug.hpp"
#include "impacts/impact_queue.hpp"
#include "pipeline/awake_joints.hpp"
#include "pipeline/body_mover.hpp"
#include "pipeline/detection/contact_events.hpp"
#include "pipeline/detection/narrow_phase.hpp"
#include "pipeline/detection/pair_finder.hpp"
#include "pipeline/detection/sensors.hpp"
#include "pipeline/forces.hpp"
#include "pipeline/islands/effort.hpp"
#include "pipeline/islands/sleep.hpp"
#include "pipeline/islands/tiers.hpp"
#include "pipeline/motor_reach.hpp"
#include "soft/soft_stage.hpp"
#include "vehicles/vehicle_solver.hpp"

namespace hazumi {

struct Simulation : State {
    explicit Simulation(const Host& given);

    Host host;
    Workers workers{host};
    const Kernels& kernels = chooseKernels(host.instructionSet);
    StepTimes times;
    std::vector<PreparedShape> preparedShapes;
    ContactHooks contactHooks{.layers = 0};  // they have no layers while they have no functions

    // The stages, in their order.
    CharacterMover characterMover{memory, contactHooks};
    AwakeJoints awakeJoints{memory};
    MotorReach motorReach{memory};
    Forces forces{*this, workers};
    SoftStage softStage{memory, workers, kernels.instructionSet};
    PairFinder pairFinder{memory, workers};
    NarrowPhase narrowPhase{memory, workers, kernels.instructionSet, contactHooks};
    EffortPlanner effortPlanner{memory, workers};
    ImpactQueue impacts{memory, workers};
    fracture::Fracturer fracturer{memory, workers};
    IslandJobs islandJobs{memory, workers, kernels};
    Tiers tiers{memory, workers, kernels, islandJobs};
    Solver solver{memory, workers, kernels};
    VehicleSolver vehicleSolver{*this, workers};
    BodyMover bodyMover{memory, workers, kernels.instructionSet};
    ContactReporter contactReporter{memory, workers};
    Sensors sensors{memory, workers};
    Sleep sleep{memory};

    // What they hand to each other.
    Array<Index> livelyPairs{memory};  // they have contacts, and move fast enough for an impact
    Array<BoxChange> boxChanges{memory};
    Array<Index> strainedJoints{memory};  // they are to break
    Trails trails{memory};
};

}  // namespace hazumi
