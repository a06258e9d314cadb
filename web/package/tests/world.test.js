import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import * as hazumi from "hazumi";
import { parseScene, sceneId, writeScene } from "hazumi/scene";
import { describe, expect, test } from "vitest";
import { nativeCommand, root } from "./support.js";

const { World, HazumiError } = hazumi;
await hazumi.loadEngine();

const sphere = { type: "sphere", radius: 0.5 };
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 3));
const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

function withFloor(settings) {
  const world = new World(settings);
  return { world, floor: world.addBody({ shape: { type: "plane" }, motion: "fixed" }) };
}

function runFor(world, seconds) {
  for (let step = 0; step < seconds * 60; ++step) world.step();
}

test("the engine, with its script, is under 520 KB with brotli", () => {
  const read = (name) => readFileSync(join(root, "dist", name), "utf8");
  const files = new Set(["index.js"]);
  for (const file of files) for (const [, name] of read(file).matchAll(/"\.\/([\w-]+\.js)"/g)) files.add(name);
  const size = [...files].reduce((sum, file) => sum + brotliCompressSync(read(file)).length, 0);
  expect(size).toBeGreaterThan(100_000);
  expect(size).toBeLessThan(520_000);
});

test("the package has the engine's versions", () => {
  expect(nativeCommand("--version").stdout).toBe(`hazumi ${hazumi.version}\n`);
  expect(JSON.parse(readFileSync(join(root, "package.json"))).version).toBe(hazumi.version);
  const types = readFileSync(join(root, "include/hazumi/types.hpp"), "utf8");
  expect(types).toContain(`simulationVersion = ${hazumi.simulationVersion};`);
});

describe("errors", () => {
  test.each([
    [{ mass: -1 }, /^mass/],
    [{ position: [0, Number.NaN, 0] }, /^position/],
    [{ position: [1, 2] }, /^position: expected 3 numbers, found a list of 2/],
    [{ velocity: { x: 1, y: "2", z: 3 } }, /^velocity: expected a number, found "2"/],
    [{ material: { bounce: 1 } }, /^material.bounce: there is no such field; expected restitution/],
    [{ motion: "static" }, /^motion: expected one of "dynamic"/],
    [{ shape: { type: "ball" } }, /^shape.type: expected one of/],
    [{ shape: { type: "hull", vertices: [0, 0, 0, 1] } }, /^shape.vertices: expected three numbers for each/],
    [{ shape: { type: "compound", parts: [{}, { scale: 2 }] } }, /^shape.parts\[1\].scale: expected 3 numbers/],
    [{ userData: 0.5 }, /^userData: expected a whole number/],
    [null, /^expected an object, found null/],
  ])("a bad value is named, and the world goes on: %j", (def, message) => {
    const world = new World();
    expect(() => world.addBody(def)).toThrow(HazumiError);
    expect(() => world.addBody(def)).toThrow(refusal("invalidValue", message));
    expect(world.bodies()).toEqual([]);
    const ball = world.addBody({ shape: sphere });
    runFor(world, 1);
    expect(world.state(ball).velocity).toEqual(near(0, -9.81, 0));
  });

  test("a handle stays stale when its slot is used again", () => {
    const world = new World();
    const old = world.addBody();
    world.removeBody(old);
    const young = world.addBody();
    expect([world.contains(old), world.contains(young), world.bodies()]).toEqual([false, true, [young]]);
    const uses = [
      () => world.state(old),
      () => world.changeBody(old, {}),
      () => world.copyPoses([old], new Float32Array(7)),
    ];
    for (const use of uses) expect(use).toThrow(refusal("staleHandle", /./));
  });

  test("the id of one kind of object is refused for another", () => {
    const world = new World();
    const joint = world.addJoint({ type: "ball", a: world.addBody({ shape: sphere }) });
    expect(() => world.removeBody(joint)).toThrow(refusal("invalidValue", /expected the id of a body/));
  });

  test("a compound that holds itself is refused", () => {
    const shape = { type: "compound", parts: [] };
    shape.parts.push({ shape }, { shape });
    expect(() => new World().addBody({ shape })).toThrow(refusal("limitExceeded", /nested/));
  });

  test("a disposed world says so, and others go on", () => {
    const [first, second] = [new World(), new World()];
    first.dispose();
    first.dispose();
    expect(() => first.step()).toThrow(refusal("staleHandle", /disposed/));
    expect(second.advance(0.02)).toBe(1);
  });

  test("a getter may use the world while its object is being read", () => {
    const world = new World();
    const first = world.addBody({ position: [1, 2, 3] });
    const second = world.addBody({
      mass: 7,
      get position() {
        return world.describe(first).position;
      },
    });
    expect(world.describe(second)).toMatchObject({ mass: 7, position: [1, 2, 3] });
  });
});

