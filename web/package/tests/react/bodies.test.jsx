// Bodies, colliders and joints: what their props and handles do.
import {
  BallCollider,
  ConeCollider,
  CuboidCollider,
  CylinderCollider,
  InstancedRigidBodies,
  interactionGroups,
  MeshCollider,
  RigidBody,
  RoundConeCollider,
  RoundCuboidCollider,
  RoundCylinderCollider,
  useBeforePhysicsStep,
  usePrismaticJoint,
  useRapier,
  useRevoluteJoint,
  useRopeJoint,
  useSphericalJoint,
} from "hazumi/react";
import { createRef } from "react";
import { Matrix4, Quaternion, Vector3 } from "three";
import { expect, test, vi } from "vitest";
import { Cube, Floor, g, mount } from "./stage.jsx";

const close = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits));
const listOf = ({ x, y, z }) => [x, y, z];
const origin = [0, 0, 0];
const weightless = { gravity: origin };

test("a body stands where its parents put it, and is as large as they make it", async () => {
  const body = createRef();
  const stage = await mount(
    <group position={[10, 0, 0]} rotation-y={Math.PI / 2} scale={2}>
      <RigidBody ref={body} name="box" position={[1, 3, 0]} scale={[1, 2, 1]}>
        <Cube position={[0, 0.25, 0]} scale={0.5} />
      </RigidBody>
      <Floor />
    </group>,
  );
  expect(listOf(body.current.translation())).toEqual(close([10, 6, -2]));
  expect(body.current.mass()).toBeCloseTo(1 * 2 * 1);
  stage.run(3);
  expect(stage.find("box").getWorldPosition(new Vector3()).toArray()).toEqual(close([10, 0, -2]));
});

test("each kind of collider rests at its own height", async () => {
  const kinds = [
    [<CylinderCollider key="c" args={[0.3, 1]} />, 0.3],
    [<ConeCollider key="c" args={[0.4, 1]} />, 0.4],
    [<RoundCuboidCollider key="c" args={[1, 0.2, 1, 0.1]} />, 0.3],
    [<RoundCylinderCollider key="c" args={[0.3, 1, 0.2]} />, 0.5],
    [<RoundConeCollider key="c" args={[0.4, 1, 0.2]} />, 0.6],
    ...["ball", "hull", "trimesh"].map((type) => [
      <MeshCollider key="c" type={type}>
        <Cube />
      </MeshCollider>,
      type === "ball" ? Math.sqrt(3) / 2 : 0.5,
    ]),
  ].map(([collider, height], at) => ({ collider, height, at, ref: createRef() }));
  const stage = await mount([
    <RigidBody key="floor" type="fixed">
      <mesh rotation-x={-Math.PI / 2}>
        <planeGeometry args={[200, 200]} />
      </mesh>
    </RigidBody>,
    kinds.map(({ collider, at, ref }) => (
      <RigidBody key={at} ref={ref} position={[4 * at, 2, 0]}>
        {collider}
      </RigidBody>
    )),
  ]);
  stage.run(3);
  expect(kinds.map(({ ref }) => ref.current.translation().y)).toEqual(close(kinds.map(({ height }) => height)));
});

test("colliders of unlike weight give the body their common centre and inertia", async () => {
  const body = createRef();
  const axis = new Vector3(1, 2, 2).normalize();
  await mount(
    <RigidBody ref={body}>
      <BallCollider args={[0.5]} mass={3} position={axis.clone().multiplyScalar(-1)} />
      <BallCollider args={[0.5]} density={6 / Math.PI} position={axis.clone().multiplyScalar(7)} sensor />
    </RigidBody>,
    weightless,
  );
  expect(body.current.mass()).toBeCloseTo(4);
  expect(listOf(body.current.localCom())).toEqual(close(axis.toArray()));
  const own = 0.4 * 4 * 0.5 ** 2; // 2/5 m r²
  const across = new Vector3(2, -1, 0).normalize();
  for (const [about, moment] of [
    [axis, own],
    [across, own + 3 * 2 ** 2 + 1 * 6 ** 2],
  ]) {
    body.current.setAngvel({ x: 0, y: 0, z: 0 });
    body.current.applyTorqueImpulse(about.clone().multiplyScalar(moment));
    expect(listOf(body.current.angvel())).toEqual(close(about.toArray(), 3));
  }
});

