import { bool, type Codec, checkBits, expected, float, int32, isObject, uint32 } from "./binding/codec.js";
import { type Argument, explain, plain } from "./binding/engine.js";
import { allAccepted, firstAccepted, hasTest, untested } from "./binding/filters.js";
import { bytes, floats, indices } from "./binding/lists.js";
import { loadEngine, startEngine } from "./binding/load.js";
import { PointReader } from "./binding/points.js";
import { PoseReader } from "./binding/poses.js";
import * as C from "./binding/structs.js";
import {
  bodyId,
  characterId,
  jointId,
  kindOf,
  makeHandle,
  pose,
  position,
  quat,
  softBodyId,
  vec3,
} from "./binding/values.js";
import { HazumiError } from "./error.js";
import type * as T from "./types.js";

/** Loads the engine if need be, and makes an empty world. */
export async function createWorld(settings: T.Input<T.WorldSettings> = {}): Promise<World> {
  await loadEngine();
  return new World(settings);
}

const noRoom = 5; // HAZUMI_NO_ROOM

let snapshotsMade = 0; // by all worlds, so that none takes another's for its own

const objects = {
  body: { name: "Body", id: bodyId, def: C.bodyDef, state: C.bodyState },
  joint: { name: "Joint", id: jointId, def: C.jointDef, state: C.jointState },
  character: { name: "Character", id: characterId, def: C.characterDef, state: C.characterState },
  softBody: { name: "SoftBody", id: softBodyId, def: C.softBodyDef, state: C.softBodyState },
} satisfies Record<string, { name: string; id: Codec<unknown>; def: Codec<unknown>; state: Codec<unknown> }>;

function objectOf(id: unknown) {
  const kind = kindOf(id);
  if (kind === undefined || kind === "snapshot") throw explain(expected("the id of a body, joint or character", id));
  return objects[kind];
}

/** Owns bodies, joints and characters, and moves them on in fixed steps. A call that throws changes nothing. */
export class World {
  // Each world has an engine to itself, so that disposing it gives all of its memory back.
  readonly #engine = startEngine();
  readonly #world: number;
  readonly #poses: PoseReader;
  readonly #points: PointReader;
  readonly #snapshots = new Map<T.Snapshot, number>();

  /** Needs `await loadEngine()` first. */
  constructor(settings: T.Input<T.WorldSettings> = {}) {
    this.#world = this.#engine.call("hazumiCreateWorld", [0], uint32);
    this.#poses = new PoseReader(this.#engine, this.#world);
    this.#points = new PointReader(this.#engine, this.#world);
    this.setSettings(settings);
  }

  /** Frees the world with all that is in it, its snapshots too. Any further call but this one throws. */
  dispose(): void {
    this.#engine.stop("the world was disposed");
  }

  settings(): T.WorldSettings {
    return this.#call("hazumiSettings", [], C.worldSettings);
  }

  /** Changes the settings that are given. */
  setSettings(changes: T.Input<T.WorldSettings>): void {
    this.#change("hazumiSettings", "hazumiSetSettings", [], C.worldSettings, changes);
  }

  // Time

  step(): void {
    this.#call("hazumiStep", []);
    this.#engine.contacts.rethrow();
  }

  /** Takes as many steps as fit into `seconds` and what earlier calls left over, and keeps the events of them all. */
  advance(seconds: number, hooks?: T.StepHooks): number {
    const time = plain("seconds", seconds);
    if (hooks !== undefined) checkHooks(hooks);
    const steps = hooks
      ? this.#engine.withHooks(hooks, (address) => this.#call("hazumiAdvanceWithHooks", [time, address], int32))
      : this.#call("hazumiAdvance", [time], int32);
    this.#engine.contacts.rethrow();
    return steps;
  }