describe("changes", () => {
  test("touch only what they name, and null unsets", () => {
    const world = new World({ gravity: [0, 0, 0] });
    const body = world.addBody({
      shape: { type: "box" },
      density: 8,
      material: { staticFriction: 1 },
      oneWay: [0, 1, 0],
    });
    world.changeBody(body, { material: { restitution: 0.25 }, oneWay: null, filter: { mask: ~2 } });
    const def = world.describe(body);
    expect(def).toMatchObject({ shape: { type: "box" }, material: { restitution: 0.25, staticFriction: 1 } });
    expect([def.oneWay, def.filter.mask]).toEqual([undefined, 2n ** 64n - 3n]);
    world.changeBody(body, { mass: 3 });
    expect(world.massProperties(body).mass).toBeCloseTo(3);
    world.changeBody(body, { density: 5 });
    expect(world.massProperties(body).mass).toBeCloseTo(5);

    world.setSettings({ substeps: 6 });
    expect(world.settings()).toMatchObject({ gravity: [0, 0, 0], substeps: 6 });
    world.setPose(body, { rotation: [0, 1, 0, 0] });
    world.setPose(body, { position: { x: 4, y: 5, z: 6 } });
    expect(world.interpolatedPose(body)).toEqual({ position: near(4, 5, 6), rotation: near(0, 1, 0, 0) });
  });

  test("a description is valid input", () => {
    const world = new World();
    const hull = { type: "hull", vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] };
    const shape = { type: "compound", parts: [{ shape: hull, material: { restitution: 1 } }, { shape: sphere }] };
    const def = world.describe(world.addBody({ shape, userData: 2 ** 53 - 1, fields: [{ strength: 2 }] }));
    expect(def.shape.parts[0].shape.vertices).toEqual(new Float32Array(hull.vertices));
    expect(def.userData).toBe(2 ** 53 - 1);
    expect(world.describe(world.addBody(def))).toEqual(def);
  });

  test("a motor's speed changes, and its cap stays", () => {
    const world = new World({ gravity: [0, 0, 0] });
    const hinge = world.addJoint({ type: "hinge", a: world.addBody({ shape: sphere }), motor: { maxForce: 64 } });
    world.changeJoint(hinge, { motor: { velocity: 2 } });
    runFor(world, 0.5);
    expect(world.state(hinge).velocity).toBeCloseTo(2, 2);
    expect(world.describe(hinge).motor.maxForce).toBe(64);
  });
});