test("a body's mass is that of the whole, and without any it stays where it is", async () => {
  const [heavy, empty] = [createRef(), createRef()];
  const stage = await mount(
    <>
      <RigidBody ref={heavy} mass={12}>
        <Cube />
        <Cube position-x={2} />
      </RigidBody>
      <RigidBody ref={empty} position={[9, 0, 0]} />
    </>,
  );
  stage.run(1);
  expect([heavy.current.mass(), empty.current.translation().y]).toEqual([12, 0]);
  empty.current.setAdditionalMass(2);
  stage.run(1);
  expect(empty.current.linvel().y).toBeCloseTo(-g);
});

test("a render changes only what its props change", async () => {
  const body = createRef();
  const tree = (props) => (
    <RigidBody ref={body} position={new Vector3(0, 5, 0)} linearVelocity={[1, 0, 0]} userData={{}} {...props}>
      <Cube />
    </RigidBody>
  );
  const stage = await mount(tree());
  const { id } = body.current;
  body.current.setLinearDamping(0.5);
  body.current.setAngvel({ x: 0, y: 1, z: 0 });
  stage.run(1);
  const before = stage.world.state(id);
  await stage.show(tree({ friction: 0.1, gravityScale: 2 }));
  expect(stage.world.state(id)).toEqual(before);
  expect(stage.world.describe(id)).toMatchObject({ gravityScale: 2, linearDamping: 0.5 });
  expect(body.current.collider(0).friction()).toBe(0.1);

  await stage.show(tree({ position: [7, 8, 9], scale: 2 }));
  expect(stage.world.state(id)).toMatchObject({ position: [7, 8, 9], rotation: close(before.rotation, 5) });
  expect([body.current.mass(), body.current.gravityScale()]).toEqual([8, 1]);
});

test("colliders come and go, and follow a mesh's geometry but not its motion", async () => {
  const [body, extra] = [createRef(), createRef()];
  const tree = ({ size, x = 0, more }) => (
    <RigidBody ref={body}>
      <Cube size={size} position-x={x} />
      <Cube visible={false} />
      {more && <CuboidCollider ref={extra} args={[1, 1, 1]} />}
    </RigidBody>
  );
  const stage = await mount(tree({ size: 1 }));
  await stage.show(tree({ size: 1, x: 5, more: true }));
  expect([body.current.mass(), body.current.localCom().x]).toEqual([9, 0]);
  extra.current.setEnabled(false);
  expect(body.current.mass()).toBe(1);
  extra.current.setEnabled(true);
  await stage.show(tree({ size: 3 }));
  expect([body.current.mass(), body.current.numColliders(), extra.current]).toEqual([27, 1, null]);
});

test.each([30, 60, 144])("a force acts until it is reset, at %i frames a second", async (rate) => {
  const body = createRef();
  const stage = await mount(
    <RigidBody ref={body} mass={2}>
      <Cube />
    </RigidBody>,
    { ...weightless, interpolate: true },
  );
  body.current.addForce({ x: 10, y: 0, z: 0 });
  stage.run(1, rate);
  body.current.resetForces();
  stage.run(1, rate);
  expect(body.current.linvel().x).toBeCloseTo(5, 3);
});

test("bodies are drawn between steps, stand still while paused, and can then be stepped by hand", async () => {
  const tree = (
    <RigidBody name="box" linearVelocity={[6, 0, 0]}>
      <Cube />
    </RigidBody>
  );
  const stage = await mount(tree, { ...weightless, interpolate: true });
  stage.run(2.5 / 60, 120);
  expect(stage.find("box").position.x).toBeCloseTo(0.15, 4); // a step behind
  await stage.show(tree, { paused: true });
  stage.run(1);
  expect(stage.world.stepCount()).toBe(2);
  stage.physics.step(0.5);
  expect(stage.find("box").position.x).toBeCloseTo(3.2, 4);
});

