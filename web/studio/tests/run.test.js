import { readFileSync } from "node:fs";
import { loadEngine } from "hazumi";
import { parseScene } from "hazumi/scene";
import { Vector3 } from "three";
import { beforeAll, expect, test } from "vitest";
import { readAddress, sceneAddress } from "../src/common/address.ts";
import { Run } from "../src/simulation/run.ts";
import { Quality } from "../src/viewer/quality.ts";

beforeAll(loadEngine);

function crateOnFloor() {
  const floor = { initPos: [0, -0.5, 0], initScale: [40, 1, 40], physics: { fixed: true, shape: { type: "box" } } };
  const crate = { name: "crate", initPos: [0, 3, 0], initAngVel: [1, 2, 3], physics: { shape: { type: "box" } } };
  return new Run(parseScene(JSON.stringify([floor, crate])));
}

const sample = (name) => new Run(parseScene(readFileSync(`scenes/${name}.json`)));

function steps(run, count) {
  for (let step = 0; step < count; step++) run.step();
  return run.world.hash();
}

test("playing on from the past repeats a throw, a drag and all that came of them", () => {
  const run = crateOnFloor();
  steps(run, 100);
  run.throwBall(new Vector3(0, 1, 5), new Vector3(), 0.3);
  steps(run, 10);
  const crate = run.bodyNamed("crate");
  run.hold(crate, new Vector3(...run.world.state(crate).position)).target.y += 2;
  steps(run, 20);
  run.grab = undefined;
  const future = steps(run, 20);
  run.seek(40);
  expect([run.balls, run.timeline.end]).toEqual([[], 150]);
  expect(steps(run, 110)).toBe(future);
});

test.each(["car", "character"])("driving the %s is repeated, until a key takes over", (name) => {
  const run = sample(name);
  for (const key of ["KeyW", "KeyA"]) {
    steps(run, 10);
    run.driver.press(key);
    run.driver.heading += 1;
  }
  steps(run, 20);
  run.driver.release();
  const future = steps(run, 20);
  for (const step of [5, 25]) {
    run.seek(step);
    expect(steps(run, 60 - step)).toBe(future);
  }
  run.seek(25);
  run.driver.press("KeyD");
  steps(run, 1);
  expect(run.timeline.end).toBe(26);
});

test("a changed setting holds from wherever time is wound back to, and later throws still come", () => {
  const run = crateOnFloor();
  steps(run, 20);
  run.change((world) => world.setSettings({ gravity: [0, 0, 0] }));
  steps(run, 5);
  run.throwBall(new Vector3(9, 9, 9), new Vector3(9, 9, 0), 0.3);
  run.seek(6);
  steps(run, 24);
  expect(run.world.state(run.bodyNamed("crate")).velocity[1]).toBeCloseTo((-9.81 * 6) / 60, 3);
  expect(run.balls).toHaveLength(1);
  const now = run.world.hash();
  run.seek(29);
  expect(steps(run, 1)).toBe(now);
});

test("a step back is one step, between snapshots too", () => {
  const run = sample("pyramid");
  const hashes = Array.from({ length: 11 }, () => steps(run, 1));
  for (let step = 10; step > 5; step--) {
    run.seek(step);
    expect([run.world.stepCount(), run.world.hash()]).toEqual([step, hashes[step - 1]]);
  }
});

test("a ball that falls past the floor is taken away, and one that lies on it is not", () => {
  const run = crateOnFloor();
  run.throwBall(new Vector3(30, 2, 0), new Vector3(35, 0, 0), 0.3);
  run.throwBall(new Vector3(9, 2, 0), new Vector3(9, 0, 0), 0.3);
  steps(run, 120);
  expect(run.balls.map(({ from }) => from.x)).toEqual([9]);
});

test.each([
  ["straight down", [0, -5, 0]],
  ["at a slant", [3, -1, 0]],
])("a bouncy ball that is pulled %s into the floor stays there when it is let go", (_, hand) => {
  const floor = {
    initPos: [0, -0.5, 0],
    initScale: [40, 1, 40],
    physics: { fixed: true, reflectCoef: 1, shape: { type: "box" } },
  };
  for (const held of [60, 61, 62]) {
    const run = new Run(
      parseScene(
        JSON.stringify([floor, { name: "ball", arg: "sphere", initPos: [0, 3, 0], physics: { reflectCoef: 1 } }]),
      ),
    );
    const ball = run.bodyNamed("ball");
    run.hold(ball, new Vector3(0, 3.6, 0.8)).target.fromArray(hand);
    steps(run, held);
    run.grab = undefined;
    const heights = Array.from({ length: 30 }, () => steps(run, 1) && run.world.state(ball).position[1]);
    expect(Math.max(...heights)).toBeLessThan(1.05);
  }
});

test("detail is given up on slow frames, but not on a hitch or at 30 Hz", () => {
  const quality = new Quality();
  for (const ms of [900, ...Array(100).fill(33.4)]) quality.note(ms);
  expect(quality.level).toEqual({ density: 2, contactShadows: true });
  for (let frame = 0; frame < 100; frame++) quality.note(50);
  expect(quality.level).toEqual({ density: 1, contactShadows: false });
});

test("a long run keeps its start and something near every moment, in bounded memory", () => {
  const run = crateOnFloor();
  steps(run, 2000);
  const memory = run.world.memoryBytes();
  steps(run, 4000);
  expect(run.world.memoryBytes()).toBeLessThan(1.2 * memory);
  for (const step of [0, 777, 3000, 5990, 6000]) {
    expect(Math.abs(run.timeline.nearest(step) - step)).toBeLessThanOrEqual(step % 6000 === 0 ? 0 : 20);
  }
});

test("a crate held by its corner comes to hang under the hand", () => {
  const run = crateOnFloor();
  const crate = run.bodyNamed("crate");
  run.hold(crate, new Vector3(0.5, 3.5, 0.5));
  run.grab.target.set(4, 6, -2);
  steps(run, 400);
  const hanging = new Vector3(4, 6 - Math.sqrt(3) / 2, -2);
  expect(hanging.distanceTo(new Vector3(...run.world.state(crate).position))).toBeLessThan(0.1);
});

test("addresses of version 1 keep their meaning", () => {
  expect(sceneAddress("rope-bridge")).toBe("#v=1&scene=rope-bridge");
  expect(["#v=1&scene=car", "#scene=car", "#v=1&own", "", "#v=3&scene=car"].map(readAddress)).toEqual([
    { page: "scene", name: "car" },
    { page: "scene", name: "car" },
    { page: "own" },
    { page: "gallery" },
    { page: "newer" },
  ]);
});

test("addresses of version 2 keep their meaning", () => {
  expect(["#v=2&own=k3", "#v=2&shared=UEs-_", "#v=2&format"].map(readAddress)).toEqual([
    { page: "own", id: "k3" },
    { page: "shared", data: "UEs-_" },
    { page: "format" },
  ]);
});
