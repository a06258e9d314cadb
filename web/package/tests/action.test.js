// Ragdolls for skinned meshes, and hooks on contacts.
import { createWorld } from "hazumi";
import { SkinnedRagdoll } from "hazumi/three";
import {
  AnimationClip,
  AnimationMixer,
  Bone,
  Group,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { riggedFigure, skinOf, turned } from "./rig.js";

/** A tail of four bones of 30 units, in a model that is scaled from centimetres, turned and moved. */
function tail() {
  const mesh = new SkinnedMesh();
  const bones = [0, 1, 2, 3].map((index) => Object.assign(new Bone(), { name: `tail${index}` }));
  for (const [index, bone] of bones.entries()) (bones[index - 1] ?? mesh).add(bone.translateX(30));
  const model = new Group().add(mesh).rotateY(1).translateY(3);
  model.scale.setScalar(0.01);
  mesh.bind(new Skeleton([...bones].reverse()));
  return { mesh, bones };
}

test("a skinned mesh follows its mixer, also on a track that never changes, and then falls", async () => {
  const world = await createWorld();
  world.addBody({ shape: { type: "plane" }, motion: "fixed" });
  const { mesh, bones } = tail();
  const doll = new SkinnedRagdoll(world, mesh);
  const bent = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), 0.5);
  const mixer = new AnimationMixer(mesh);
  mixer
    .clipAction(new AnimationClip("bend", 9, [new QuaternionKeyframeTrack("tail1.quaternion", [0], bent.toArray())]))
    .play();
  const play = (frames, strength) => {
    for (let frame = 0; frame < frames; ++frame) {
      world.advance(1 / 30, { before: () => doll.drive(() => mixer.update(1 / 60), strength) });
      doll.update();
    }
  };

  play(20, (bone) => (bone === bones[0] ? 1 : 0));
  expect(bones[1].quaternion.angleTo(bent)).toBeGreaterThan(0.5);
  play(30, 1);
  expect(bones[1].quaternion.angleTo(bent)).toBeLessThan(0.05);
  expect(bones[3].getWorldPosition(new Vector3()).y).toBeCloseTo(3 + 0.6 * Math.sin(0.5), 1);
  play(60, 0);
  expect(bones[0].getWorldPosition(new Vector3()).y).toBeLessThan(0.2);
  doll.dispose();
  expect(bones[0].position.toArray()).toEqual([30, 0, 0]);
  expect(world.bodies()).toHaveLength(1);
});

test("the skin of a rig with a scaled armature, fingers and twist bones follows a clip, and lies down whole", async () => {
  const world = await createWorld();
  world.addBody({ shape: { type: "plane" }, motion: "fixed" });
  const [figure, twin] = [riggedFigure(), riggedFigure()];
  const tracks = [
    ["LeftArm", [0, 0, 1], -1],
    ["RightForeArm", [0, 1, 0], 1.2],
    ["Spine1", [1, 0, 0], 0.15],
    ["LeftUpLeg", [1, 0, 0], -0.9],
    ["LeftLeg", [1, 0, 0], 1.3],
    ["LeftHandIndex1", [0, 0, 1], -1],
  ].map(([name, axis, angle]) => {
    const bone = figure.bones[name];
    const values = [...bone.quaternion.toArray(), ...turned(bone, axis, angle).toArray()];
    return new QuaternionKeyframeTrack(`${bone.name}.quaternion`, [0, 0.5], values);
  });
  const [mixer, twinMixer] = [figure, twin].map(({ model }) => {
    model.rotateY(2).position.set(5, 0.05, -3);
    const one = new AnimationMixer(model);
    one.clipAction(new AnimationClip("step", 9, tracks)).play();
    return one;
  });
  const doll = new SkinnedRagdoll(world, figure.mesh);
  const parts = doll.ragdoll.bones.filter(({ joint }) => joint !== undefined);
  expect(parts).toHaveLength(16);
  expect(parts.reduce((sum, { body }) => sum + world.massProperties(body).mass, 0)).toBeCloseTo(72, -1);

  for (let step = 0; step < 60; ++step) {
    doll.drive(() => mixer.update(1 / 60));
    world.step();
    doll.update();
  }
  twinMixer.update(1);
  const wanted = skinOf(twin);
  expect(Math.max(...skinOf(figure).map((point, index) => point.distanceTo(wanted[index])))).toBeLessThan(0.04);

  doll.relax();
  for (let step = 0; step < 240; ++step) world.step();
  doll.update();
  const heights = skinOf(figure).map(({ y }) => y);
  expect(Math.min(...heights)).toBeGreaterThan(-0.08);
  expect(Math.max(...heights)).toBeLessThan(0.7);
  // In cm. Spine1 has no body, so its turn of 0.15 rad does not take Spine2 along, which lies 12 cm above it.
  for (const [name, bone] of Object.entries(figure.bones).slice(1))
    expect(bone.position.distanceTo(twin.bones[name].position), name).toBeCloseTo(name === "Spine2" ? 0.15 * 12 : 0, 0);
});

test("hits, contacts and queries tell the materials that met", async () => {
  const world = await createWorld();
  world.addBody({ shape: { type: "plane" }, motion: "fixed", material: { id: 3, userData: 30 } });
  const ball = world.addBody({ shape: { type: "sphere" }, position: [0, 1.2, 0], material: { id: 4 } });
  while (world.hits().length === 0 && world.time() < 1) world.step();
  const [{ materialA, materialB }] = world.hits();
  expect([materialA.id, materialB.id].sort()).toEqual([3, 4]);
  expect(world.contacts(ball)[0]).toMatchObject({ selfMaterial: { id: 4 }, otherMaterial: { id: 3, userData: 30 } });
  expect(world.castRay({ origin: [5, 1, 0] }).material).toEqual({ id: 3, userData: 30 });
});

test("a hook on contacts may read the world, and its attempt to change it is thrown by the step", async () => {
  const world = await createWorld();
  world.addBody({ shape: { type: "plane" }, motion: "fixed" });
  const ball = world.addBody({ shape: { type: "sphere" }, position: [0, 1, 0], material: { id: 4 }, canSleep: false });
  const ids = new Set();
  world.setContactHooks({
    changeContact: ({ a, b }) =>
      ids.add(world.materialOf(a).id + world.materialOf(b).id + world.describe(ball).userData),
  });
  world.step();
  expect([...ids]).toEqual([4]);

  for (const meddle of [() => world.removeBody(ball), () => world.step(), () => world.setContactHooks()]) {
    world.setContactHooks({ filterPair: meddle });
    expect(() => world.advance(0.1)).toThrow(/may only read/);
  }
  expect(() => world.setContactHooks({ filterPair: 1 })).toThrow("hooks.filterPair: expected a function");
  world.setContactHooks();
  world.step();
  expect(world.state(ball).position[1]).toBeCloseTo(1, 2);
});
