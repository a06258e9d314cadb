// The three scenes of soft.cpp in WebAssembly: Hazumi, Jolt and Rapier, on one thread and at their default settings.
// Jolt also runs with more iterations, which stretch less. Its soft bodies cannot meet, so it has no heap.
//
//   node soft.mjs DIST    the folder of Hazumi's built package
import { pathToFileURL } from "node:url";
import R from "@dimforge/rapier3d-simd-compat";
import loadJolt from "jolt-physics/wasm-multithread";

const ours = (name) => import(pathToFileURL(`${process.argv[2]}/${name}.js`));
const { World } = await ours("index");
await (await ours("soft")).loadSoftEngine();
await R.init();
const J = await loadJolt();

const TURNS = 18;
const STEPS_IN_TURN = 10;
const RADIUS = 0.005;
const SOLID = { side: 0.5, cells: 3, mass: 125, stiffness: 1e5 };
const GROUND = { center: [0, -100, 0], half: 100 };

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const vec = ([x, y, z]) => ({ x, y, z });

function cloth() {
  const side = 128;
  const points = times(side * side, (at) => [((at % side) * 4) / 127 - 2, 1.2, (Math.floor(at / side) * 4) / 127 - 2]);
  const triangles = times(side * side, (at) =>
    at % side > 0 && at >= side ? [at - side - 1, at - 1, at, at - side - 1, at, at - side] : [],
  ).flat();
  const sides = triangles.map((a, i) => [a, triangles[i - (i % 3) + ((i + 1) % 3)]].sort((p, q) => p - q));
  const edges = [...new Map(sides.map((edge) => [edge.join(), edge])).values()];
  const props = [
    GROUND,
    { center: [0, 0.5, 0], half: 0.5, round: true },
    ...[-1, 1].map((x) => ({ center: [x, 0.3, x], half: 0.3 })),
  ];
  return { type: "cloth", props, points, triangles, edges, pinned: [], mass: 3, places: [[0, 0, 0]] };
}

function ropes() {
  const points = times(33, (point) => [point / 16, 0, 0]);
  const edges = times(32, (link) => [link, link + 1]);
  const places = times(200, (i) => [5 * Math.floor(i / 20), 3, (i % 20) / 2]);
  return { type: "rope", props: [], points, triangles: [], edges, pinned: [0], mass: 1, places };
}

function heap() {
  const points = times(8, (bits) => [bits & 1, (bits >> 1) & 1, bits >> 2].map((bit) => (bit - 0.5) * SOLID.side));
  const triangles = [..."021123456576014154263367042246135375"].map(Number);
  const places = times(50, (i) => {
    const layer = Math.floor(i / 9);
    return [0.6 * (i % 3) + 0.11 * layer, 0.3 + 0.6 * layer, 0.6 * Math.floor((i % 9) / 3)];
  });
  return { type: "solid", props: [GROUND], points, triangles, edges: [], pinned: [], mass: SOLID.mass, places };
}

// An engine has a name, steps, and gives the x, y and z of each point of its first soft body.
function hazumi({ type, props, points, triangles, pinned, mass, places }) {
  const world = new World({ sleep: false });
  for (const { center, half, round } of props) {
    const shape = round ? { type: "sphere", radius: half } : { type: "box", size: times(3, () => 2 * half) };
    world.addBody({ shape, motion: "fixed", position: center });
  }
  const material = { solid: { stiffness: SOLID.stiffness, resolution: SOLID.cells }, cloth: { radius: RADIUS } }[type];
  const def = { type, points: points.flat(), triangles, pinned, mass, selfCollision: false, ...material };
  const [first] = places.map((position) => world.addSoftBody({ ...def, position }));
  const read = () => {
    const numbers = new Float32Array(3 * points.length);
    world.copyPoints(first, numbers);
    return numbers;
  };
  return { name: "Hazumi", step: () => world.step(), read };
}

function rapierBody({ type, points, triangles, edges, pinned }) {
  if (type === "solid") {
    const half = vec(times(3, () => SOLID.side / 2));
    const material = Object.assign(new R.SoftBodyMaterial(), { youngModulus: SOLID.stiffness, poissonRatio: 0.3 });
    return R.SoftBodyDesc.cuboid(vec([0, 0, 0]), half, ...times(3, () => SOLID.cells + 1))
      .setCellModel(R.SoftBodyCellModel.NeoHookean)
      .setMaterial(material);
  }
  const body = new R.SoftBodyDesc(points.flat()).setEdges(edges.flat()).setPinnedParticles(pinned);
  return (type === "cloth" ? body.setSurface(triangles) : body.setWire(edges.flat())).setParticleRadius(RADIUS);
}

function rapier(scene) {
  const world = new R.World(vec([0, -9.81, 0]));
  for (const { center, half, round } of scene.props) {
    const shape = round ? R.ColliderDesc.ball(half) : R.ColliderDesc.cuboid(half, half, half);
    world.createCollider(shape.setTranslation(...center));
  }
  const [first] = scene.places.map((place) =>
    world.createSoftBody(rapierBody(scene).setMass(scene.mass).setTranslation(vec(place)).setCanSleep(false)),
  );
  return { name: "Rapier", step: () => world.step(), read: () => first.particlePositions() };
}

