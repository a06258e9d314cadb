// What the WebAssembly peer drivers share: the scene reader and the command line of
// `hazumi run`. It mirrors driver.hpp, which describes the records that it builds.
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { frameWithin, fromEuler, plus, times, WORLD } from "./frames.mjs";

const ZERO = [0, 0, 0];
const PHYSICS_KEYS =
  "shape fixed kinematic weight inertia reflectCoef staticFricCoef dynamicFricCoef lockPos lockRot actions";
const USAGE = "usage: run SCENE [--steps N | --seconds S] [--threads N] [--out FILE.csv [--every K]] [--json]";

export function unsupported(what) {
  throw new Error(`unsupported: ${what}`);
}

// A scene that asks for more than the drivers pass on is refused, so that no engine is blamed for ignoring it.
function allowOnly(record, keys) {
  for (const key of Object.keys(record)) if (!keys.split(" ").includes(key)) unsupported(key);
}

function prismCorners({ sides, radius, height }) {
  const angles = Array.from({ length: sides }, (_, k) => (2 * Math.PI * k) / sides);
  return angles.flatMap((a) => [-height / 2, height / 2].map((y) => [radius * Math.sin(a), y, radius * Math.cos(a)]));
}

function readShape({ type, meta }, scale, parentOffset, fixed) {
  const offset = plus(parentOffset, meta.offset ?? ZERO);
  const centred = (half) => ({ kind: type, offset: times(offset, scale), half: times(half, scale) });
  const pointed = (kind, points) => ({ kind, offset: ZERO, points: points.map((p) => times(plus(p, offset), scale)) });
  switch (type) {
    case "compound":
      return meta.shapes.flatMap((child) => readShape(child, scale, offset, fixed));
    case "box":
      return [centred(meta.size.map((edge) => edge / 2))];
    case "sphere":
    case "capsule":
    case "cylinder":
      if (scale[0] !== scale[2] || (type !== "cylinder" && scale[0] !== scale[1])) unsupported(`stretched ${type}`);
      return [centred([meta.radius, (meta.height ?? 0) / 2, meta.radius])];
    case "prism":
      return [pointed("hull", prismCorners(meta))];
    case "free": {
      if (!meta.faces) return [pointed("hull", meta.vertices)];
      if (!fixed) unsupported("a moving shape with faces");
      const triangles = meta.faces.flatMap((face) => face.slice(2).map((corner, i) => [face[0], face[i + 1], corner]));
      return [{ ...pointed("mesh", meta.vertices), triangles }];
    }
    default:
      return unsupported(`shape ${type}`);
  }
}

function readBody(object, index, shapes) {
  const { physics, initScale = [1, 1, 1] } = object;
  const { fixed = false, actions = [{ type: "push" }] } = physics;
  allowOnly(physics, PHYSICS_KEYS);
  if (!physics.shape) unsupported("a shape taken from the look");
  for (const { type } of actions) if (type !== "push" && type !== "sense") unsupported(`${type} action`);
  const key = JSON.stringify([physics.shape, initScale, fixed]);
  if (!shapes.has(key)) shapes.set(key, readShape(physics.shape, initScale, ZERO, fixed));
  const [lockPos, lockRot] = [physics.lockPos, physics.lockRot].map((names = []) =>
    [..."xyz"].map((axis) => names.includes(axis)),
  );
  const allowed = (vector, locks) => (vector ?? ZERO).map((x, i) => (fixed || locks[i] ? 0 : x));
  return {
    name: object.name ?? `object${index}`,
    motion: fixed ? "fixed" : physics.kinematic ? "kinematic" : "dynamic",
    shape: shapes.get(key),
    position: object.initPos ?? ZERO,
    rotation: fromEuler(object.initRot ?? ZERO),
    velocity: allowed(object.initVel, lockPos),
    spin: allowed(object.initAngVel, lockRot),
    mass: physics.weight ?? 1,
    inertia: physics.inertia,
    restitution: physics.reflectCoef ?? 0,
    friction: physics.dynamicFricCoef ?? physics.staticFricCoef ?? 0.5,
    staticFriction: physics.staticFricCoef ?? physics.dynamicFricCoef ?? 0.5, // for the engines that have two
    lockPos,
    lockRot,
    solid: actions.some(({ type }) => type === "push"),
  };
}

