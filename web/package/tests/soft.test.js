// Soft bodies from JavaScript, and their meshes.
import { loadEngine, World } from "hazumi";
import { loadSoftEngine } from "hazumi/soft";
import { SoftMesh } from "hazumi/three";
import { PlaneGeometry } from "three";
import { beforeAll, expect, test } from "vitest";

let plainWorld;
beforeAll(async () => {
  await loadEngine();
  plainWorld = new World();
  await loadSoftEngine();
});

function addFlag(world, rest = {}) {
  const sheet = new PlaneGeometry(1, 1, 4, 4);
  const points = sheet.attributes.position.array;
  return world.addSoftBody({ type: "cloth", points, triangles: sheet.index.array, pinned: [0, 4], ...rest });
}

test("a mesh follows a cloth, and a snapshot takes both back", () => {
  const world = new World();
  const flag = addFlag(world, { mass: 0.2, wind: [0, 0, 5] });
  const mesh = new SoftMesh(world, flag);
  const snapshot = world.save();
  for (let step = 0; step < 30; ++step) world.step();
  mesh.update();
  expect(mesh.geometry.attributes.position.getZ(22)).toBeGreaterThan(0.3);
  expect(mesh.geometry.attributes.position.getZ(22)).toBeCloseTo(world.softPoint(flag, 22).position[2], 5);
  world.restore(snapshot);
  mesh.update();
  expect(mesh.geometry.attributes.position.getZ(22)).toBe(0);
  world.removeSoftBody(flag);
  mesh.update();
  expect(mesh.visible).toBe(false);
});

test("a rope that lands makes an event", () => {
  const world = new World();
  const body = world.addBody({ shape: { type: "box", size: [4, 1, 4] }, motion: "fixed", position: [0, -0.5, 0] });
  const softBody = world.addSoftBody({ type: "rope", points: [0, 0.1, 0, 1, 0.1, 0] });
  while (world.softEvents().length === 0 && world.time() < 1) world.step();
  expect(world.softEvents()).toEqual([{ softBody, body, sensor: false, began: true }]);
});

test("a soft body's id is no character's, and bad input is named", () => {
  const world = new World();
  const character = world.addCharacter();
  const flag = addFlag(world);
  expect(() => world.walk(flag, [1, 0, 0])).toThrow(/character/);
  expect(() => world.softPoint(character, 0)).toThrow(/softBody/);
  expect(() => world.softPoint(flag, 1.5)).toThrow(/point/);
  expect(() => world.copyPoints(flag, new Float32Array(3))).toThrow(/room for 25/);
  expect(() => addFlag(world, { pinned: [25] })).toThrow(/pinned/);
});

test("the plain engine says how to get soft bodies, and refuses a state that has some", () => {
  expect(() => addFlag(plainWorld)).toThrow(/loadSoftEngine/);
  const world = new World();
  addFlag(world);
  expect(() => plainWorld.loadState(world.saveState())).toThrow(/saved state/);
});
