// Scenes: a world's contents as plain data. docs/scene-format.md describes their JSON.
import type { BodyDef, CharacterDef, WorldSettings } from "./body.js";
import type { JointDef, Motor } from "./joint.js";
import type { Mesh, Shape } from "./shape.js";
import type { SoftBodyDef } from "./soft.js";
import type { BodyId, CharacterId, Fields, JointId, SoftBodyId, Vec3 } from "./values.js";
import type { VehicleDef } from "./vehicle.js";

/** An error or a warning about a scene. Lines and columns count characters from 1; 0 is unknown. */
export interface Diagnostic {
  line: number;
  column: number;
  /** Characters at fault, on that line. */
  length: number;
  /** The object, the key, what was found and what would work. */
  message: string;
  /** For a terminal: the file, the position, the message and the line itself. */
  text: string;
}

/** Where a file lists something, for messages. By default all is 0 or false: unknown. */
export interface Origin {
  line: number;
  column: number;
  /** A place in the top-level array. */
  index: number;
  /** A joint that is part of `objects[index]`. */
  inObject: boolean;
}

/** What an object's surface looks like. It has no bearing on how it moves. */
export type Finish = "matte" | "metal" | "glass" | "wood";

export interface SceneObject {
  /** Unique among the scene's objects and characters; by default empty. */
  name: string;
  /** Its pose and scale hold for drawing too. */
  body: BodyDef;
  /** False: it is only drawn, and gets no body. By default true. */
  simulated: boolean;
  /** CSS; by default empty, and chosen by the viewer. */
  color: string;
  /** 0 is not drawn at all; by default 1. */
  opacity: number;
  /** What to draw; by default none, which stands for `body.shape`. */
  look: Shape;
  /** The file that `look` came from; by default empty. */
  model: string;
  origin: Origin;
  /** By default "matte". */
  finish?: Finish;
  /** A viewer drives its vehicle; by default false. */
  playable?: boolean;
  /** Of which it is the chassis; by default none. */
  vehicle?: VehicleDef;
}

/** While one of its keys is held in a viewer, its motors stand in for the joint's own. */
export interface Control {
  /** Such as "Accelerate"; by default empty. */
  label: string;
  /** Values of KeyboardEvent.code, such as "KeyW"; by default none. */
  keys: string[];
  /** By default the joint's own. */
  motor?: Motor;
  /** By default the joint's own. */
  steering?: Motor;
}

export interface SceneJoint {
  /** By default empty. */
  name: string;
  /** An index into `objects`; stands in for `joint.a`. By default 0. */
  a: number;
  /** By default the world. */
  b?: number;
  joint: Omit<JointDef, "a" | "b">;
  /** By default none. */
  controls: Control[];
  origin: Origin;
}

export interface SceneCharacter {
  /** By default empty. */
  name: string;
  character: CharacterDef;
  /** CSS; by default empty. */
  color: string;
  /** m/s, the velocity that it tries for from the start; by default 0. */
  walk: Vec3;
  /** A viewer steers it with the keys; by default false. */
  playable: boolean;
  /** m/s when it is steered; by default 4. */
  speed: number;
  /** m/s; by default 5. */
  jumpSpeed: number;
  origin: Origin;
}

/** A point of a soft body that goes where an object or a character takes it. */
export interface SceneTie {
  /** By default 0. */
  point: number;
  /** An index into `objects`; by default 0. */
  to: number;
  /** `to` is an index into `characters`; by default false. */
  toCharacter: boolean;
}

export interface SceneSoftBody {
  /** By default empty. */
  name: string;
  softBody: SoftBodyDef;
  /** Stand in for `softBody.ties`; by default none. */
  ties: SceneTie[];
  /** CSS; by default empty. */
  color: string;
  origin: Origin;
}

/** Two objects that pass through each other, as indices into `objects`. */
export interface ObjectPair {
  a: number;
  b: number;
}

export interface Camera {
  /** m; by default [8, 6, 12]. */
  position: Vec3;
  /** m; by default the origin. */
  target: Vec3;
  /** rad, vertical; by default π/4. */
  fieldOfView: number;
  /** The name of an object or a character that it moves along with; by default empty. */
  follow: string;
}

/** Each text and each list is empty by default. */
export interface Scene {
  /** Its name in messages. */
  file: string;
  title: string;
  description: string;
  /** A heading to list it under in a gallery. */
  category: string;
  /** By default chosen by the viewer. */
  camera?: Camera;
  world: WorldSettings;
  /** With every repeat and group spelled out. */
  objects: SceneObject[];
  joints: SceneJoint[];
  ignoredPairs: ObjectPair[];
  characters: SceneCharacter[];
  warnings: Diagnostic[];
  softBodies?: SceneSoftBody[];
}

export interface ParseOptions {
  /** The scene's name in messages; by default "scene". */
  file?: string;
  /** Gives the mesh of a file that the scene names as a model, or throws. It is called once for each name. */
  loadModel?: (file: string) => Fields<Mesh>;
}

/** What a scene became in a world, index for index. */
export interface SceneIds {
  /** Undefined for an object that is only drawn. */
  bodies: (BodyId | undefined)[];
  joints: JointId[];
  characters: CharacterId[];
  softBodies?: SoftBodyId[];
}