  stepCount(): number {
    return Number(this.#get("hazumiStepCount"));
  }

  /** s */
  time(): number {
    return this.#get("hazumiTime");
  }

  // Any object

  contains(id: T.BodyId | T.JointId | T.CharacterId | T.SoftBodyId | undefined): boolean {
    if (id === undefined) return false;
    const object = objectOf(id);
    return this.#get(`hazumiContains${object.name}`, [object.id, id]) !== 0;
  }

  /** The object as it is now. */
  describe(body: T.BodyId): T.BodyDef;
  describe(joint: T.JointId): T.JointDef;
  /** A soft body is described as it was added. */
  describe(softBody: T.SoftBodyId): T.SoftBodyDef;
  describe(character: T.CharacterId): T.CharacterDef;
  describe(id: number): unknown {
    const object = objectOf(id);
    const def = this.#list<object>(`hazumiDescribe${object.name}`, object.def, [object.id, id]);
    if (object !== objects.body) return def;
    return { ...def, shape: this.#list("hazumiDescribeShape", C.shape, [bodyId, id]) };
  }

  state(body: T.BodyId): T.BodyState;
  state(joint: T.JointId): T.JointState;
  state(softBody: T.SoftBodyId): T.SoftBodyState;
  state(character: T.CharacterId): T.CharacterState;
  state(id: number): unknown {
    const object = objectOf(id);
    return this.#call<unknown>(`hazumi${object.name}State`, [[object.id, id]], object.state);
  }

  // Bodies

  addBody(def: T.Input<T.BodyDef> = {}): T.BodyId {
    return this.#call("hazumiAddBody", [[C.bodyDef, def]], bodyId);
  }

  /** Removes its joints too. */
  removeBody(body: T.BodyId): void {
    this.#onBody("hazumiRemoveBody", body);
  }

  bodies(): T.BodyId[] {
    return this.#list("hazumiBodies", C.bodyIdList);
  }

  /** Changes the fields that are given, however deep. A shape or a list is replaced whole. */
  changeBody(body: T.BodyId, changes: T.Input<T.BodyDef>): void {
    const weighsAnew = changes?.mass != null || changes?.density != null;
    const all = weighsAnew ? { ...changes, mass: changes.mass ?? null, density: changes.density ?? null } : changes;
    this.#changeObject("body", body, all);
  }

  massProperties(body: T.BodyId): T.MassProperties {
    return this.#call("hazumiMassProperties", [[bodyId, body, "body"]], C.massProperties);
  }

  /** The pose to draw: after `advance` it lies between the last two steps, and after `step` it is the latest. */
  interpolatedPose(body: T.BodyId): T.Pose {
    return this.#call("hazumiInterpolatedPose", [[bodyId, body, "body"]], pose);
  }

  /** Sets `target.position` and `target.quaternion` to the interpolated pose, allocating nothing. */
  copyPose(body: T.BodyId, target: T.PoseTarget): void {
    this.#poses.copyOne(body, target);
  }

  /** Writes seven numbers of each body's interpolated pose: x, y, z, then the rotation's x, y, z, w. */
  copyPoses(bodies: ArrayLike<T.BodyId>, out: Float32Array | Float64Array): void {
    this.#poses.copyMany(bodies, out);
  }

  /** Teleports the body. What the pose leaves out stays as it is. */
  setPose(body: T.BodyId, target: T.Input<T.Pose>): void {
    this.#pose("hazumiSetPose", body, target);
  }

  /** Takes a kinematic body to the pose during the next step, pushing what is in its way. Then it stops. */
  moveTo(body: T.BodyId, target: T.Input<T.Pose>): void {
    this.#pose("hazumiMoveTo", body, target);
  }

  /** m/s */
  setVelocity(body: T.BodyId, velocity: T.Vec3Like): void {
    this.#onBody("hazumiSetVelocity", body, [vec3, velocity, "velocity"]);
  }

  /** rad/s */
  setAngularVelocity(body: T.BodyId, angularVelocity: T.Vec3Like): void {
    this.#onBody("hazumiSetAngularVelocity", body, [vec3, angularVelocity, "angularVelocity"]);
  }

  /** Resizes the body in place. Its neighbours are shoved aside, and gain no speed from it. */
  setScale(body: T.BodyId, scale: T.Vec3Like | number): void {
    this.#onBody("hazumiSetScale", body, [vec3, typeof scale === "number" ? [scale, scale, scale] : scale, "scale"]);
  }

  setEnabled(body: T.BodyId, enabled: boolean): void {
    this.#onBody("hazumiSetEnabled", body, plain("enabled", enabled, "boolean"));
  }

  wake(body: T.BodyId): void {
    this.#onBody("hazumiWake", body);
  }

  /** Keeps two bodies from colliding with or sensing each other, or lets them again. */
  ignorePair(a: T.BodyId, b: T.BodyId, ignore = true): void {
    this.#onBody("hazumiIgnorePair", a, [bodyId, b, "b"], plain("ignore", ignore, "boolean"));
  }

  ignoredPairs(): T.BodyPair[] {
    return this.#list("hazumiIgnoredPairs", C.bodyPairList);
  }

  /** Replaces any earlier hooks. Snapshots neither hold nor drop them. */
  setContactHooks(hooks: T.ContactHooks = {}): void {
    this.#engine.contacts.install(this.#world, hooks);
  }

  /** Parts are numbered as in hits, and a shape that is no compound is part 0. Returns the new part's number. */
  addPart(body: T.BodyId, part: T.Input<T.Part>): number {
    return this.#call(
      "hazumiAddPart",
      [
        [bodyId, body, "body"],
        [C.part, part, "part"],
      ],
      uint32,
    );
  }

  /** Later parts move down by one. */
  removePart(body: T.BodyId, part: number): void {
    this.#onBody("hazumiRemovePart", body, partNumber(part));
  }

  /** The pose is in the compound that holds the part. What it leaves out is zero. */
  movePart(body: T.BodyId, part: number, to: T.Input<T.Pose>): void {
    this.#onBody("hazumiMovePart", body, partNumber(part), [pose, to, "pose"]);
  }

  /** For a body whose shape is a height field or a terrain. What lies away from the change sleeps on. */
  editTerrain(body: T.BodyId, edit: T.Input<T.TerrainEdit>): void {
    this.#onBody("hazumiEditTerrain", body, [C.terrainEdit, edit, "edit"]);
  }

  /** That of the face or cell, or else of the part, or else of the body. */
  materialOf(feature: T.Input<T.Feature>): Required<T.Material> {
    const whole = isObject(feature) ? { ...feature, triangle: feature.triangle ?? 2 ** 32 - 1 } : feature;
    return this.#call("hazumiMaterialOf", [[C.feature, whole, "feature"]], C.material) as Required<T.Material>;
  }

  /** N during the next step, at a point in the world; by default at the centre of mass. */
  applyForce(body: T.BodyId, force: T.Vec3Like, point?: T.Vec3Like): void {
    this.#onBody("hazumiApplyForce", body, [vec3, force, "force"], point ? [position, point, "point"] : 0);
  }

  /** N m during the next step. */
  applyTorque(body: T.BodyId, torque: T.Vec3Like): void {
    this.#onBody("hazumiApplyTorque", body, [vec3, torque, "torque"]);
  }

  /** N s at once, at a point in the world; by default at the centre of mass. */
  applyImpulse(body: T.BodyId, impulse: T.Vec3Like, point?: T.Vec3Like): void {
    this.#onBody("hazumiApplyImpulse", body, [vec3, impulse, "impulse"], point ? [position, point, "point"] : 0);
  }

  /** N m s at once. */
  applyAngularImpulse(body: T.BodyId, impulse: T.Vec3Like): void {
    this.#onBody("hazumiApplyAngularImpulse", body, [vec3, impulse, "impulse"]);
  }

  applyBlast(blast: T.Input<T.Blast>): void {
    this.#call("hazumiApplyBlast", [[C.blast, blast]]);
  }

  applyPressureBlast(blast: T.Input<T.PressureBlast>): void {
    this.#call("hazumiApplyPressureBlast", [[C.pressureBlast, blast]]);
  }

  // Things that break

  /**
   * Breaks the body at once, as a blow at the point would, but pushes nothing. A structure loses the parts within
   * `radius` m, or else the nearest. Returns the pieces; with none, as when debris is at its limit, it stays whole.
   */
  breakBody(body: T.BodyId, point: T.Vec3Like, radius = 0): T.BodyId[] {
    const place: Argument = [position, point, "point"];
    return this.#list("hazumiBreakBody", C.bodyIdList, [bodyId, body, "body"], place, plain("radius", radius));
  }

  /** Likewise, along the plane through a point. Neither call needs the body to be breakable. */
  cutBody(body: T.BodyId, point: T.Vec3Like, normal: T.Vec3Like): T.BodyId[] {
    const place: Argument = [position, point, "point"];
    return this.#list("hazumiCutBody", C.bodyIdList, [bodyId, body, "body"], place, [vec3, normal, "normal"]);
  }

  /** Events of the last `step` or `advance`. */
  fractures(): T.Fracture[] {
    return this.#list("hazumiFractures", C.fractureList);
  }

  /** All pieces that there are: by origin, and then by number. */
  debris(): T.Debris[] {
    return this.#list("hazumiDebris", C.debrisList);
  }

  debrisFaces(body: T.BodyId): T.DebrisFace[] {
    return this.#list("hazumiDebrisFaces", C.debrisFaceList, [bodyId, body, "body"]);
  }

  // Joints

  addJoint(def: T.Input<T.JointDef> & { a: T.BodyId }): T.JointId {
    return this.#call("hazumiAddJoint", [[C.jointDef, def]], jointId);
  }

  /** Wakes its bodies. */
  removeJoint(joint: T.JointId): void {
    this.#call("hazumiRemoveJoint", [[jointId, joint, "joint"]]);
  }

  joints(): T.JointId[] {
    return this.#list("hazumiJoints", C.jointIdList);
  }

  /** Changes the fields that are given. A new anchor or axis is taken as the bodies stand now. */
  changeJoint(joint: T.JointId, changes: T.Fields<T.JointDef>): void {
    const isPlacedAnew = changes?.anchor ?? changes?.anchorB ?? changes?.axis ?? changes?.up;
    this.#changeObject("joint", joint, isPlacedAnew ? { ...changes, frames: changes.frames ?? null } : changes);
  }

  // Characters

  addCharacter(def: T.Input<T.CharacterDef> = {}): T.CharacterId {
    return this.#call("hazumiAddCharacter", [[C.characterDef, def]], characterId);
  }

  removeCharacter(character: T.CharacterId): void {
    this.#call("hazumiRemoveCharacter", [[characterId, character, "character"]]);
  }

  characters(): T.CharacterId[] {
    return this.#list("hazumiCharacters", C.characterIdList);
  }

  /** Changes the fields that are given. A new `position` teleports it. */
  changeCharacter(character: T.CharacterId, changes: T.Input<T.CharacterDef>): void {
    this.#changeObject("character", character, changes);
  }

  /** The level velocity (m/s, over its ground) that it tries for in each step from now on. */
  walk(character: T.CharacterId, velocity: T.Vec3Like): void {
    this.#call("hazumiWalk", [
      [characterId, character, "character"],
      [vec3, velocity, "velocity"],
    ]);
  }

  /** Leaves the ground at `speed` m/s in the next step, if it stands on any. */
  jump(character: T.CharacterId, speed: number): void {
    this.#call("hazumiJump", [[characterId, character, "character"], plain("speed", speed)]);
  }

  /** Puts it in flight at this velocity (m/s, in the world), from the ground or the air. Walking adds to that. */
  launch(character: T.CharacterId, velocity: T.Vec3Like): void {
    this.#call("hazumiLaunch", [
      [characterId, character, "character"],
      [vec3, velocity, "velocity"],
    ]);
  }

  /** Crouches or stands up, with its feet in place. If there is no room, it changes nothing and returns false. */
  setHeight(character: T.CharacterId, height: number): boolean {
    const status = this.#get("hazumiSetHeight", [characterId, character, "character"], plain("height", height));
    if (status !== noRoom) this.#engine.check(status);
    return status !== noRoom;
  }

  /** What it ran into in the last step, or touched at its end. */
  touches(character: T.CharacterId): T.CharacterTouch[] {
    return this.#list("hazumiTouches", C.characterTouchList, [characterId, character, "character"]);
  }

  // Ragdolls. A list of poses has one for each bone, in the world.

  /** It starts limp. */
  addRagdoll(def: T.Input<T.RagdollDef>): T.Ragdoll {
    return this.#list("hazumiAddRagdoll", C.ragdoll, [C.ragdollDef, def]);
  }

  /** Removes those of its bodies that are left. */
  removeRagdoll(ragdoll: T.Ragdoll): void {
    this.#call("hazumiRemoveRagdoll", [[C.ragdoll, ragdoll, "ragdoll"]]);
  }

  /**
   * Has its joints take it to the poses by the end of the next step, and hold it there. `strength` is one number, or one
   * for each bone: 1 is an athlete's, and 0 is limp. The root's holds the whole in its place in the world.
   */
  driveRagdoll(ragdoll: T.Ragdoll, poses: readonly T.Input<T.Pose>[], strength: number | ArrayLike<number> = 1): void {
    const strengths = typeof strength === "number" ? [strength] : strength;
    this.#call("hazumiDriveRagdoll", [
      [C.ragdoll, ragdoll, "ragdoll"],
      [C.poseList, poses, "poses"],
      [floats, strengths, "strength"],
    ]);
  }

  /** Lets it go limp, moving as it is. */
  relaxRagdoll(ragdoll: T.Ragdoll): void {
    this.#call("hazumiRelaxRagdoll", [[C.ragdoll, ragdoll, "ragdoll"]]);
  }

  /** Teleports it, and leaves it limp. It is at rest, or moves as if it had been at `earlier` a step ago. */
  setRagdollPoses(
    ragdoll: T.Ragdoll,
    poses: readonly T.Input<T.Pose>[],
    earlier: readonly T.Input<T.Pose>[] = [],
  ): void {
    this.#call("hazumiSetRagdollPoses", [
      [C.ragdoll, ragdoll, "ragdoll"],
      [C.poseList, poses, "poses"],
      [C.poseList, earlier, "earlier"],
    ]);
  }

  /** The poses to draw, as from `interpolatedPose`. */
  ragdollPoses(ragdoll: T.Ragdoll): T.Pose[] {
    return this.#list("hazumiRagdollPoses", C.poseList, [C.ragdoll, ragdoll, "ragdoll"]);
  }

  // Vehicles. Each goes by the id of its chassis, and is removed with it.

  /** Makes a body a vehicle, in place of any that it was. */
  setVehicle(chassis: T.BodyId, def: T.Input<T.VehicleDef>): void {
    this.#onBody("hazumiSetVehicle", chassis, [C.vehicleDef, def]);
  }

  /** Leaves the body. */
  removeVehicle(chassis: T.BodyId): void {
    this.#onBody("hazumiRemoveVehicle", chassis);
  }

  vehicles(): T.BodyId[] {
    return this.#list("hazumiVehicles", C.bodyIdList);
  }

  describeVehicle(chassis: T.BodyId): T.VehicleDef {
    return this.#list("hazumiDescribeVehicle", C.vehicleDef, [bodyId, chassis, "chassis"]);
  }

  /** The input holds for each step from now on. What it leaves out is released. */
  drive(chassis: T.BodyId, input: T.Input<T.VehicleInput>): void {
    this.#onBody("hazumiDrive", chassis, [C.vehicleInput, input]);
  }

  vehicleState(chassis: T.BodyId): T.VehicleState {
    return this.#list("hazumiVehicleState", C.vehicleState, [bodyId, chassis, "chassis"]);
  }

  // Fluids

  /** The share of its volume that the last step found in the densest fluid that it is in. */
  immersion(body: T.BodyId): number {
    return this.#call("hazumiImmersion", [[bodyId, body, "body"]], float);
  }

  /** An event, like those below. */
  splashes(): T.Splash[] {
    return this.#list("hazumiSplashes", C.splashList);
  }

  // Soft bodies

  addSoftBody(def: T.Input<T.SoftBodyDef>): T.SoftBodyId {
    return this.#call("hazumiAddSoftBody", [[C.softBodyDef, def]], softBodyId);
  }

  removeSoftBody(softBody: T.SoftBodyId): void {
    this.#call("hazumiRemoveSoftBody", [soft(softBody)]);
  }

  softBodies(): T.SoftBodyId[] {
    return this.#list("hazumiSoftBodies", C.softBodyIdList);
  }

  softPoint(softBody: T.SoftBodyId, point: number): T.SoftPoint {
    return this.#call("hazumiSoftPoint", softAt(softBody, point), C.softPoint);
  }

  /** Writes the x, y and z at which to draw each point, allocating nothing. After `advance` that is between two steps. */
  copyPoints(softBody: T.SoftBodyId, out: Float32Array): void {
    this.#points.copy(softBody, out);
  }

  /** The links of a rope, or the triangles of a cloth, that are torn. Link i joins the points i and i + 1. */
  tears(softBody: T.SoftBodyId): Uint32Array {
    return this.#list("hazumiTears", indices, soft(softBody));
  }

  /** The bodies that it pushed or pulled in its last step. */
  softTouches(softBody: T.SoftBodyId): T.SoftTouch[] {
    return this.#list("hazumiSoftTouches", C.softTouchList, soft(softBody));
  }

  /** Of the last `step` or `advance`. */
  softEvents(): T.SoftEvent[] {
    return this.#list("hazumiSoftEvents", C.softEventList);
  }

  /** Takes a point to `target` during the next step, and pins it there. */
  movePoint(softBody: T.SoftBodyId, point: number, target: T.Vec3Like): void {
    this.#call("hazumiMovePoint", [...softAt(softBody, point), [position, target, "target"]]);
  }

  /** Ties a point to a body, as the two now stand. */
  tiePoint(softBody: T.SoftBodyId, point: number, body: T.BodyId): void {
    this.#call("hazumiTiePoint", [...softAt(softBody, point), [bodyId, body, "body"]]);
  }

  releasePoint(softBody: T.SoftBodyId, point: number): void {
    this.#call("hazumiReleasePoint", softAt(softBody, point));
  }

  /** N s at once. */
  pushPoint(softBody: T.SoftBodyId, point: number, impulse: T.Vec3Like): void {
    this.#call("hazumiPushPoint", [...softAt(softBody, point), [vec3, impulse, "impulse"]]);
  }

  /** Winds a rope in or out during the next step, to `length` m. Its mass stays the same. */
  setRopeLength(softBody: T.SoftBodyId, length: number): void {
    this.#call("hazumiSetRopeLength", [soft(softBody), plain("length", length)]);
  }

  /** m/s */
  setWind(softBody: T.SoftBodyId, wind: T.Vec3Like): void {
    this.#call("hazumiSetWind", [soft(softBody), [vec3, wind, "wind"]]);
  }

  /** The first soft body in the layers of `mask` that a ray meets. */
  castSoftRay(ray: T.Input<T.Ray>, mask: bigint | number = -1): T.SoftHit | undefined {
    const hit = this.#engine.scope(() =>
      this.#call("hazumiCastSoftRay", [[C.ray, ray, "ray"], checkBits(mask)], C.softHit),
    );
    return hit.softBody === undefined ? undefined : hit;
  }

  // Events of the last `step` or `advance`. What a change between steps causes comes with the next step's.

  contactBegins(): T.BodyPair[] {
    return this.#list("hazumiContactBegins", C.bodyPairList);
  }

  contactEnds(): T.BodyPair[] {
    return this.#list("hazumiContactEnds", C.bodyPairList);
  }

  hits(): T.Hit[] {
    return this.#list("hazumiHits", C.hitList);
  }

  sensorEnters(): T.SensorEvent[] {
    return this.#list("hazumiSensorEnters", C.sensorEventList);
  }

  sensorLeaves(): T.SensorEvent[] {
    return this.#list("hazumiSensorLeaves", C.sensorEventList);
  }

  fellAsleep(): T.BodyId[] {
    return this.#list("hazumiFellAsleep", C.bodyIdList);
  }

  wokeUp(): T.BodyId[] {
    return this.#list("hazumiWokeUp", C.bodyIdList);
  }

  moved(): T.BodyId[] {
    return this.#list("hazumiMoved", C.bodyIdList);
  }

  jointBreaks(): T.JointBreak[] {
    return this.#list("hazumiJointBreaks", C.jointBreakList);
  }

  /** `a` is a character's body, and `b` is what it has begun to touch. */
  touchBegins(): T.BodyPair[] {
    return this.#list("hazumiTouchBegins", C.bodyPairList);
  }

  touchEnds(): T.BodyPair[] {
    return this.#list("hazumiTouchEnds", C.bodyPairList);
  }

  // Queries. A cast or a search that finds nothing returns undefined.

  contacts(body: T.BodyId): T.Contact[] {
    return this.#list("hazumiContacts", C.contactList, [bodyId, body, "body"]);
  }

  castRay(ray: T.Input<T.Ray>, filter?: T.FilterInput): T.QueryHit | undefined {
    return this.#nearest("hazumiCastRay", filter, [C.ray, ray, "ray"]);
  }

  castRays(rays: readonly T.Input<T.Ray>[], filter?: T.FilterInput): (T.QueryHit | undefined)[] {
    if (hasTest(filter)) return Array.from(rays, (ray) => this.castRay(ray, filter));
    return this.#list("hazumiCastRays", C.queryHitList, [C.rayList, rays, "rays"], untested(filter));
  }

  /** The first thing that a shape meets as its origin follows the ray. */
  castShape(
    shape: T.Input<T.Shape>,
    rotation: T.QuatLike,
    ray: T.Input<T.Ray>,
    filter?: T.FilterInput,
  ): T.QueryHit | undefined {
    return this.#nearest(
      "hazumiCastShape",
      filter,
      [C.shape, shape, "shape"],
      [quat, rotation, "rotation"],
      [C.ray, ray, "ray"],
    );
  }

  /** Whether a ray meets anything, or a `shape` that follows it. It stops at the first body found, near or far. */
  anyHit(cast: T.CastInput, filter?: T.FilterInput): boolean {
    if (hasTest(filter)) return this.allHits(cast, filter).length > 0;
    return this.#call("hazumiAnyHit", [...castArguments(cast), untested(filter)], bool);
  }

  /** Where it first meets each part in its way, the nearest first. A ray reports each face of a mesh that it crosses. */
  allHits(cast: T.CastInput, filter?: T.FilterInput): T.QueryHit[] {
    const query = (only: Argument) =>
      this.#list("hazumiAllHits", C.queryHitList, ...castArguments(cast), only) as T.QueryHit[];
    return allAccepted(filter, query, (hit) => hit.feature.body);
  }

  /** Every part that the shape overlaps. */
  overlaps(shape: T.Input<T.Shape>, at: T.Input<T.Pose>, filter?: T.FilterInput): T.Feature[] {
    const query = (only: Argument) =>
      this.#list("hazumiOverlaps", C.featureList, [C.shape, shape, "shape"], [pose, at, "pose"], only);
    return allAccepted(filter, query, (feature) => feature.body);
  }

  closestPoint(point: T.Vec3Like, maxDistance = Infinity, filter?: T.FilterInput): T.QueryHit | undefined {
    return this.#nearest("hazumiClosestPoint", filter, [position, point, "point"], plain("maxDistance", maxDistance));
  }

  /** The bodies whose bounding boxes overlap the box between two corners. */
  bodiesInBox(min: T.Vec3Like, max: T.Vec3Like, filter?: T.FilterInput): T.BodyId[] {
    const query = (only: Argument) =>
      this.#list("hazumiBodiesInBox", C.bodyIdList, [position, min, "min"], [position, max, "max"], only);
    return allAccepted(filter, query, (body) => body);
  }

  /** Builds a shape once, for all queries that are given an equal one. Snapshots neither hold nor drop it. */
  prepareShape(shape: T.Input<T.Shape>): void {
    this.#call("hazumiPrepareShape", [[C.shape, shape, "shape"]]);
  }

  forgetShape(shape: T.Input<T.Shape>): void {
    this.#call("hazumiForgetShape", [[C.shape, shape, "shape"]]);
  }

  // Snapshots. A restored world goes on bit for bit, with the same handles and events.

  /** Saves into a new snapshot, or into an old one, whose memory is used again. */
  save(into?: T.Snapshot): T.Snapshot {
    const snapshot = into ?? (makeHandle("snapshot", ++snapshotsMade) as T.Snapshot);
    if (into === undefined) this.#snapshots.set(snapshot, this.#engine.heap.run("hazumiCreateSnapshot"));
    this.#call("hazumiSave", [this.#snapshot(snapshot)]);
    return snapshot;
  }

  restore(snapshot: T.Snapshot): void {
    this.#call("hazumiRestore", [this.#snapshot(snapshot)]);
  }

  removeSnapshot(snapshot: T.Snapshot): void {
    this.#engine.heap.run("hazumiDestroySnapshot", this.#snapshot(snapshot));
    this.#snapshots.delete(snapshot);
  }

  /** The state as bytes that any machine can load. `sceneId` is the caller's name for what it simulates. */
  saveState(sceneId: bigint | number = 0): Uint8Array<ArrayBuffer> {
    return this.#engine.scope(() => this.#list("hazumiSaveState", bytes, checkBits(sceneId)));
  }

  /** Refuses bytes that are damaged, or were saved with another `sceneId`. */
  loadState(state: Uint8Array, sceneId: bigint | number = 0): T.LoadReport {
    return this.#engine.scope(() =>
      this.#call("hazumiLoadState", [[bytes, state, "state"], checkBits(sceneId)], C.loadReport),
    );
  }

  // Looking inside

  /** Sixteen hexadecimal digits that cover every body's position, rotation and velocities, bit for bit. */
  hash(): string {
    return BigInt.asUintN(64, BigInt(this.#get("hazumiHash")))
      .toString(16)
      .padStart(16, "0");
  }

  statistics(): T.Statistics {
    return this.#call("hazumiStatistics", [], C.statistics);
  }

  totals(): T.Totals {
    return this.#call("hazumiTotals", [], C.totals);
  }

  debugGeometry(): T.DebugGeometry {
    return this.#list("hazumiDebugGeometry", C.debugGeometry);
  }

  /** The size of the world's memory. It never shrinks, but what is freed is used again. */
  memoryBytes(): number {
    return this.#engine.heap.bytes.length;
  }

  // Scenes

  /** Gives the world the scene's settings, and adds all that is in it. */
  addScene(scene: T.Input<T.Scene>): T.SceneIds {
    return this.#engine.diagnose("hazumiAddScene", [this.#world, [C.scene, scene]], C.sceneIds);
  }

  /** The world as it is now. Things that `ids` lists keep the names and looks that they have in `source`. */
  captureScene(source: T.Input<T.Scene> = {}, ids: T.Input<T.SceneIds> = {}): T.Scene {
    return this.#list("hazumiCaptureScene", C.scene, [C.scene, source], [C.sceneIds, ids, "ids"]);
  }

  #call<R = void>(name: string, inputs: readonly Argument[], output?: Codec<R>): R {
    return this.#engine.call(name, [this.#world, ...inputs], output);
  }

  #onBody(name: string, body: T.BodyId, ...inputs: Argument[]): void {
    this.#call(name, [[bodyId, body, "body"], ...inputs]);
  }

  /** Calls a function whose result points into the arena. */
  #list<R>(name: string, output: Codec<R>, ...inputs: Argument[]): R {
    return this.#call(name, [...inputs, this.#engine.heap.arena], output);
  }

  #nearest(name: string, filter: T.FilterInput | undefined, ...inputs: Argument[]): T.QueryHit | undefined {
    return firstAccepted(filter, (only) => this.#call(name, [...inputs, only], C.queryHit));
  }

  /** Calls a function, and returns its own value. */
  #get(name: string, ...inputs: Argument[]): number {
    const engine = this.#engine;
    return engine.scope((heap) => heap.run(name, this.#world, ...inputs.map((input) => engine.place(input))));
  }

  /** Reads a struct, writes the changes over it, and hands it back. */
  #change(get: string, set: string, id: Argument[], codec: Codec<unknown>, changes: unknown, arena = false): void {
    this.#engine.scope((heap) => {
      const at = heap.allocate(codec.size);
      this.#call(get, arena ? [...id, heap.arena, at] : [...id, at]);
      codec.write(heap, at, changes);
      this.#call(set, [...id, at]);
    });
  }

  #changeObject(kind: keyof typeof objects, id: number, changes: unknown): void {
    const { name, id: idCodec, def } = objects[kind];
    this.#change(`hazumiDescribe${name}`, `hazumiChange${name}`, [[idCodec, id, kind]], def, changes, true);
  }

  /** A body's state begins with its pose. */
  #pose(name: string, body: T.BodyId, target: unknown): void {
    this.#change("hazumiBodyState", name, [[bodyId, body, "body"]], { ...pose, size: C.bodyState.size }, target);
  }

  #snapshot(snapshot: T.Snapshot): number {
    const address = this.#snapshots.get(snapshot);
    if (address === undefined) throw new HazumiError("staleHandle", "the snapshot was removed, or is not this world's");
    return address;
  }
}

function soft(softBody: T.SoftBodyId): Argument {
  return [softBodyId, softBody, "softBody"];
}

function softAt(softBody: T.SoftBodyId, point: number): Argument[] {
  if (point !== plain("point", point) >>> 0) throw explain(expected("a whole number from 0", point), "point");
  return [soft(softBody), point];
}

function checkHooks(hooks: T.StepHooks): void {
  if (!isObject(hooks as unknown)) throw explain(expected("an object with `before` or `after`", hooks), "hooks");
  for (const name of ["before", "after"] as const) {
    const hook: unknown = hooks[name];
    if (hook !== undefined && typeof hook !== "function") throw explain(expected("a function", hook), `hooks.${name}`);
  }
}

function partNumber(part: number): number {
  if (!Number.isInteger(part) || part < 0 || part >= 2 ** 32) throw explain(expected("a part's number", part), "part");
  return part;
}

function castArguments(cast: T.CastInput): Argument[] {
  if (!isObject(cast as unknown)) throw explain(expected("a ray", cast), "cast");
  const { shape, rotation = [0, 0, 0, 1], ...ray } = cast;
  return [shape === undefined ? 0 : [C.shape, shape, "shape"], [quat, rotation, "rotation"], [C.ray, ray, "ray"]];
}
