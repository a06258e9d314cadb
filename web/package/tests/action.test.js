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
