// One step of the simulation, and its stages. Each stage has a file of its own.
#pragma once

#include "pipeline/simulation.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi {

void step(Simulation& sim);

// forces.cpp
void wakeUnderMovingFields(State& state);
/// Works out the Drive of each awake body that has none yet.
void accelerateBodies(Simulation& sim);

// joint_stages.cpp
void foreseeMotors(Simulation& sim);
/// Removes the joints that bore too much.
void finishJoints(Simulation& sim);

// new_pairs.cpp
/// Hands `sim.boxChanges` to the broad phase, and makes a pair for each new overlap.
void findNewPairs(Simulation& sim);

// narrow_phase.cpp
/// Collides the pairs that have moved enough to need it, and lists `sim.livelyPairs`.
void updateContacts(Simulation& sim);
/// Likewise for the pairs in `sim.pairList`, whatever they did.
void updateListedContacts(Simulation& sim);

// seams.cpp
/// Mutes those of a body's contacts with fixed ones that would be bumps in a flush surface.
void smoothSeams(State& state, Index body, Array<Index>& scratch);

// impacts.cpp
void resolveImpacts(Simulation& sim);
/// The corners that this step's impacts gave the body's path, in order of time.
std::span<const Waypoint> waypointsOf(const Simulation& sim, Index body);

// poses.cpp
void planPaths(Simulation& sim);
/// Turns the solver's shifts into poses, and lists `sim.boxChanges`.
void moveBodies(Simulation& sim);

// runaways.cpp
/// Whether the solver flung the body far off the path along which it was swept, or it whirls on the ground.
bool ranAway(const Simulation& sim, Index body);
/// Cuts its shift short at the first thing in its way.
void stopRunaway(Simulation& sim, Index body);

// overflows.cpp
/// Whether a velocity or a shift is not a number, or is far past any that the limit on speed allows.
inline bool overflowed(const SpatialVector<float>& twist) {
    return !(lengthSquared(twist.linear) + lengthSquared(twist.angular) < 1e20f);
}
inline bool overflowed(const Movement& movement) { return overflowed(movement.velocity) || overflowed(movement.shift); }
/// Leaves the body where it was, at rest, and has its contacts and joints start again from no load.
void stopOverflow(State& state, Index body);

// ballast.cpp
/// The factor by which the body's mass should grow for the load on it.
float wantedBallast(const Simulation& sim, Index body);
void adjustBallast(Simulation& sim);

// sensors.cpp
void senseVisitors(Simulation& sim);

// contact_events.cpp
void reportContacts(Simulation& sim);

// sleep.cpp
void sleepQuietIslands(Simulation& sim);

}  // namespace hazumi
