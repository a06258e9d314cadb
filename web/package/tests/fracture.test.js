// Things that break, and their meshes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorld } from "hazumi";
import { parseScene } from "hazumi/scene";
import { DebrisMeshes, SceneMeshes, Synchronizer } from "hazumi/three";
import { BoxGeometry, Mesh, MeshBasicMaterial, Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { root } from "./support.js";

function areaOf(meshes) {
  let area = 0;
  for (const { geometry } of meshes) {
    const position = geometry.getAttribute("position");
    for (let at = 0; at < position.count; at += 3) {
      area += new Triangle().setFromAttributeAndIndices(position, at, at + 1, at + 2).getArea();
    }
  }
  return area;
}

async function crate() {
  const world = await createWorld({ gravity: [0, 0, 0] });
  const body = world.addBody({ shape: { type: "box" }, scale: [2, 1, 1], breakable: { pieces: 9 } });
  const sides = Array.from({ length: 6 }, () => new MeshBasicMaterial());
  const mesh = new Mesh(new BoxGeometry(), sides);
  mesh.scale.set(2, 1, 1);
  const inside = new MeshBasicMaterial();
  return { world, body, mesh, inside, debris: new DebrisMeshes(world, () => ({ outside: mesh, inside })) };
}

test("a breakable is described, changed in part and taken away", async () => {
  const { world, body } = await crate();
  world.changeBody(body, { breakable: { pattern: "shards" } });
  expect(world.describe(body).breakable).toMatchObject({ pieces: 9, speed: 4, pattern: "shards" });
  expect(() => world.changeBody(body, { breakable: { pieces: 0 } })).toThrow(/breakable\.pieces/);
  world.changeBody(body, { breakable: null });
  expect(world.describe(body).breakable).toBeUndefined();
});

test("a structure's cracks are given, kept through a change, and captured", async () => {
  const world = await createWorld();
  const parts = [0, 1, 2].map((y) => ({ shape: { type: "box" }, position: [0, y, 0] }));
  const breakable = { bonds: { cracks: [1, 2] } };
  const body = world.addBody({ shape: { type: "compound", parts }, motion: "fixed", breakable });
  world.changeBody(body, { userData: 1 });
  expect([...world.captureScene().objects[0].body.breakable.bonds.cracks]).toEqual([1, 2]);
  world.step();
  expect(world.debris().length).toBe(2);
});

test("the pieces share out the mesh, with its materials and UVs", async () => {
  const { world, body, mesh, debris } = await crate();
  world.breakBody(body, [1, 0, 0]);
  debris.update();
  const outsides = debris.children.flatMap(({ children }) => children).filter((one) => one.material === mesh.material);
  expect(areaOf(outsides)).toBeCloseTo(10, 2);

  // The side toward +z has material 4, and u runs along x.
  let checked = 0;
  for (const { geometry, parent } of outsides) {
    for (const { start, count } of geometry.groups.filter(({ materialIndex }) => materialIndex === 4)) {
      for (let at = start; at < start + count; ++at, ++checked) {
        const { x, z } = new Vector3().fromBufferAttribute(geometry.getAttribute("position"), at).add(parent.position);
        expect(z).toBeCloseTo(0.5, 5);
        expect(geometry.getAttribute("uv").getX(at)).toBeCloseTo(x / 2 + 0.5, 5);
      }
    }
  }
  expect(checked).toBeGreaterThan(6);
});

test("a rollback takes the pieces away and shows the whole again", async () => {
  const { world, body, mesh, inside, debris } = await crate();
  const synchronizer = new Synchronizer(world);
  synchronizer.add(body, mesh);
  const draw = () => [synchronizer, debris].map((one) => one.update());
  const insides = () => debris.children.flatMap(({ children }) => children).filter((one) => one.material === inside);
  const whole = world.save();

  world.cutBody(body, [0, 0, 0], [1, 0, 0]);
  draw();
  expect([mesh.visible, areaOf(insides())]).toEqual([false, expect.closeTo(2)]);
  world.restore(whole);
  world.cutBody(body, [0, 0, 0], [0, 1, 0]); // other pieces, with the same ids
  draw();
  expect(areaOf(insides())).toBeCloseTo(4);
  world.restore(whole);
  draw();
  expect([mesh.visible, debris.children.length]).toEqual([true, 0]);
});

test.each(["china-shop", "window", "house", "bridge"])(
  "the scene %s breaks, and its pieces are drawn",
  async (name) => {
    const scene = parseScene(readFileSync(join(root, "scenes", `${name}.json`)));
    const world = await createWorld();
    const meshes = new SceneMeshes(world, scene, world.addScene(scene));
    while (world.time() < 2) world.step();
    meshes.update();
    expect(world.debris().length).toBeGreaterThan(10);
    expect(meshes.children.at(-1).children.length).toBe(world.debris().length);
  },
);