describe("time", () => {
  test("advance draws even motion at any frame rate", () => {
    const world = new World({ gravity: [0, 0, 0] });
    const body = world.addBody({ shape: sphere, velocity: [3, 0, 0] });
    world.advance(0.05);
    const start = world.interpolatedPose(body).position[0];
    for (let frame = 1; frame <= 144; ++frame) {
      world.advance(1 / 144);
      expect(world.interpolatedPose(body).position[0] - start).toBeCloseTo((3 * frame) / 144, 4);
    }
  });

  test("advance catches up only so far after a hidden tab", () => {
    const world = new World({ maxCatchUp: 5 });
    expect([world.advance(3600), world.advance(0), world.stepCount()]).toEqual([5, 0, 5]);
    expect(() => world.advance(Number.NaN)).toThrow(HazumiError);
  });

  test("advance neither loses nor repeats an event", () => {
    const speeds = (seconds) => {
      const { world } = withFloor();
      world.addBody({
        shape: sphere,
        position: [0, 1.5, 0],
        material: { restitution: 0.9, restitutionCombine: "maximum" },
      });
      const found = [];
      while (world.time() < 3) {
        world.advance(seconds);
        found.push(...world.hits().map((hit) => hit.speed));
      }
      return found.slice(0, 4);
    };
    const bounces = [0, 1, 2, 3].map((bounce) => expect.closeTo(Math.sqrt(2 * 9.81) * 0.9 ** bounce, 1));
    expect(speeds(0.1)).toEqual(bounces);
    expect(speeds(0.003)).toEqual(speeds(0.1));
  });
});

test("poses in bulk equal those read one by one", () => {
  const world = new World();
  const bodies = Array.from({ length: 700 }, (_, i) =>
    world.addBody({ shape: sphere, position: [1e6 + 2 * i, 0, 0], angularVelocity: [1, i / 100, 0] }),
  );
  world.advance(0.04);
  const poses = new Float64Array(7 * bodies.length);
  world.copyPoses(bodies, poses);
  expect([...poses]).toEqual(bodies.flatMap((body) => Object.values(world.interpolatedPose(body)).flat()));
  expect(() => world.copyPoses(bodies, new Float32Array(7))).toThrow(/room for 4900/);
});

test("a million bodies come and go without growing the heap", () => {
  const { world } = withFloor();
  const churn = (rounds) => {
    for (let round = 0; round < rounds; ++round) {
      const shape = { type: "sphere", radius: 0.5 + round * 1e-5 };
      const bodies = Array.from({ length: 250 }, (_, i) => world.addBody({ shape, position: [2 * i, 0.5, 0] }));
      if (round % 10 === 0) world.step();
      for (const body of bodies) world.removeBody(body);
    }
  };
  churn(40);
  const size = world.memoryBytes();
  churn(4000);
  expect(world.memoryBytes()).toBe(size);
});

test("events and queries name their bodies", () => {
  const { world, floor } = withFloor();
  const gate = world.addBody({ shape: { type: "box" }, motion: "fixed", sensor: true, position: [0, 2, 0] });
  const ball = world.addBody({ shape: sphere, position: [0, 4, 0], mass: 2 });
  const log = [];
  for (let step = 0; step < 240; ++step) {
    world.step();
    for (const kind of ["sensorEnters", "sensorLeaves", "contactBegins", "fellAsleep"]) log.push(...world[kind]());
  }
  const visit = { sensor: gate, part: 0, visitor: ball };
  expect(log).toEqual([
    visit,
    visit,
    expect.toBeOneOf([
      { a: floor, b: ball },
      { a: ball, b: floor },
    ]),
    ball,
  ]);
  expect(world.contacts(ball)).toMatchObject([{ other: { body: floor }, normalForce: expect.closeTo(19.62, 1) }]);

  const down = { origin: [0, 10, 0] };
  expect(world.castRay(down)).toMatchObject({ feature: { body: ball }, distance: expect.closeTo(9, 2) });
  expect(world.castRay(down, { sensors: true }).feature).toEqual({ body: gate, part: 0 });
  expect(world.castRays([{ ...down, maxDistance: 1 }, down], { ignore: ball })).toMatchObject([
    undefined,
    { distance: 10 },
  ]);
  expect(world.castShape(sphere, [0, 0, 0, 1], down).distance).toBeCloseTo(8.5, 2);
  expect(world.overlaps(sphere, { position: [0, 1.2, 0] })).toEqual([{ body: ball, part: 0 }]);
  expect(world.closestPoint([5, 1, 0]).point).toEqual(near(5, 0, 0));
  expect(world.debugGeometry().bodies.map(({ body }) => body)).toContain(ball);
  expect(world.statistics()).toMatchObject({ bodies: 3, awakeBodies: 0 });
  expect(world.totals().potentialEnergy).toBeCloseTo(9.81, 1);
});

