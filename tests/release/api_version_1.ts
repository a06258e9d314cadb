// A program written against version 1 of the npm package. Every later release must compile and run it as it is.
// It uses every exported name, and checks only what mechanics or the manual promises.
import type * as H from "hazumi";
import {
  createWorld,
  decompose,
  HazumiError,
  loadEngine,
  rotationAbout,
  rotationFromEuler,
  simulationVersion,
  triangulate,
  version,
  World,
} from "hazumi";
import { type ImportedModel, type ImportedScene, importFiles, importScene, type ReadFile } from "hazumi/import";
import { parseScene, sceneId, writeScene } from "hazumi/scene";
import { geometryFromShape, SceneMeshes, type SceneMeshOptions, Synchronizer, shapeFromGeometry } from "hazumi/three";
import { BoxGeometry, InstancedMesh, MeshBasicMaterial, Object3D, Raycaster, Vector3 } from "three";

const g = 9.81; // m/s²
const ball: H.Input<H.Sphere> = { type: "sphere", radius: 0.5 };
const tetrahedron: H.Fields<H.Mesh> = {
  vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
};

function check(what: string, holds: unknown): asserts holds {
  if (!holds) throw new Error(`not true: ${what}`);
}

function near(what: string, found: number | undefined, expected: number, tolerance = 0.02): void {
  check(`${what} is ${expected}, not ${found}`, Math.abs(Number(found) - expected) <= tolerance);
}

function refusalOf(call: () => unknown): HazumiError {
  try {
    call();
  } catch (error) {
    if (error instanceof HazumiError) return error;
  }
  throw new Error(`no HazumiError from ${call}`);
}

/** Runs for a second, and gathers the events that `read` gives after each step. */
function runASecond<Event>(world: World, read: () => Event[] = () => []): Event[] {
  return Array.from({ length: 60 }).flatMap(() => {
    world.step();
    return read();
  });
}

function withFloor(): { world: World; floor: H.BodyId } {
  const world = new World();
  const shape: H.Input<H.Plane> = { type: "plane" };
  return { world, floor: world.addBody({ shape, motion: "fixed" }) };
}

async function time(): Promise<void> {
  const world = await createWorld({ gravity: [0, -2, 0], substeps: 4, sleep: true, minHitSpeed: 1, maxCatchUp: 8 });
  world.setSettings({ deltaTime: 0.1 });
  const settings: H.WorldSettings = world.settings();
  near("gravity", settings.gravity[1], -2);
  const body = world.addBody({ velocity: [1, 0, 0], mass: 3 });
  check("two whole steps fit", world.advance(0.25) === 2 && world.stepCount() === 2);
  near("time", world.time(), 0.2);

  const pose: H.Pose = world.interpolatedPose(body);
  const target = new Object3D() satisfies H.PoseTarget;
  const poses = new Float64Array(7);
  world.copyPose(body, target);
  world.copyPoses([body], poses);
  for (const x of [pose.position[0], target.position.x, poses[0]]) near("the drawn x", x, 0.15, 1e-3);
  const totals: H.Totals = world.totals();
  near("momentum", totals.momentum[1], -3 * 2 * 0.2);
  check("it has memory", world.memoryBytes() > 0);

  world.dispose();
  const code: H.ErrorCode = refusalOf(() => world.step()).code;
  check("a disposed world is stale", code === "staleHandle");
}

function shapes(): void {
  const world = new World();
  const box: H.Input<H.Box> = { type: "box", size: [1, 2, 3], offset: [0, 1, 0] };
  const part: H.Input<H.Part> = { shape: box, position: [5, 0, 0], rotation: [0, 0, 0, 1], scale: [2, 1, 1] };
  const pieces: H.Hull[] = decompose(tetrahedron);
  const volumes: [H.Input<H.Shape>, number][] = [
    [ball, Math.PI / 6],
    [box, 6],
    [{ type: "capsule", radius: 1, height: 2 } satisfies H.Input<H.Capsule>, (10 / 3) * Math.PI],
    [{ type: "cylinder", radius: 1, topRadius: 1, height: 2 } satisfies H.Input<H.Cylinder>, 2 * Math.PI],
    [{ type: "cone", radius: 1, height: 3 } satisfies H.Input<H.Cone>, Math.PI],
    [{ type: "prism", sides: 4, radius: 1, height: 1 } satisfies H.Input<H.Prism>, 2],
    [{ type: "hull", vertices: tetrahedron.vertices }, 1 / 6],
    [{ ...tetrahedron, type: "mesh", pieces }, 1 / 6],
    [{ type: "compound", parts: [part] } satisfies H.Input<H.Compound>, 12],
  ];
  for (const [shape, volume] of volumes) {
    const { mass }: H.MassProperties = world.massProperties(world.addBody({ shape, density: 1 }));
    near(`the volume of a ${shape.type}`, mass, volume, 1e-3);
  }

  const hill: H.Input<H.HeightField> = { type: "heightField", columns: 2, rows: 2, heights: [9, 9, 9, 9], spacing: 4 };
  world.addBody({ shape: hill, motion: "fixed" });
  near("the hill's top", world.castRay({ origin: [0.1, 20, 0.2] })?.point[1], 9);
  const surface: H.Surface = triangulate(box);
  check("a box has 12 triangles", surface.indices.length === 36 && surface.normals.length === surface.vertices.length);

  const about: H.Quat = rotationAbout([0, 1, 0], 1);
  for (const rotation of [about, rotationFromEuler(0, 1, 0)]) near("a rotation's y", rotation[1], Math.sin(0.5), 1e-6);
}

