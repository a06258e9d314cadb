import { InstancedRigidBodies, RigidBody } from "hazumi/react";
import { createRef } from "react";
import { Box3, MeshBasicMaterial, Vector3 } from "three";
import { expect, test } from "vitest";
import { Cube, Floor, mount } from "./stage.jsx";

const materialsOf = (stage) =>
  new Set(
    stage
      .find("debris")
      .getObjectsByProperty("isMesh", true)
      .map(({ material }) => material),
  );

test("a breakable body is drawn as its pieces, is whole again after rewinding, and takes them along when it goes", async () => {
  const [pot, glaze, clay, breaks] = [createRef(), new MeshBasicMaterial(), new MeshBasicMaterial(), []];
  const stage = await mount(
    <>
      <Floor />
      <RigidBody
        ref={pot}
        name="pot"
        position={[0, 5, 0]}
        mass={3}
        breakable
        inside={clay}
        onBreak={(event) => breaks.push(event)}
      >
        <Cube material={glaze} />
      </RigidBody>
    </>,
    { history: 2 },
  );
  stage.run(1.5);
  const [{ pieces, other }] = breaks;
  expect([breaks.length, other.colliderObject.name]).toEqual([1, "floor"]);
  expect(pieces.reduce((sum, piece) => sum + piece.mass(), 0)).toBeCloseTo(3);
  expect([pot.current.isValid(), stage.find("pot").visible]).toEqual([false, false]);
  expect(materialsOf(stage)).toEqual(new Set([glaze, clay]));

  stage.physics.rewind(1);
  expect([pot.current.isValid(), stage.find("pot").visible, materialsOf(stage).size]).toEqual([true, true, 0]);
  stage.run(1);
  await stage.show(null);
  stage.run(1 / 60);
  expect([breaks.length, stage.world.bodies(), materialsOf(stage).size]).toEqual([2, [], 0]);
});

test("the pieces of an instance, or of a body in a scaled group, fill what the whole did", async () => {
  const [one, many] = [createRef(), createRef()];
  const stage = await mount(
    <group scale={2}>
      <RigidBody ref={one} position={[-2, 0, 0]} breakable={{ pieces: 4 }}>
        <Cube />
      </RigidBody>
      <InstancedRigidBodies ref={many} breakable instances={[{ key: 0, position: [2, 0, 0], scale: 2 }]}>
        <instancedMesh args={[undefined, undefined, 1]}>
          <boxGeometry />
        </instancedMesh>
      </InstancedRigidBodies>
    </group>,
    { paused: true },
  );
  for (const body of [one.current, many.current[0]]) stage.world.breakBody(body.id, body.translation());
  stage.run(1 / 60);
  const debris = stage.find("debris");
  const skins = debris.getObjectsByProperty("isMesh", true).filter(({ material }) => material.isMeshBasicMaterial);
  debris.updateMatrixWorld();
  const bounds = skins.reduce((box, mesh) => box.expandByObject(mesh, true), new Box3());
  expect(bounds.getSize(new Vector3()).toArray()).toEqual([11, 4, 4].map((size) => expect.closeTo(size)));
});