test("a character walks at its speed, and jumps", () => {
  const { world, floor } = withFloor();
  const character = world.addCharacter();
  world.walk(character, [2, 0, 0]);
  runFor(world, 1);
  expect(world.state(character)).toMatchObject({
    ground: floor,
    position: [expect.closeTo(2, 1), expect.closeTo(0, 1), 0],
  });
  world.jump(character, 5);
  runFor(world, 0.5);
  expect(world.state(character).position[1]).toBeCloseTo(5 * 0.5 - 9.81 / 8, 1);
});

test("snapshots and saved states go on bit for bit", () => {
  const { world } = withFloor();
  const boxes = [1, 2, 3].map((i) => world.addBody({ shape: { type: "box" }, position: [0.3 * i, 1.1 * i, 0] }));
  runFor(world, 0.5);
  const [snapshot, state] = [world.save(), world.saveState(7)];
  runFor(world, 1);
  const hash = world.hash();
  expect(hash).toMatch(/^[0-9a-f]{16}$/);

  world.removeBody(boxes[0]);
  world.restore(snapshot);
  const other = new World();
  expect(() => other.loadState(state, 8)).toThrow(refusal("badFile", /./));
  expect(other.loadState(state, 7n)).toEqual({ exact: true });
  for (const each of [world, other]) runFor(each, 1);
  expect([world.hash(), other.hash(), other.contains(boxes[0])]).toEqual([hash, hash, true]);

  other.save();
  expect(() => other.restore(snapshot)).toThrow(refusal("staleHandle", /snapshot/));
  world.removeSnapshot(snapshot);
  expect(() => world.restore(snapshot)).toThrow(refusal("staleHandle", /snapshot/));
});

describe("scenes", () => {
  test("an error has its line and column", () => {
    expect(() => parseScene('{\n  "name": "箱", "initPos": [1, 2]\n}', { file: "a.json" })).toThrow(
      expect.objectContaining({
        message: expect.stringMatching(/^a\.json:2:27: error/),
        diagnostic: expect.objectContaining({ line: 2, column: 27, length: 6 }),
      }),
    );
  });

  test("a model is loaded once and shared, and its loader may throw", () => {
    const json = JSON.stringify([1, 2].map(() => ({ type: "model", arg: "岩.obj", physics: {} })));
    const asked = [];
    const loadModel = (file) => {
      asked.push(file);
      const { vertices, indices } = hazumi.triangulate({ type: "box" });
      return { vertices, indices };
    };
    const [first, second] = parseScene(json, { loadModel }).objects;
    expect(asked).toEqual(["岩.obj"]);
    expect(first.look.vertices).toBe(second.look.vertices);
    const failing = () => {
      throw new Error("it is not here");
    };
    expect(() => parseScene(json, { loadModel: failing })).toThrow(/it is not here/);
  });

  test("a captured world, written and read again, is the same scene", () => {
    const scene = parseScene(readFileSync(join(root, "scenes/car.json")));
    const world = new World();
    const captured = world.captureScene(scene, world.addScene(scene));
    const namesIn = ({ objects }) => new Set(objects.map(({ name }) => name));
    expect(namesIn(captured)).toEqual(namesIn(scene));
    expect(sceneId(parseScene(writeScene(captured)))).toBe(sceneId(captured));
  });
});

test("the tools turn and cut", () => {
  expect(hazumi.rotationAbout([0, 2, 0], Math.PI / 2)).toEqual(near(0, Math.SQRT1_2, 0, Math.SQRT1_2));
  expect(hazumi.rotationFromEuler(Math.PI, 0, 0)).toEqual(near(1, 0, 0, 0));
  const parts = [-2, 2].map((x) => ({ shape: { type: "box" }, position: [x, 0, 0] }));
  const { vertices, indices } = hazumi.triangulate({ type: "compound", parts });
  expect(hazumi.decompose({ vertices, indices }).map((piece) => piece.vertices.length)).toEqual([24, 24]);
});