function bodies(): void {
  const world = new World({ gravity: [0, 0, 0] });
  const frictionCombine: H.Combine = "minimum";
  const material: H.Input<H.Material> = { restitution: 0.5, staticFriction: 1, dynamicFriction: 1, frictionCombine };
  const filter: H.Input<H.Filter> = { layers: 2, mask: ~0 };
  const locks: H.Input<H.Locks> = { position: { z: true } satisfies H.Input<H.Axes> };
  const body = world.addBody({ shape: ball, mass: 1, inertia: [1, 1, 1], material, filter, locks, userData: 7 });
  world.changeBody(body, { mass: 2 });
  const def: H.BodyDef = world.describe(body);
  check("a change keeps the rest", def.mass === 2 && def.material.restitution === 0.5 && def.filter.layers === 2n);
  check("a bad value is refused", refusalOf(() => world.changeBody(body, { mass: -1 })).code === "invalidValue");

  const east: H.Vec3Like = { x: 1, y: 0, z: 0 };
  world.setVelocity(body, east);
  world.applyImpulse(body, [2, 0, 0]);
  world.applyForce(body, [120, 0, 120]);
  world.changeBody(body, { inertia: [1, 1, 1] });
  world.setAngularVelocity(body, [0, 1, 0]);
  world.applyAngularImpulse(body, [0, 1, 0]);
  world.applyTorque(body, [0, 60, 0]);
  world.step();
  const state: H.BodyState = world.state(body);
  const velocity: H.Vec3 = state.velocity;
  near("speed", velocity[0], 3);
  near("speed along a locked axis", velocity[2], 0);
  near("spin", state.angularVelocity[1], 3);
  check("it moved", world.moved().includes(body) && state.userData === 7);

  const upright: H.QuatLike = [0, 0, 0, 1];
  world.setPose(body, { position: [0, 50, 0], rotation: upright });
  world.setScale(body, 2);
  world.applyBlast({ center: [0, 48, 0], radius: 2, impulse: 4 } satisfies H.Input<H.Blast>);
  near("the speed from half of the blast", world.state(body).velocity[1], 1);
  world.setEnabled(body, false);
  check("nothing sees it", world.closestPoint([0, 50, 0]) === undefined);

  const motion: H.Motion = "kinematic";
  const lift = world.addBody({ shape: ball, motion });
  world.moveTo(lift, { position: [0, 1, 0] });
  world.step();
  near("the lift's height", world.state(lift).position[1], 1);
  world.ignorePair(body, lift);
  check("one pair is ignored", world.ignoredPairs().length === 1);
  world.removeBody(body);
  check("only the lift is left", !world.contains(body) && world.bodies().join() === `${lift}`);
}

function events(): void {
  const { world, floor } = withFloor();
  const body = world.addBody({ shape: ball, position: [0, 2.5, 0] });
  const sensor = world.addBody({ shape: { type: "box" }, position: [0, 0.5, 0], motion: "fixed", sensor: true });
  const begins: H.BodyPair[] = [];
  const enters: H.SensorEvent[] = [];
  const [hit]: H.Hit[] = runASecond(world, () => {
    begins.push(...world.contactBegins());
    enters.push(...world.sensorEnters());
    return world.hits();
  });
  near("the speed after a fall of 2 m", hit?.speed, Math.sqrt(2 * g * 2), 0.2);
  check("it landed in the sensor", begins.length === 1 && enters[0]?.sensor === sensor && enters[0].visitor === body);
  const [contact]: H.Contact[] = world.contacts(body);
  check("it touches the floor", contact?.other.body === floor);
  near("its weight", contact.normalForce, g, 0.1);

  const { bodies, contacts }: H.DebugGeometry = world.debugGeometry();
  check("it can be drawn", bodies.some((each: H.DebugBody) => each.body === body) && contacts.length === 1);
  const statistics: H.Statistics = world.statistics();
  const times: H.StepTimes = statistics.times;
  check("it is counted", statistics.bodies === 3 && times.total >= 0);

  check("it falls asleep", runASecond(world, () => world.fellAsleep()).includes(body));
  world.wake(body);
  world.step();
  check("it wakes", world.wokeUp().includes(body));
  world.setVelocity(body, [0, 10, 0]);
  const partings = runASecond<unknown>(world, () => [...world.contactEnds(), ...world.sensorLeaves()]);
  check("it leaves the floor and the sensor", partings.length === 2);
}

