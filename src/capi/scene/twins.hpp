// scripts/mirror writes this file from the C headers. Do not edit it.
// clang-format off
#pragma once

#include "capi/twins.hpp"
#include "hazumi/c/scene.h"
#include "hazumi/scene.hpp"

namespace hazumi::capi {

HAZUMI_TWIN(Diagnostic, v.line, v.column, v.length, v.message, v.text);
HAZUMI_TWIN(Origin, v.line, v.column, v.index, v.inObject);
template <> inline constexpr Enumeration enumerationOf<Finish>{"HazumiFinish", 4};
HAZUMI_TWIN(SceneObject, v.name, v.body, v.simulated, v.color, v.opacity, v.look, v.model, v.origin, v.finish,
            v.playable, v.vehicle);
HAZUMI_TWIN(Control, v.label, v.keys, v.motor, v.steering);
HAZUMI_TWIN(SceneJoint, v.name, v.a, v.b, v.joint, v.controls, v.origin);
HAZUMI_TWIN(SceneCharacter, v.name, v.character, v.color, v.walk, v.playable, v.speed, v.jumpSpeed, v.origin);
HAZUMI_TWIN(SceneTie, v.point, v.to, v.toCharacter);
HAZUMI_TWIN(SceneSoftBody, v.name, v.softBody, v.ties, v.color, v.origin);
HAZUMI_TWIN(ObjectPair, v.a, v.b);
HAZUMI_TWIN(Camera, v.position, v.target, v.fieldOfView, v.follow);
HAZUMI_TWIN(Scene, v.file, v.title, v.description, v.category, v.camera, v.world, v.objects, v.joints, v.ignoredPairs,
            v.characters, v.warnings, v.softBodies);
HAZUMI_TWIN(SceneIds, v.bodies, v.joints, v.characters, v.softBodies);

}  // namespace hazumi::capi
