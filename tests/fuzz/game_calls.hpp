// The C API's calls on ragdolls, vehicles, parts and terrain, and the rest of what an action game uses.
#pragma once

#include <vector>

#include "fuzz/definitions.hpp"

namespace hazumi::fuzz {

/// Each of its public functions makes one call that its choices pick.
class GameCaller {
public:
    /// It shares these with the caller of all the other calls, whose arena is cleared after each.
    GameCaller(HazumiWorld* world, HazumiArena* arena, Choices& in, std::vector<HazumiBodyId>& bodies,
               std::vector<HazumiJointId>& joints)
        : world_(world), arena_(arena), in_(in), bodies_(bodies), joints_(joints) {}

    HazumiStatus onRagdoll();
    HazumiStatus onVehicle();
    HazumiStatus onShape();
    HazumiStatus onCharacter(HazumiCharacterId character);
    HazumiStatus ask();
    HazumiStatus onWorld();

private:
    HazumiBodyId anyBody() { return bodies_[in_.below(bodies_.size())]; }
    HazumiStatus addRagdoll();
    HazumiStatus editTerrain();

    HazumiWorld* world_;
    HazumiArena* arena_;
    Choices& in_;
    std::vector<HazumiBodyId>& bodies_;
    std::vector<HazumiJointId>& joints_;
    std::vector<HazumiRagdollBone> bones_;  // of the last ragdoll
    HazumiBodyId chassis_{}, land_{};       // likewise
};

}  // namespace hazumi::fuzz