function fields(): void {
  const world = new World({ gravity: [0, 0, 0] });
  const wind: H.Input<H.Field> = { direction: [1, 0, 0], strength: 2, unit: "acceleration", falloff: "none" };
  world.addBody({ shape: { type: "sphere", radius: 10 }, motion: "fixed", fields: [wind] });
  const leaf = world.addBody({ shape: ball });
  runASecond(world);
  near("the leaf's speed", world.state(leaf).velocity[0], 2, 0.05);
  const [field]: H.DebugField[] = world.debugGeometry().fields;
  near("the field's strength", field?.strength, 2);
}

function queries(): void {
  const { world, floor } = withFloor();
  const body = world.addBody({ shape: ball, position: [0, 2, 0] });
  const ray: H.Input<H.Ray> = { origin: [0, 5, 0], direction: [0, -1, 0], maxDistance: 10 };
  const filter: H.Input<H.QueryFilter> = { ignore: body, mask: 1, sensors: false, fixed: true, moving: true };
  const hit: H.QueryHit | undefined = world.castRay(ray, filter);
  check("the ray passes the ball", hit?.feature.body === floor);
  near("a ray", world.castRays([ray])[0]?.distance, 2.5);
  near("a cast", world.castShape(ball, [0, 0, 0, 1], ray)?.distance, 2);
  near("the nearest point", world.closestPoint([1, 2, 0], 5)?.distance, 0.5);
  const found: H.Feature[] = world.overlaps(ball, { position: [0, 2.5, 0] });
  check("it overlaps the ball", found.length === 1 && found[0]?.body === body);
}

function joints(): void {
  const world = new World();
  const add = (x: number) => world.addBody({ shape: ball, position: [x, 0, 0] });
  const type: H.JointType = "hinge";
  const motor: H.Input<H.Motor> = { velocity: 1, maxForce: 100 };
  const limit: H.Input<H.Limit> = { min: -0.5, max: 0.5 };
  const spring: H.Spring = { stiffness: 100, damping: 20 };
  const hinge: H.JointId = world.addJoint({ type, a: add(0), anchor: [0, 0, 0], axis: [0, 1, 0], motor, limit });
  const hanger = world.addJoint({ type: "spring", a: add(5), anchor: [5, 0, 0], anchorB: [5, 1, 0], spring });
  const rails: H.Input<H.AxisLimit> = { axes: { y: true }, limit: { min: 0, max: 0 } };
  const drive: H.Input<H.AxisMotor> = { axis: 0, motor };
  const cart = add(10);
  world.addJoint({ type: "sixAxis", a: cart, anchor: [10, 0, 0], limits: [rails], motors: [drive] });
  const weld = world.addJoint({ type: "fixed", a: add(20), anchor: [20, 0, 0], breakForce: g / 2 });

  const breaks: H.JointBreak[] = runASecond(world, () => world.jointBreaks());
  check("the weak weld breaks", breaks.length === 1 && breaks[0]?.joint === weld && !world.contains(weld));
  const state: H.JointState = world.state(hinge);
  near("the hinge at its limit", state.position, 0.5);
  near("the load on it", state.force[1], g, 0.1);
  near("the spring's length", world.state(hanger).position, 1 + g / spring.stiffness);
  near("the cart's way", world.state(cart).position[0], 11, 0.05);

  world.changeJoint(hinge, { motor: null });
  const def: H.JointDef = world.describe(hinge);
  const frames: H.JointFrames | undefined = def.frames;
  check("the motor is gone, and the frames are kept", def.motor === undefined && frames);
  const lines: H.DebugLine[] = world.debugGeometry().joints;
  world.removeJoint(hinge);
  check("two joints are left", lines.length > 0 && world.joints().length === 2);
}

function characters(): void {
  const { world, floor } = withFloor();
  const hero: H.CharacterId = world.addCharacter({ radius: 0.3, height: 1.8, stepHeight: 0.3, maxSlope: 0.8 });
  world.changeCharacter(hero, { position: [1, 0, 0] });
  const def: H.CharacterDef = world.describe(hero);
  near("its height", def.height, 1.8);
  world.walk(hero, [2, 0, 0]);
  runASecond(world);
  const state: H.CharacterState = world.state(hero);
  near("its way", state.position[0], 3, 0.05);
  check("it stands on the floor", state.onGround && state.ground === floor && world.contains(state.body));
  world.jump(hero, g);
  runASecond(world);
  near("the top of its jump", world.state(hero).position[1], g / 2, 0.2);
  world.removeCharacter(hero);
  check("it is gone", world.characters().length === 0);
}

