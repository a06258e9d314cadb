// The C functions that need no world: errors, arenas, defaults and the tools for shapes.
#include <algorithm>
#include <cstring>

#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {
thread_local std::array<char, 2048> lastError{};
}

HazumiStatus hazumi::capi::fail(const Error& error) {
    const std::string_view message = error.message();
    std::size_t length = std::min(message.size(), lastError.size() - 1);
    const auto continuesCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < message.size() && continuesCharacter(message[length])) --length;
    lastError[message.copy(lastError.data(), length)] = '\0';
    return static_cast<HazumiStatus>(error.code());
}

const char* hazumiErrorMessage() { return lastError.data(); }
const char* hazumiVersion() { return version; }
uint32_t hazumiSimulationVersion() { return simulationVersion; }

HazumiArena* hazumiCreateArena() { return new HazumiArena; }
void hazumiDestroyArena(HazumiArena* arena) { delete arena; }

void hazumiClearArena(HazumiArena* arena) {
    if (arena != nullptr) arena->memory.release();
}

void* hazumiAllocate(HazumiArena* arena, size_t size) {
    return arena != nullptr && size <= std::size_t{1} << 30 ? arena->allocate(size) : nullptr;
}

HazumiPose hazumiDefaultPose() { return toC<HazumiPose>(); }
HazumiMaterial hazumiDefaultMaterial() { return toC<HazumiMaterial>(); }
HazumiMesh hazumiDefaultMesh() { return toC<HazumiMesh>(); }
HazumiPart hazumiDefaultPart() { return toC<HazumiPart>(); }
HazumiWorldSettings hazumiDefaultWorldSettings() { return toC<HazumiWorldSettings>(); }
HazumiHost hazumiDefaultHost() { return toC<HazumiHost>(); }
HazumiBodyDef hazumiDefaultBodyDef() { return toC<HazumiBodyDef>(); }
HazumiCharacterDef hazumiDefaultCharacterDef() { return toC<HazumiCharacterDef>(); }
HazumiJointDef hazumiDefaultJointDef() { return toC<HazumiJointDef>(); }
HazumiAxisLimit hazumiDefaultAxisLimit() { return toC<HazumiAxisLimit>(); }
HazumiAxisMotor hazumiDefaultAxisMotor() { return toC<HazumiAxisMotor>(); }
HazumiQueryFilter hazumiDefaultQueryFilter() { return toC<HazumiQueryFilter>(); }
HazumiRay hazumiDefaultRay() { return toC<HazumiRay>(); }
HazumiBlast hazumiDefaultBlast() { return toC<HazumiBlast>(); }

HazumiQuat hazumiRotationFromEuler(double x, double y, double z) { return toC<HazumiQuat>(rotationFromEuler(x, y, z)); }

HazumiQuat hazumiRotationAbout(HazumiVec3 axis, double angle) {
    return toC<HazumiQuat>(rotationAbout({axis.x, axis.y, axis.z}, angle));
}

HazumiStatus hazumiDecompose(const HazumiMesh* mesh, HazumiArena* arena, HazumiHullList* pieces) {
    return call(FromC(), into(arena, pieces), decompose, mesh);
}

HazumiStatus hazumiTriangulate(const HazumiShape* shape, HazumiArena* arena, HazumiSurface* surface) {
    return call(FromC(), into(arena, surface), triangulate, shape);
}
