// The structs of hazumi/c/scene.h.
import type * as T from "../types/scene.js";
import { bodyDef, characterDef, worldSettings } from "./bodies.js";
import { bool, enumeration, float, growing, optional, reserved28, struct, uint32 } from "./codec.js";
import { bodyIds, characterIds, jointIds } from "./events.js";
import { jointDef, optionalMotor } from "./joints.js";
import { list, text } from "./lists.js";
import { shape } from "./shapes.js";
import { position, vec3 } from "./values.js";

export const diagnostic = growing<T.Diagnostic>("HazumiDiagnostic", {
  line: uint32,
  column: uint32,
  length: uint32,
  message: text,
  text,
});

const origin = struct<T.Origin>("HazumiOrigin", { line: uint32, column: uint32, index: uint32, inObject: bool });

const sceneObject = struct<T.SceneObject>(
  "HazumiSceneObject",
  {
    name: text,
    body: bodyDef,
    simulated: bool,
    color: text,
    opacity: float,
    look: shape,
    model: text,
    origin,
    finish: enumeration<T.Finish>("HazumiFinish", ["matte", "metal", "glass", "wood"]),
    reserved: reserved28,
  },
  "hazumiDefaultSceneObject",
);

const control = growing<T.Control>(
  "HazumiControl",
  { label: text, keys: list("HazumiTextList", text), motor: optionalMotor, steering: optionalMotor },
  "hazumiDefaultControl",
);

const sceneJoint = growing<T.SceneJoint>(
  "HazumiSceneJoint",
  {
    name: text,
    a: uint32,
    b: optional("HazumiOptionalIndex", uint32),
    joint: jointDef,
    controls: list("HazumiControlList", control),
    origin,
  },
  "hazumiDefaultSceneJoint",
);

const sceneCharacter = growing<T.SceneCharacter>(
  "HazumiSceneCharacter",
  {
    name: text,
    character: characterDef,
    color: text,
    walk: vec3,
    playable: bool,
    speed: float,
    jumpSpeed: float,
    origin,
  },
  "hazumiDefaultSceneCharacter",
);

const camera = growing<T.Camera>("HazumiCamera", { position, target: position, fieldOfView: float, follow: text });

export const scene = growing<T.Scene>(
  "HazumiScene",
  {
    file: text,
    title: text,
    description: text,
    category: text,
    camera: optional("HazumiOptionalCamera", camera),
    world: worldSettings,
    objects: list("HazumiSceneObjectList", sceneObject),
    joints: list("HazumiSceneJointList", sceneJoint),
    ignoredPairs: list("HazumiObjectPairList", struct<T.ObjectPair>("HazumiObjectPair", { a: uint32, b: uint32 })),
    characters: list("HazumiSceneCharacterList", sceneCharacter),
    warnings: list("HazumiDiagnosticList", diagnostic),
  },
  "hazumiDefaultScene",
);

export const sceneIds = growing<T.SceneIds>("HazumiSceneIds", {
  bodies: bodyIds,
  joints: jointIds,
  characters: characterIds,
});
