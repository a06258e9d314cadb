import { loadEngine } from "hazumi";
import { parseScene } from "hazumi/scene";
import { Vector3 } from "three";
import { beforeAll, expect, test } from "vitest";
import { readAddress, sceneAddress } from "../src/common/address.ts";
import { Grab } from "../src/simulation/grab.ts";
import { Run } from "../src/simulation/run.ts";

beforeAll(loadEngine);

function crateOnFloor() {
  const floor = { initPos: [0, -0.5, 0], initScale: [40, 1, 40], physics: { fixed: true, shape: { type: "box" } } };
  const crate = { name: "crate", initPos: [0, 3, 0], initAngVel: [1, 2, 3], physics: { shape: { type: "box" } } };
  return new Run(parseScene(JSON.stringify([floor, crate])));
}

function steps(run, count) {
  for (let step = 0; step < count; step++) run.step();
  return run.world.hash();
}

test("playing on from the past gives the same future, and undoes a later throw", () => {
  const run = crateOnFloor();
  const future = steps(run, 100);
  run.throwBall(new Vector3(0, 1, 5), new Vector3(), 0.3);
  steps(run, 50);
  run.seek(40);
  expect([run.balls, run.timeline.end]).toEqual([[], 150]);
  expect(steps(run, 60)).toBe(future);
  expect(run.timeline.end).toBe(100);
});

test("a long run keeps its start and something near every moment, in bounded memory", () => {
  const run = crateOnFloor();
  steps(run, 2000);
  const memory = run.world.memoryBytes();
  steps(run, 4000);
  expect(run.world.memoryBytes()).toBeLessThan(1.2 * memory);
  for (const step of [0, 777, 3000, 5990, 6000]) {
    run.seek(step);
    expect(Math.abs(run.world.stepCount() - step)).toBeLessThanOrEqual(step % 3000 === 0 && step !== 3000 ? 0 : 20);
  }
});

test("a crate held by its corner comes to hang under the hand", () => {
  const run = crateOnFloor();
  const crate = run.bodyNamed("crate");
  run.grab = new Grab(run.world, crate, new Vector3(0.5, 3.5, 0.5));
  run.grab.target.set(4, 6, -2);
  steps(run, 400);
  const hanging = new Vector3(4, 6 - Math.sqrt(3) / 2, -2);
  expect(hanging.distanceTo(new Vector3(...run.world.state(crate).position))).toBeLessThan(0.1);
});

test("addresses of version 1 keep their meaning", () => {
  expect(sceneAddress("rope-bridge")).toBe("#v=1&scene=rope-bridge");
  expect(["#v=1&scene=car", "#scene=car", "#v=1&own", "", "#v=2&scene=car"].map(readAddress)).toEqual([
    { page: "scene", name: "car" },
    { page: "scene", name: "car" },
    { page: "own" },
    { page: "gallery" },
    { page: "newer" },
  ]);
});
