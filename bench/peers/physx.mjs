// The `run` command line on PhysX's WebAssembly build, at PhysX's default solver settings.
// PhysX averages coefficients by default. Its shapes are kept out of the structure for ray casts, which saves it time.
// Shapes, bodies and joints live until the process ends.
import { readFileSync } from "node:fs";
import loadPhysX from "physx-js-webidl";
import { run, shared, unsupported } from "./driver.mjs";
import { coasted, WORLD } from "./frames.mjs";

// The package is built for browsers alone. Its loader tells them by these two globals, before it first waits.
function loadInNode() {
  const wasmBinary = readFileSync(new URL(import.meta.resolve("physx-js-webidl/physx-js-webidl.wasm")));
  const node = process;
  Object.assign(globalThis, { process: undefined, window: globalThis });
  const loading = loadPhysX({ wasmBinary });
  Object.assign(globalThis, { process: node, window: undefined });
  return loading;
}

const P = await loadInNode();
const Top = P.PxTopLevelFunctions.prototype;
const scale = new P.PxTolerancesScale();
const foundation = Top.CreateFoundation(P.PHYSICS_VERSION, new P.PxDefaultAllocator(), new P.PxDefaultErrorCallback());
const physics = Top.CreatePhysics(P.PHYSICS_VERSION, foundation, scale);
const cooking = new P.PxCookingParams(scale);

const GYROSCOPIC_FORCES = 1 << 10; // PxRigidBodyFlag::eENABLE_GYROSCOPIC_FORCES, which the bindings do not name
const X_TO_Y = [0, 0, Math.SQRT1_2, Math.SQRT1_2]; // PhysX's capsules and cylinders lie along x

const vec = (v) => new P.PxVec3(...v);
const xyz = ({ x, y, z }) => [x, y, z];
const pose = ({ position, rotation }) => new P.PxTransform(vec(position), new P.PxQuat(...rotation));

function fill(list, Type, triples) {
  const data = P._malloc(12 * triples.length);
  new Type(P.HEAPU8.buffer, data, 3 * triples.length).set(triples.flat());
  Object.assign(list, { data, count: triples.length, stride: 12 });
}

function cooked(mesh, what) {
  return P.getPointer(mesh) ? mesh : unsupported(`this ${what}`);
}

const PARTS = {
  sphere: ({ half }) => new P.PxSphereGeometry(half[0]),
  box: ({ half }) => new P.PxBoxGeometry(...half),
  capsule: ({ half }) => new P.PxCapsuleGeometry(half[0], half[1]),
  // Its rims are rounded, as Jolt's are. With no margin it sinks through a floor, and as a hull it rolls badly.
  cylinder({ half }) {
    const margin = Math.min(0.02, Math.min(...half) / 4);
    const core = new P.PxConvexCoreCylinder(2 * (half[1] - margin), half[0] - margin);
    return P.PxConvexCoreGeometryFactory.prototype.createFromCylinder(core, margin);
  },
  hull({ points }) {
    const desc = new P.PxConvexMeshDesc();
    fill(desc.points, Float32Array, points);
    desc.flags = new P.PxConvexFlags(P.PxConvexFlagEnum.eCOMPUTE_CONVEX);
    return new P.PxConvexMeshGeometry(cooked(Top.CreateConvexMesh(cooking, desc), "hull"));
  },
  mesh({ points, triangles }) {
    const desc = new P.PxTriangleMeshDesc();
    fill(desc.points, Float32Array, points);
    fill(desc.triangles, Uint32Array, triangles);
    return new P.PxTriangleMeshGeometry(cooked(Top.CreateTriangleMesh(cooking, desc), "mesh"));
  },
};
const JOINTS = { ball: "Spherical", hinge: "Revolute", slider: "Prismatic", fixed: "Fixed" };

function makeShapes(body) {
  const material = physics.createMaterial(body.staticFriction, body.friction, body.restitution);
  const flags = new P.PxShapeFlags(P.PxShapeFlagEnum[body.solid ? "eSIMULATION_SHAPE" : "eTRIGGER_SHAPE"]);
  return body.shape.map((part) => {
    const shape = physics.createShape(PARTS[part.kind](part), material, false, flags);
    const rotation = ["capsule", "cylinder"].includes(part.kind) ? X_TO_Y : WORLD.rotation;
    shape.setLocalPose(pose({ position: part.offset, rotation }));
    shape.setSimulationFilterData(new P.PxFilterData(1, 1, 0, 0)); // in group 1, and collides with group 1
    return shape;
  });
}

function makeDynamic(rigid, body, sleep) {
  P.PxRigidBodyExt.prototype.setMassAndUpdateInertia(rigid, body.mass);
  if (body.inertia) {
    rigid.setCMassLocalPose(pose({ position: xyz(rigid.getCMassLocalPose().p), rotation: WORLD.rotation }));
    rigid.setMassSpaceInertiaTensor(vec(body.inertia));
  }
  const locks = [...body.lockPos, ...body.lockRot].reduce((bits, locked, i) => bits | (locked << i), 0);
  rigid.setRigidDynamicLockFlags(new P.PxRigidDynamicLockFlags(locks));
  rigid.setRigidBodyFlag(GYROSCOPIC_FORCES, true);
  rigid.setAngularDamping(0);
  rigid.setLinearVelocity(vec(body.velocity));
  rigid.setAngularVelocity(vec(body.spin));
  if (!sleep) rigid.setSleepThreshold(0);
}

function addBody(world, body, shapes, sleep) {
  const rigid = physics[body.motion === "fixed" ? "createRigidStatic" : "createRigidDynamic"](pose(body));
  if (body.motion === "kinematic") rigid.setRigidBodyFlag(P.PxRigidBodyFlagEnum.eKINEMATIC, true);
  for (const shape of shapes) rigid.attachShape(shape);
  if (body.motion === "dynamic") makeDynamic(rigid, body, sleep);
  world.addActor(rigid);
  return rigid;
}

await run((scene) => {
  const world = physics.createScene(
    Object.assign(new P.PxSceneDesc(scale), {
      gravity: vec(scene.gravity),
      cpuDispatcher: Top.DefaultCpuDispatcherCreate(0),
      filterShader: Top.DefaultFilterShader(),
    }),
  );
  const shapesOf = shared(makeShapes);
  const rigids = scene.bodies.map((body) => addBody(world, body, shapesOf(body), scene.sleep));
  for (const { kind, a, b, inA, inB } of scene.joints)
    Top[`${JOINTS[kind]}JointCreate`](physics, rigids[b] ?? null, pose(inB), rigids[a], pose(inA));

  const kinematic = scene.bodies.flatMap((body, i) => (body.motion === "kinematic" ? [[body, rigids[i]]] : []));
  const substeps = scene.substeps ?? 1;
  const dt = scene.deltaTime / substeps;
  let done = 0;
  return {
    step() {
      for (let i = 0; i < substeps; i++) {
        // PhysX's kinematic bodies are moved by its user, and it derives their velocity from that.
        done++;
        for (const [body, rigid] of kinematic) rigid.setKinematicTarget(pose(coasted(body, done * dt)));
        world.simulate(dt);
        world.fetchResults(true);
      }
    },
    state(i) {
      const { p, q } = rigids[i].getGlobalPose();
      return [...xyz(p), ...xyz(q), q.w, ...xyz(rigids[i].getLinearVelocity()), ...xyz(rigids[i].getAngularVelocity())];
    },
  };
});