// Its cloth blows up on contact unless the edges have some compliance, in m/N.
function joltModel({ type, points, triangles, edges, pinned, mass }, iterations) {
  const compliance = type === "cloth" ? (2.5e-4 * points.length) / (mass * iterations ** 2) : 0;
  const model = new J.SoftBodySharedSettings();
  const vertex = new J.SoftBodySharedSettingsVertex();
  for (const [index, point] of points.entries()) {
    vertex.mPosition = new J.Float3(...point);
    vertex.mInvMass = pinned.includes(index) ? 0 : points.length / mass;
    model.mVertices.push_back(vertex);
  }
  for (let i = 0; i < triangles.length; i += 3)
    model.AddFace(new J.SoftBodySharedSettingsFace(...triangles.slice(i, i + 3), 0));
  for (const edge of edges) model.mEdgeConstraints.push_back(new J.SoftBodySharedSettingsEdge(...edge, compliance));
  model.CalculateEdgeLengths();
  model.Optimize();
  return model;
}

// Layer 0 holds the fixed bodies and layer 1 the rest.
function joltWorld() {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  const trees = new J.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [0, 1]) {
    pairs.EnableCollision(layer, 1);
    trees.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  }
  const settings = Object.assign(new J.JoltSettings(), {
    mMaxBodies: 1024,
    mMaxBodyPairs: 4096,
    mMaxContactConstraints: 4096,
    mMaxWorkerThreads: 0,
    mObjectLayerPairFilter: pairs,
    mBroadPhaseLayerInterface: trees,
    mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2),
  });
  return new J.JoltInterface(settings);
}

const jolt = (iterations) => (scene) => {
  const world = joltWorld();
  const bodies = world.GetPhysicsSystem().GetBodyInterfaceNoLock();
  const upright = J.Quat.prototype.sIdentity();
  for (const { center, half, round } of scene.props) {
    const shape = round ? new J.SphereShape(half) : new J.BoxShape(new J.Vec3(half, half, half));
    const prop = new J.BodyCreationSettings(shape, new J.RVec3(...center), upright, J.EMotionType_Static, 0);
    bodies.CreateAndAddBody(Object.assign(prop, { mFriction: 0.5 }), J.EActivation_DontActivate);
  }
  const model = joltModel(scene, iterations);
  const [first] = scene.places.map((place) => {
    const settings = new J.SoftBodyCreationSettings(model, new J.RVec3(...place), upright, 1);
    const choices = { mNumIterations: iterations, mVertexRadius: RADIUS, mFriction: 0.5, mAllowSleeping: false };
    const body = bodies.CreateSoftBody(Object.assign(settings, choices));
    bodies.AddBody(body.GetID(), J.EActivation_Activate);
    return J.castObject(body.GetMotionProperties(), J.SoftBodyMotionProperties);
  });
  const read = () =>
    scene.points.flatMap((_, index) => {
      const at = first.GetVertex(index).mPosition;
      return [at.GetX(), at.GetY(), at.GetZ()];
    });
  return {
    name: `Jolt, ${iterations} iterations`,
    step: () => world.Step(1 / 60, 1),
    read,
    end: () => J.destroy(world),
  };
};

function worstStretch(now, rest, edges) {
  const span = (numbers, [a, b]) => Math.hypot(...times(3, (axis) => numbers[3 * a + axis] - numbers[3 * b + axis]));
  return edges.reduce((worst, edge) => Math.max(worst, span(now, edge) / span(rest, edge) - 1), 0);
}

// The engines take turns, so that whatever else the machine does slows them alike.
function race(title, scene, makers) {
  const engines = makers.map((make) => ({ ...make(scene), microseconds: 0, stretch: 0 }));
  const rest = scene.points.flat();
  for (let turn = 0; turn < TURNS; turn++) {
    for (const engine of engines) {
      const start = process.cpuUsage();
      for (let step = 0; step < STEPS_IN_TURN; step++) engine.step();
      engine.microseconds += process.cpuUsage(start).user;
      engine.stretch += worstStretch(engine.read(), rest, scene.edges);
    }
  }
  for (const [index, { name, microseconds, stretch, end }] of engines.entries()) {
    const time = (microseconds / (1000 * TURNS * STEPS_IN_TURN)).toFixed(2);
    const percent = scene.edges.length > 0 ? `${((100 * stretch) / TURNS).toFixed(2)}%` : "";
    console.log(`| ${index === 0 ? title : ""} | ${name} | ${time} | ${percent} |`);
    end?.();
  }
}

console.log("| scene | engine | ms a step | stretch |\n| --- | --- | --- | --- |");
race("200 ropes", ropes(), [hazumi, jolt(5), jolt(20), rapier]);
race("50 solids in a heap", heap(), [hazumi, rapier]);
race("a cloth of 128 × 128", cloth(), [hazumi, jolt(5), jolt(20), rapier]);
process.exit(); // Jolt's pool of workers would keep it alive
