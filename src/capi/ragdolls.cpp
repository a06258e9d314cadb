// The C functions for ragdolls.
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {

/// For a call that cannot fail.
HazumiStatus onRagdoll(HazumiWorld* world, void (World::*function)(const Ragdoll&), const HazumiRagdoll* ragdoll) {
    const auto run = [&](World& self, const Ragdoll& given) {
        (self.*function)(given);
        return Result<>();
    };
    return onWorld(world, Nowhere{}, run, ragdoll);
}

}  // namespace

HazumiBone hazumiDefaultBone() { return toC<HazumiBone>(); }
HazumiRagdollDef hazumiDefaultRagdollDef() { return toC<HazumiRagdollDef>(); }

HazumiStatus hazumiAddRagdoll(HazumiWorld* world, const HazumiRagdollDef* def, HazumiArena* arena,
                              HazumiRagdoll* ragdoll) {
    return onWorld(world, into(arena, ragdoll), &World::addRagdoll, def);
}

HazumiStatus hazumiRemoveRagdoll(HazumiWorld* world, const HazumiRagdoll* ragdoll) {
    return onRagdoll(world, &World::removeRagdoll, ragdoll);
}

HazumiStatus hazumiDriveRagdoll(HazumiWorld* world, const HazumiRagdoll* ragdoll, HazumiPoseList poses,
                                HazumiFloatList strengths) {
    const auto drive = [](World& self, const auto&... values) { return self.driveRagdoll(values...); };
    return onWorld(world, Nowhere{}, drive, ragdoll, poses, strengths);
}

HazumiStatus hazumiRelaxRagdoll(HazumiWorld* world, const HazumiRagdoll* ragdoll) {
    return onRagdoll(world, &World::relaxRagdoll, ragdoll);
}

HazumiStatus hazumiSetRagdollPoses(HazumiWorld* world, const HazumiRagdoll* ragdoll, HazumiPoseList poses,
                                   HazumiPoseList earlier) {
    return onWorld(world, Nowhere{}, &World::setRagdollPoses, ragdoll, poses, earlier);
}

HazumiStatus hazumiRagdollPoses(const HazumiWorld* world, const HazumiRagdoll* ragdoll, HazumiArena* arena,
                                HazumiPoseList* poses) {
    return onWorld(world, into(arena, poses), &World::ragdollPoses, ragdoll);
}
