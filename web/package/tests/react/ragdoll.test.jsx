import { Ragdoll } from "hazumi/react";
import { createRef, StrictMode } from "react";
import { Bone, Skeleton, SkinnedMesh, Vector3 } from "three";
import { expect, test } from "vitest";
import { Floor, g, mount } from "./stage.jsx";

/** A figure of 1.75 m that stands in a T, as a loader would give it. */
function figure() {
  const mesh = new SkinnedMesh();
  const bones = [];
  const chain = (parent, entries) =>
    entries.reduce((above, [name, ...offset]) => {
      const bone = Object.assign(new Bone(), { name });
      bone.position.set(...offset);
      bones.push(bone);
      above.add(bone);
      return bone;
    }, parent);
  const hips = chain(mesh, [["Hips", 0, 0.98, 0]]);
  const spine = chain(hips, [["Spine", 0, 0.15, 0]]);
  chain(spine, [["Head", 0, 0.4, 0]]);
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    chain(spine, [
      [`${side}Arm`, 0.2 * x, 0.3, 0],
      [`${side}ForeArm`, 0.28 * x, 0, 0],
      [`${side}Hand`, 0.26 * x, 0, 0],
    ]);
    chain(hips, [
      [`${side}UpLeg`, 0.1 * x, -0.06, 0],
      [`${side}Leg`, 0, -0.42, 0],
      [`${side}Foot`, 0, -0.42, 0],
    ]);
  }
  mesh.skeleton = new Skeleton(bones);
  return mesh;
}

const placeOf = (stage, name) => stage.find(name).getWorldPosition(new Vector3());

test("a limp ragdoll falls freely, tells which bones land, and comes back at rest with a new key", async () => {
  const [mesh, doll, landed] = [figure(), createRef(), new Set()];
  const note = ({ target, other }) => other.colliderObject.name === "floor" && landed.add(target.rigidBodyObject.name);
  const tree = (key) => [
    <Floor key="floor" />,
    <Ragdoll key={key} ref={doll} position={[4, 3, 0]} mass={80} onCollisionEnter={note}>
      <primitive object={mesh} dispose={null} />
    </Ragdoll>,
  ];
  const stage = await mount(tree(1), { around: (physics) => <StrictMode>{physics}</StrictMode> });
  const count = stage.world.bodies().length;
  stage.run(0.5);
  expect(placeOf(stage, "Head").y).toBeCloseTo(3 + 1.53 - (g * 0.5 ** 2) / 2, 1);
  expect(stage.world.totals().momentum[1] / (-80 * g * 0.5)).toBeCloseTo(1);
  doll.current.bodyOf("Spine").applyImpulse({ x: 0, y: 0, z: 40 });
  stage.run(4);
  expect(placeOf(stage, "Head").y).toBeLessThan(0.5);
  expect([...landed]).toEqual(expect.arrayContaining(["LeftFoot", "RightFoot"]));

  await stage.show(tree(2));
  stage.run(1 / 60);
  expect(placeOf(stage, "LeftHand").toArray()).toEqual([4.74, 4.43, 0].map((value) => expect.closeTo(value, 1)));
  expect(stage.world.bodies()).toHaveLength(count);
  expect(() => doll.current.bodyOf("Tail")).toThrow('no bone called "Tail"');
  await stage.show(null);
  expect([stage.world.bodies(), stage.world.joints()]).toEqual([[], []]);
});

test("a ragdoll follows its animation, falls when its strength is gone, and can be rewound", async () => {
  const mesh = figure();
  const animate = (seconds) => mesh.getObjectByName("LeftArm").rotateZ(-0.5 * seconds);
  const tree = (strength) => (
    <>
      <Floor />
      <Ragdoll position={[0, 0.1, 0]} animate={animate} strength={strength}>
        <primitive object={mesh} />
      </Ragdoll>
    </>
  );
  const stage = await mount(tree(), { history: 3 });
  stage.run(2);
  const hand = [0.2 + 0.54 * Math.cos(1), 1.53 - 0.54 * Math.sin(1), 0].map((value) => expect.closeTo(value, 1));
  expect(placeOf(stage, "LeftHand").toArray()).toEqual(hand);
  await stage.show(tree(0));
  stage.run(3);
  const fallen = stage.world.hash();
  expect(placeOf(stage, "Hips").y).toBeLessThan(0.6);
  stage.physics.rewind(3);
  expect(placeOf(stage, "LeftHand").toArray()).toEqual(hand);
  stage.run(3);
  expect(stage.world.hash()).toBe(fallen);
});