// `inA` and `inB` are the joint's frame as each body sees it, with x along the joint's axis.
function readJoint(joint, bodies, indexOf) {
  if (!["ball", "hinge", "slider", "fixed"].includes(joint.type)) unsupported(`${joint.type} joint`);
  allowOnly(joint, "type a b anchor axis");
  const [a, b] = [indexOf(joint.a), joint.b === undefined ? undefined : indexOf(joint.b)];
  const { anchor = bodies[a].position, axis: direction = [0, 1, 0] } = joint;
  const axis = direction.map((x) => x / Math.hypot(...direction));
  const [inA, inB] = [bodies[a], bodies[b] ?? WORLD].map((body) => frameWithin(body, anchor, axis));
  return { kind: joint.type, a, b, anchor, axis, inA, inB };
}

function readScene(path) {
  let root = JSON.parse(readFileSync(path, "utf8"));
  if (root.physics) root = [root];
  if (Array.isArray(root)) root = { objects: root };
  allowOnly(root, "version world objects joints");
  const { world = {}, objects = [], joints = [] } = root;
  const shapes = new Map();
  const bodies = objects.flatMap((object, i) => (object.physics ? [readBody(object, i, shapes)] : []));
  const indices = new Map(bodies.map((body, i) => [body.name, i]));
  const indexOf = (name) => {
    if (!indices.has(name)) throw new Error(`a joint names no body: ${name}`);
    return indices.get(name);
  };
  const read = joints.map((joint) => readJoint(joint, bodies, indexOf));
  return { gravity: [0, -9.81, 0], deltaTime: 1 / 60, sleep: true, ...world, bodies, joints: read };
}

function readOptions() {
  const text = { type: "string" };
  const options = { steps: text, seconds: text, threads: text, every: text, out: text, json: { type: "boolean" } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [steps, threads, every] = [values.steps ?? 600, values.threads ?? 1, values.every ?? 1].map(Number);
    const inRange = steps >= 0 && threads >= 1 && every >= 1 && (values.seconds ?? 0) >= 0;
    return (
      inRange &&
      positionals.length === 2 &&
      positionals[0] === "run" && { ...values, steps, every, scene: positionals[1] }
    );
  } catch {
    return false;
  }
}

function timeSummary(times) {
  const ms = Float64Array.from(times.length ? times : [0]).sort();
  const rank = (share) => ms[Math.ceil(share * ms.length) - 1];
  return { mean: ms.reduce((a, b) => a + b) / ms.length, p50: rank(0.5), p99: rank(0.99), max: rank(1) };
}

const csvField = (text) => (/[,"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

async function simulate(options, createEngine) {
  const scene = readScene(options.scene);
  const steps = options.seconds === undefined ? options.steps : Math.round(options.seconds / scene.deltaTime);
  const engine = await createEngine(scene);
  const moving = scene.bodies.flatMap((body, i) => (body.motion === "fixed" ? [] : [i]));

  if (options.out) writeFileSync(options.out, "step,time,name,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n");
  const ms = [];
  for (let step = 0; step <= steps; step++) {
    if (step > 0) {
      const start = performance.now();
      engine.step();
      ms.push(performance.now() - start);
    }
    if (!options.out || (step % options.every !== 0 && step !== steps)) continue;
    const rows = moving.map(
      (i) => `${[step, step * scene.deltaTime, csvField(scene.bodies[i].name), ...engine.state(i)]}\n`,
    );
    appendFileSync(options.out, rows.join(""));
  }
  if (!options.json) return;
  const hash = createHash("sha256")
    .update(Float64Array.from(moving.flatMap((i) => engine.state(i))))
    .digest("hex")
    .slice(0, 16);
  console.log(JSON.stringify({ steps, bodies: moving.length, threads: 1, stepMs: timeSummary(ms), hash }));
}

// Calls `make(body)` once for all the bodies of one shape and material, for engines whose shapes hold the material.
export function shared(make) {
  const byShape = new Map();
  return (body) => {
    const made = byShape.get(body.shape) ?? byShape.set(body.shape, new Map()).get(body.shape);
    const material = String([body.staticFriction, body.friction, body.restitution, body.solid]);
    return made.get(material) ?? made.set(material, make(body)).get(material);
  };
}

// `createEngine(scene)` resolves to { step(), state(bodyIndex) }, and runs on one thread.
export async function run(createEngine) {
  const options = readOptions();
  if (!options) {
    console.error(USAGE);
    process.exit(2);
  }
  try {
    await simulate(options, createEngine);
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
