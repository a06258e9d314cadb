import { BallCollider, RigidBody, SoftBody } from "hazumi/react";
import { loadSoftEngine } from "hazumi/soft";
import { createRef, StrictMode } from "react";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { g, mount } from "./stage.jsx";

await loadSoftEngine();

function vertexOf(mesh, index) {
  return mesh.localToWorld(new Vector3().fromBufferAttribute(mesh.geometry.attributes.position, index)).toArray();
}

const close = (numbers) => numbers.map((number) => expect.closeTo(number, 1));

test("a mesh becomes a cloth that hangs from its pins, keeps its UVs, and is rewound", async () => {
  const cloth = createRef();
  const tree = (props, height = 1) => (
    <group position={[10, 0, 0]}>
      <SoftBody ref={cloth} type="cloth" pinned={[0, 1, 2, 3, 4]} position={[0, 3, 0]} damping={1} {...props}>
        <mesh name="cloth" rotation-x={-Math.PI / 2}>
          <planeGeometry args={[2, height, 4, 4]} />
        </mesh>
      </SoftBody>
    </group>
  );
  const stage = await mount(tree({ wind: [0, 0, 0] }), { around: (physics) => <StrictMode>{physics}</StrictMode> });
  const [mesh, start, { id }] = [stage.find("cloth"), stage.physics.save(), cloth.current];
  stage.run(5);
  expect(vertexOf(mesh, 24)).toEqual(close([11, 2, -0.5]));
  expect(mesh.geometry.attributes.uv.getX(24)).toBe(1);
  await stage.show(tree({ wind: [0, 0, -9] }));
  stage.run(2);
  expect([cloth.current.id, vertexOf(mesh, 22)[2] < -1]).toEqual([id, true]);
  stage.physics.restore(start);
  expect(vertexOf(mesh, 24)).toEqual(close([11, 3, 0.5]));

  await stage.show(tree({}, 4));
  expect([stage.world.softBodies().length, vertexOf(mesh, 24)]).toEqual([1, close([11, 3, 2])]);
  await stage.show(null);
  expect(stage.world.softBodies()).toEqual([]);
});

test("a rope bears the body that it is tied to", async () => {
  const [rope, lamp] = [createRef(), createRef()];
  const points = Array.from({ length: 11 }, (_, at) => [0, -0.2 * at, 0]);
  const stage = await mount(
    <group position={[0, 5, 0]}>
      <SoftBody ref={rope} points={points} pinned={[0]} ties={[{ point: 10, body: lamp }]} mass={0.1} canSleep={false}>
        <mesh name="rope" />
      </SoftBody>
      <RigidBody ref={lamp} position={[0, -2.1, 0]}>
        <BallCollider args={[0.1]} mass={5} />
      </RigidBody>
    </group>,
  );
  stage.run(2);
  expect(lamp.current.translation().y).toBeCloseTo(2.9, 1);
  expect(stage.world.state(rope.current.id).tension / (5.1 * g)).toBeCloseTo(1, 1);
  expect(vertexOf(stage.find("rope"), 0)).toEqual(close([0, 5, 0]));
});
