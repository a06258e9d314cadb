// The `run` command line on Havok's WebAssembly build, called directly, without Babylon's plugin around it.
// It has no solver settings. Its speed limits stay as they are.
import { readFileSync } from "node:fs";
import loadHavok from "@babylonjs/havok";
import { run, shared } from "./driver.mjs";
import { frameWithin, plus, rotate, WORLD } from "./frames.mjs";

// Its loader can only fetch, so it is handed the module.
const wasmBinary = readFileSync(new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm")));
const H = await loadHavok({ wasmBinary });

// A call returns a result code, alone or followed by a value.
function call(name, ...args) {
  const returned = H[`HP_${name}`](...args);
  const [result, value] = Array.isArray(returned) ? returned : [returned];
  if (result !== H.Result.RESULT_OK) throw new Error(`HP_${name} failed`);
  return value;
}

// The address and the length of a list of triples, copied into Havok's memory.
function copied(Type, triples) {
  const address = H._malloc(12 * triples.length);
  new Type(H.HEAPU8.buffer, address, 3 * triples.length).set(triples.flat());
  return [address, triples.length];
}

const ends = ({ offset, half }) => [-1, 1].map((side) => plus(offset, [0, side * half[1], 0]));
const MOTIONS = { fixed: H.MotionType.STATIC, kinematic: H.MotionType.KINEMATIC, dynamic: H.MotionType.DYNAMIC };
const PARTS = {
  sphere: ({ offset, half }) => call("Shape_CreateSphere", offset, half[0]),
  box: ({ offset, half }) => call("Shape_CreateBox", offset, WORLD.rotation, plus(half, half)),
  capsule: (part) => call("Shape_CreateCapsule", ...ends(part), part.half[0]),
  cylinder: (part) => call("Shape_CreateCylinder", ...ends(part), part.half[0]),
  hull: ({ points }) => call("Shape_CreateConvexHull", ...copied(Float32Array, points)),
  mesh: ({ points, triangles }) =>
    call("Shape_CreateMesh", ...copied(Float32Array, points), ...copied(Int32Array, triangles)),
};
const AXES = ["LINEAR_X", "LINEAR_Y", "LINEAR_Z", "ANGULAR_X", "ANGULAR_Y", "ANGULAR_Z"];
const LOCKED = {
  ball: [1, 1, 1, 0, 0, 0],
  hinge: [1, 1, 1, 0, 1, 1],
  slider: [0, 1, 1, 1, 1, 1],
  fixed: [1, 1, 1, 1, 1, 1],
};

function makeShape(body) {
  const mean = H.MaterialCombine.ARITHMETIC_MEAN;
  const parts = body.shape.map((part) => {
    const shape = PARTS[part.kind](part);
    call("Shape_SetMaterial", shape, [body.staticFriction, body.friction, body.restitution, mean, mean]);
    if (!body.solid) call("Shape_SetTrigger", shape, true);
    return shape;
  });
  if (parts.length === 1) return parts[0];
  const container = call("Shape_CreateContainer");
  for (const part of parts) call("Shape_AddChild", container, part, [WORLD.position, WORLD.rotation, [1, 1, 1]]);
  return container;
}

// Havok takes the moments of inertia of a unit mass.
function setMass(rigid, shape, { mass, inertia }) {
  const [centre, , moments, axes] = call("Shape_BuildMassProperties", shape);
  const spread = inertia ? [inertia.map((moment) => moment / mass), WORLD.rotation] : [moments, axes];
  call("Body_SetMassProperties", rigid, [centre, mass, ...spread]);
}

function addBody(world, body, shape, sleep) {
  const rigid = call("Body_Create");
  call("Body_SetShape", rigid, shape);
  call("Body_SetMotionType", rigid, MOTIONS[body.motion]);
  call("Body_SetQTransform", rigid, [body.position, body.rotation]);
  if (body.motion === "dynamic") setMass(rigid, shape, body);
  call("World_AddBody", world, rigid, false);
  if (body.motion === "fixed") return rigid;

  call("Body_SetLinearDamping", rigid, 0);
  call("Body_SetAngularDamping", rigid, 0);
  call("Body_SetLinearVelocity", rigid, body.velocity);
  call("Body_SetAngularVelocity", rigid, body.spin);
  if (!sleep) call("Body_SetActivationControl", rigid, H.ActivationControl.ALWAYS_ACTIVE);
  return rigid;
}

function addJoint(locked, [child, inChild], [parent, inParent]) {
  const anchor = ({ position, rotation }) => [position, rotate(rotation, [1, 0, 0]), rotate(rotation, [0, 1, 0])];
  const joint = call("Constraint_Create");
  call("Constraint_SetParentBody", joint, parent);
  call("Constraint_SetChildBody", joint, child);
  call("Constraint_SetAnchorInParent", joint, ...anchor(inParent));
  call("Constraint_SetAnchorInChild", joint, ...anchor(inChild));
  for (const axis of AXES.filter((_, i) => locked[i]))
    call("Constraint_SetAxisMode", joint, H.ConstraintAxis[axis], H.ConstraintAxisLimitMode.LOCKED);
  call("Constraint_SetCollisionsEnabled", joint, 0);
  call("Constraint_SetEnabled", joint, 1);
}

await run((scene) => {
  const world = call("World_Create");
  call("World_SetGravity", world, scene.gravity);
  const substeps = scene.substeps ?? 1;
  call("World_SetIdealStepTime", world, scene.deltaTime / substeps);

  const shapeOf = shared(makeShape);
  const rigids = scene.bodies.map((body) => addBody(world, body, shapeOf(body), scene.sleep));
  const ground = call("Body_Create");
  call("Body_SetMotionType", ground, MOTIONS.fixed);
  call("World_AddBody", world, ground, false);
  for (const { kind, a, b, inA, inB } of scene.joints)
    addJoint(LOCKED[kind], [rigids[a], inA], [rigids[b] ?? ground, inB]);

  // Havok has no locks on a body, so a joint to the world holds those axes.
  scene.bodies.forEach((body, i) => {
    const locked = [...body.lockPos, ...body.lockRot];
    if (body.motion !== "dynamic" || !locked.includes(true)) return;
    const [inBody, inWorld] = [body, WORLD].map((from) => frameWithin(from, body.position, [1, 0, 0]));
    addJoint(locked, [rigids[i], inBody], [ground, inWorld]);
  });

  return {
    step() {
      for (let i = 0; i < substeps; i++) call("World_Step", world, scene.deltaTime / substeps);
    },
    // A sleeping body keeps its last velocity in Havok, though it no longer moves.
    state(i) {
      const get = (what) => call(`Body_Get${what}`, rigids[i]);
      const asleep = get("ActivationState") === H.ActivationState.INACTIVE;
      const velocities = ["LinearVelocity", "AngularVelocity"].map((what) => (asleep ? [0, 0, 0] : get(what)));
      return [...get("QTransform"), ...velocities].flat();
    },
  };
});