function savedStates(): void {
  const { world } = withFloor();
  world.addBody({ shape: { type: "box" }, position: [0, 2, 0], angularVelocity: [1, 2, 3] });
  const snapshot: H.Snapshot = world.save();
  const copy = new World();
  const report: H.LoadReport = copy.loadState(world.saveState(5), 5);
  check("another scene's state is refused", refusalOf(() => copy.loadState(world.saveState(6), 5)).code === "badFile");
  runASecond(world);
  const future = world.hash();
  world.restore(snapshot);
  world.removeSnapshot(snapshot);
  for (const each of [world, copy]) runASecond(each);
  check("both go on bit for bit", report.exact && world.hash() === future && copy.hash() === future);
}

const sceneText = JSON.stringify({
  camera: { position: [0, 0, 9] },
  objects: [{ name: "rock", type: "model", arg: "rock.obj", physics: {} }],
  joints: [{ type: "hinge", a: "rock", controls: [{ label: "Turn", keys: ["KeyW"], motor: { velocity: 1 } }] }],
  characters: [{ name: "hero", initPos: [5, 0, 0], playable: true }],
});

function scenes(): void {
  const options: H.ParseOptions = { file: "level.json", loadModel: () => tetrahedron };
  const scene: H.Scene = parseScene(sceneText, options);
  const object: H.SceneObject | undefined = scene.objects[0];
  const joint: H.SceneJoint | undefined = scene.joints[0];
  const control: H.Control | undefined = joint?.controls[0];
  const character: H.SceneCharacter | undefined = scene.characters[0];
  const camera: H.Camera | undefined = scene.camera;
  const origin: H.Origin | undefined = object?.origin;
  const ignored: H.ObjectPair[] = scene.ignoredPairs;
  check("it is read", object?.name === "rock" && control?.label === "Turn" && character?.playable);
  check("with its details", camera?.position[2] === 9 && origin?.line === 1 && ignored.length === 0);
  check("it reads back the same", sceneId(parseScene(writeScene(scene), options)) === sceneId(scene));
  const diagnostic: H.Diagnostic | undefined = refusalOf(() => parseScene('{\n"initPos": 1}')).diagnostic;
  check("an error has its line", diagnostic?.line === 2);

  const world = new World();
  const ids: H.SceneIds = world.addScene(scene);
  check("a capture keeps names", world.captureScene(scene, ids).objects[0]?.name === "rock");
  const looks: SceneMeshOptions = { color: () => "red", material: () => new MeshBasicMaterial() };
  const meshes = new SceneMeshes(world, scene, ids, looks);
  meshes.update();
  const [met] = new Raycaster(new Vector3(0.2, 5, 0.2), new Vector3(0, -1, 0)).intersectObject(meshes);
  check("a ray picks the rock", met && meshes.pick(met)?.body === ids.bodies[0]);
  meshes.dispose();
}

function threeJs(): void {
  const world = new World({ gravity: [0, 0, 0] });
  const shape = shapeFromGeometry(new BoxGeometry(), "hull");
  const body = world.addBody({ shape, velocity: [1, 0, 0] });
  const object = new Object3D();
  const instances = new InstancedMesh(geometryFromShape(shape), undefined, 1);
  const synchronizer = new Synchronizer(world);
  synchronizer.add(body, object);
  synchronizer.addInstance(body, instances, 0);
  runASecond(world);
  synchronizer.update();
  synchronizer.remove(body);
  for (const x of [object.position.x, instances.instanceMatrix.array[12]]) near("the drawn x", x, 1);
}

async function imports(): Promise<void> {
  const obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  const read: ReadFile = (path) => new TextEncoder().encode(path === "rock.obj" ? obj : sceneText);
  const imported: ImportedScene = await importScene("level.json", read);
  const [model]: ImportedModel[] = imported.models;
  check("the model is found", model?.file === "rock.obj" && parseScene(imported.json).objects.length === 1);
  const dropped = await importFiles([new File([obj], "rock.obj")]);
  check("a mesh alone gets a floor", parseScene(dropped.json).objects.length === 2);
}

await loadEngine();
check("it has versions", /^\d+\.\d+\.\d+/.test(version) && simulationVersion >= 1);
const parts = [
  time,
  shapes,
  bodies,
  events,
  fields,
  queries,
  joints,
  characters,
  savedStates,
  scenes,
  threeJs,
  imports,
];
for (const part of parts) await part();
