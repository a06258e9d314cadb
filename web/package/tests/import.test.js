import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";
import { createWorld, HazumiError, loadEngine } from "hazumi";
import { importFiles, importScene } from "hazumi/import";
import { parseScene } from "hazumi/scene";
import { AnimationMixer, Box3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { beforeAll, describe, expect, test } from "vitest";
import { nativeCommand, temporaryFolder, wasmCommand } from "./support.js";

const corner = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"; // holds 1 m^3
const triangle = new Uint8Array(new Float32Array([-9, 0, -9, 0, 0, 9, 9, 0, -9]).buffer);
const physics = (keys) => ({ KHR_physics_rigid_bodies: keys });

/** A tilted crate above a triangle of ground. */
const level = JSON.stringify({
  asset: { version: "2.0" },
  nodes: [
    { name: "lamp" },
    { name: "ground", mesh: 0, extensions: physics({ collider: { geometry: { mesh: 0 } } }) },
    {
      name: "木箱",
      translation: [0, 2, 0],
      rotation: [0.1, 0.2, 0.3, 0.9273618],
      scale: [1, 0.5, 0.7],
      extensions: physics({ motion: { mass: 2 }, collider: { geometry: { shape: 0 } } }),
    },
  ],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: "the%20ground.bin", byteLength: 36 }],
  extensions: { KHR_implicit_shapes: { shapes: [{ type: "box" }] } },
});
const levelFiles = { "the ground.bin": triangle, "level.gltf": level };

const dropped = (files) => Object.entries(files).map(([name, content]) => new File([content], name));

/** Returns the function that gives a name's path there. */
function inNewFolder(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return (name) => join(folder, name);
}

function hashOf({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).hash;
}

describe("hazumi/import", () => {
  beforeAll(() => loadEngine());

  test("dropped glTF physics keeps its nodes, and needs no other file", async () => {
    const { file, json, models } = await importFiles(dropped(levelFiles));
    expect(file).toBe("level.gltf");
    expect(models).toEqual([1, 2].map((node, object) => ({ object, file, node })));
    expect(parseScene(json).objects.map(({ name }) => name)).toEqual(["ground", "木箱"]);
  });

  test("a scene's model is found by name, and is its shape", async () => {
    const scene = JSON.stringify({ type: "model", arg: "art/Corner.obj", physics: { density: 6 } });
    const { json, models } = await importFiles(dropped({ "corner.OBJ": corner, "scene.json": scene }));
    expect(models).toEqual([{ object: 0, file: "corner.OBJ" }]);
    const world = await createWorld();
    expect(world.massProperties(world.addScene(parseScene(json)).bodies[0]).mass).toBeCloseTo(6, 4);
  });

  test("a mesh alone gets a floor", async () => {
    const { json, models } = await importFiles(dropped({ "corner.obj": corner }));
    expect(models).toEqual([{ object: 0, file: "corner.obj" }]);
    expect(parseScene(json).objects.map(({ body }) => body.motion)).toEqual(["dynamic", "fixed"]);
  });

  test("what is missing or unknown is named, and a URL is never asked for", async () => {
    await expect(importFiles(dropped({ "level.gltf": level }))).rejects.toThrow(/the ground\.bin.*missing/);
    await expect(importFiles(dropped({ "level.fbx": "" }))).rejects.toThrow(HazumiError);
    const asked = [];
    const read = (path) => asked.push(path) && new TextEncoder().encode(level.replace("the%20", "https://a.invalid/"));
    await expect(importScene("level.gltf", read)).rejects.toThrow(/network/);
    expect(asked).toEqual(["level.gltf"]);
  });
});

describe("the commands", () => {
  test("glTF physics has one hash: native, in WebAssembly, and converted", () => {
    const path = inNewFolder(levelFiles);
    const native = hashOf(nativeCommand("run", path("level.gltf"), "--json"));
    expect(hashOf(wasmCommand("run", path("level.gltf"), "--json"))).toBe(native);
    expect(nativeCommand("convert", path("level.gltf"), "--bake", "--out", path("level.json")).status).toBe(0);
    expect(hashOf(nativeCommand("run", path("level.json"), "--json"))).toBe(native);
  });

  test.each(["glb", "gltf"])("convert writes a valid .%s with physics, whose bodies keep their names", async (kind) => {
    const path = inNewFolder({});
    expect(nativeCommand("convert", "scenes/car.json", "--out", path(`car.${kind}`))).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("glTF has no place for steering"),
    });
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path(`car.${kind}`))));
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    const movers = (file) => {
      nativeCommand("run", file, "--steps", "0", "--out", path("start.csv"));
      return readFileSync(path("start.csv"), "utf8").match(/^0,0,[^,]+/gm);
    };
    expect(movers(path(`car.${kind}`))).toEqual(movers("scenes/car.json"));
  });

  test("no output replaces a file that the scene needs", () => {
    const path = inNewFolder(levelFiles);
    for (const command of [nativeCommand, wasmCommand]) {
      const { status, stderr } = command("run", path("level.gltf"), "--out", path("the ground.bin"));
      expect([status, stderr]).toEqual([1, expect.stringContaining("the scene needs this file")]);
      expect(new Uint8Array(readFileSync(path("the ground.bin")))).toEqual(triangle);
    }
  });
});

describe("an animation", () => {
  async function animationOf(scene, ...flags) {
    const path = inNewFolder({ "scene.json": JSON.stringify(scene) });
    hashOf(nativeCommand("run", path("scene.json"), "--json", "--out", path("run.glb"), ...flags));
    const bytes = new Uint8Array(readFileSync(path("run.glb")));
    const { issues } = await validator.validateBytes(bytes);
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]); // errors and warnings
    return new GLTFLoader().parseAsync(bytes.buffer, "");
  }

  test("is valid, and three.js plays the throw that mechanics predicts", async () => {
    const box = { type: "primitive", arg: "box", color: "#e4572e" };
    const objects = [
      { ...box, name: "thrown", initVel: [2, 5, 0], initAngVel: [0, 4, 0], physics: {} },
      { ...box, name: "wall", initPos: [-9, 0, 0], initScale: [1, 4, 6], physics: { fixed: true } },
    ];
    const { scene, animations } = await animationOf(objects, "--seconds", "2", "--every", "3");
    expect(animations.map(({ duration, tracks }) => [duration, tracks.length])).toEqual([[2, 2]]);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[0]).play();
    const thrown = scene.getObjectByName("thrown");
    for (const time of [0.5, 0.825, 1.5]) {
      mixer.setTime(time);
      expect(thrown.position.x).toBeCloseTo(2 * time, 3);
      // Substeps of h = 1/240 s lag the parabola by g t h / 2, and a chord of k = 0.05 s cuts it by g k^2 / 8.
      const slack = 9.81 * (time / 480 + 0.05 ** 2 / 8) + 1e-4;
      expect(Math.abs(thrown.position.y - (5 * time - (9.81 * time ** 2) / 2))).toBeLessThan(slack);
      expect(Math.abs(thrown.quaternion.y)).toBeCloseTo(Math.abs(Math.sin(2 * time)), 3);
    }
    expect(thrown.material.color.getHexString()).toBe("e4572e");
    expect(new Box3().setFromObject(scene.getObjectByName("wall")).max.toArray()).toEqual([-8.5, 2, 3]);
  });

  test("is valid with nothing in it, and with no step", async () => {
    expect((await animationOf({ objects: [] })).animations).toEqual([]);
    const { animations } = await animationOf({ type: "primitive", arg: "sphere", physics: {} }, "--steps", "0");
    expect(animations[0].duration).toBe(0);
  });
});