test("frames are asked for while anything moves, and no longer", async () => {
  const stage = await mount(
    <>
      <Floor />
      <RigidBody position={[0, 1, 0]}>
        <Cube />
      </RigidBody>
    </>,
  );
  const invalidate = vi.fn();
  await stage.act(() => stage.store.setState({ invalidate }));
  invalidate.mockClear();
  stage.run(3);
  expect(invalidate).toHaveBeenCalled();
  invalidate.mockClear();
  stage.run(1);
  expect(invalidate).not.toHaveBeenCalled();
});

test("locks hold, and a body that is made kinematic is carried", async () => {
  const body = createRef();
  const tree = (type) => (
    <RigidBody ref={body} type={type} enabledTranslations={[true, true, false]} enabledRotations={[false, false, true]}>
      <Cube />
    </RigidBody>
  );
  const stage = await mount(tree("dynamic"), weightless);
  body.current.applyImpulse({ x: 1, y: 0, z: 1 });
  body.current.applyTorqueImpulse({ x: 1, y: 1, z: 1 / 6 });
  expect([...listOf(body.current.linvel()), ...listOf(body.current.angvel())]).toEqual(close([1, 0, 0, 0, 0, 1]));
  await stage.show(tree("kinematicPosition"));
  stage.run(1);
  expect(body.current.translation().x).toBe(0);
  const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 1);
  body.current.setNextKinematicTranslation({ x: 0, y: 1, z: 0 });
  body.current.setNextKinematicRotation(turn);
  stage.run(1 / 60);
  expect(body.current.linvel().y).toBeCloseTo(60);
  stage.run(1);
  expect(stage.world.state(body.current.id)).toMatchObject({ position: [0, 1, 0], rotation: close(turn.toArray()) });
});

test("instances keep their bodies by key, as the list changes", async () => {
  const bodies = createRef();
  const tree = (keys) => (
    <InstancedRigidBodies
      ref={bodies}
      instances={keys.map((key) => ({ key, position: [3 * key, 0, 0], scale: key }))}
      linearVelocity={[0, 0, 1]}
      colliders={false}
      colliderNodes={[<CuboidCollider key="box" args={[0.5, 0.5, 0.5]} />]}
    >
      <instancedMesh name="mesh" args={[undefined, undefined, 5]}>
        <boxGeometry />
      </instancedMesh>
    </InstancedRigidBodies>
  );
  const stage = await mount(tree([1, 2, 0]), weightless);
  stage.run(1);
  await stage.show(tree([2, 3]));
  stage.run(1);
  expect(bodies.current.map((body) => body.mass())).toEqual([8, 27]);
  const drawn = [0, 1].map((index) => stage.find("mesh").getMatrixAt(index, new Matrix4()).elements);
  expect(drawn.map((matrix) => [matrix[0], matrix[12], matrix[14]])).toEqual([close([2, 6, 2]), close([3, 9, 1])]);
  expect([stage.find("mesh").count, stage.world.bodies().length]).toEqual([2, 2]);
});

test("motors and limits measure the second body from the first", async () => {
  const [base, arm, piston] = [createRef(), createRef(), createRef()];
  let hinge;
  let slider;
  function Joints({ stroke }) {
    hinge = useRevoluteJoint(base, arm, [origin, origin, [0, -1, 0]]);
    slider = usePrismaticJoint(base, piston, [[5, 0, 0], origin, [0, 0, 1], [0, stroke]]);
    return null;
  }
  const tree = (stroke) => (
    <>
      <Joints stroke={stroke} />
      <RigidBody ref={base} type="fixed" />
      <RigidBody ref={arm}>
        <Cube />
      </RigidBody>
      <RigidBody ref={piston} position={[5, 0, 0]}>
        <Cube />
      </RigidBody>
    </>
  );
  const stage = await mount(tree(1), weightless);
  hinge.current.configureMotorPosition(1, 100, 20);
  slider.current.configureMotorVelocity(2, 50);
  stage.run(2);
  expect([arm.current.rotation().y, piston.current.translation().z]).toEqual(close([-Math.sin(0.5), 1]));
  await stage.show(tree(3));
  stage.run(2);
  expect([piston.current.translation().z, stage.world.joints().length]).toEqual(close([3, 2]));
  expect(hinge.current.body2()).toBe(arm.current);
});

test("a tag on a string of ropes comes to hang, although its joints start apart", async () => {
  const [hook, first, second, tag] = [createRef(), createRef(), createRef(), createRef()];
  function Lanyard() {
    useRopeJoint(hook, first, [origin, origin, 1]);
    useRopeJoint(first, second, [origin, origin, 1]);
    useSphericalJoint(second, tag, [origin, [0, 1.5, 0]]);
    return [hook, first, second, tag].map((ref, at) => (
      <RigidBody
        key={at}
        ref={ref}
        type={at ? "dynamic" : "fixed"}
        position-x={at / 2}
        linearDamping={2}
        angularDamping={2}
      >
        {ref === tag ? <CuboidCollider args={[0.8, 1.1, 0.01]} /> : at > 0 && <BallCollider args={[0.1]} />}
      </RigidBody>
    ));
  }
  const stage = await mount(<Lanyard />, { gravity: [0, -40, 0] });
  stage.run(8);
  expect(listOf(tag.current.translation())).toEqual(close([0, -3.5, 0], 1));
});

test("rays are cast and filtered as Rapier's are", async () => {
  const body = createRef();
  let context;
  function Reader() {
    context = useRapier();
    useBeforePhysicsStep((world) => {
      world.gravity.y = -1;
    });
    return null;
  }
  const stage = await mount(
    <>
      <Reader />
      <Floor collisionGroups={interactionGroups(15)} />
      <BallCollider sensor args={[1]} position={[0, 7, 0]} collisionGroups={interactionGroups(1)} />
      <RigidBody ref={body} position={[0, 3.5, 0]} collisionGroups={interactionGroups(2)}>
        <Cube />
      </RigidBody>
    </>,
  );
  const { world, rapier } = context;
  const ray = new rapier.Ray({ x: 0, y: 10, z: 0 }, { x: 0, y: -2, z: 0 });
  const timeOf = (...filter) => world.castRay(ray, 9, true, ...filter)?.timeOfImpact;
  const { EXCLUDE_SENSORS, ONLY_DYNAMIC, ONLY_KINEMATIC } = rapier.QueryFilterFlags;
  expect([
    timeOf(),
    timeOf(ONLY_DYNAMIC),
    timeOf(undefined, interactionGroups(0, [15])),
    timeOf(EXCLUDE_SENSORS, undefined, undefined, body.current),
    timeOf(EXCLUDE_SENSORS, undefined, body.current.collider(0)),
  ]).toEqual(close([1, 3, 5, 5, 5]));
  expect([timeOf(ONLY_KINEMATIC), world.castRay(ray, 0.9, true)]).toEqual([undefined, null]);
  stage.run(1);
  expect(body.current.linvel().y).toBeCloseTo(-1);
});

test.each([
  [<BallCollider key="c" args={[-1]} />, /<RigidBody name="odd">: .*radius/],
  [<CuboidCollider key="c" />, /<RigidBody name="odd">: args: a cuboid collider takes a list of 3/],
  [<BallCollider key="c" args={[1]} mass={-2} />, /<RigidBody name="odd">: mass/],
])("a bad prop reaches the error boundary, and names its body: %#", async (collider, message) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const stage = await mount(<RigidBody name="odd">{collider}</RigidBody>);
  expect(stage.error.message).toMatch(message);
});
