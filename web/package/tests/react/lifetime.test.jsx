// Strict Mode, Suspense, hot reloading, servers and rewinding: what is in the world follows what is mounted.
import { BallCollider, Character, RigidBody, useBeforePhysicsStep, useRopeJoint } from "hazumi/react";
import { Activity, createRef, StrictMode, Suspense, use, useEffect, useRef } from "react";
import { expect, test } from "vitest";
import { execute, root } from "../support.js";
import { Cube, Floor, g, mount } from "./stage.jsx";

function Toy({ count = () => {} }) {
  const [hook, bob] = [useRef(null), useRef(null)];
  useRopeJoint(hook, bob, [[0, 0, 0], [0, 0.5, 0], 2]);
  useBeforePhysicsStep(count);
  return (
    <>
      <RigidBody ref={hook} type="fixed" position={[0, 4, 0]} />
      <RigidBody ref={bob} name="bob" position={[1, 3, 0]} onCollisionEnter={() => {}}>
        <Cube />
        <BallCollider args={[0.3]} position-y={-0.5} mass={2} />
      </RigidBody>
      <Character position={[5, 1, 0]} />
      <Floor />
    </>
  );
}

const census = ({ world }) => [world.bodies().length, world.joints().length, world.characters().length];
const toy = [4, 1, 1];
const nothing = [0, 0, 0];

function Slow({ until, children }) {
  use(until);
  return children;
}

function promised() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

test("Strict Mode gives the ids and the bits of production, and each hook runs once", async () => {
  const outcomes = [];
  for (const around of [undefined, (tree) => <StrictMode>{tree}</StrictMode>]) {
    let steps = 0;
    const stage = await mount(null, { around });
    await stage.show(<Toy count={() => ++steps} />);
    stage.run(2);
    outcomes.push({ steps, bodies: stage.world.bodies(), joints: stage.world.joints(), hash: stage.world.hash() });
  }
  expect(outcomes[1]).toEqual(outcomes[0]);
  expect(outcomes[0].steps).toBe(120);
});

test("mounting and unmounting leaves nothing behind, and the world goes after the app's own clean-up", async () => {
  const stage = await mount(<Toy />, { around: (tree) => <StrictMode>{tree}</StrictMode>, debug: true });
  const sizes = [];
  for (let key = 0; key < 200; ++key) {
    await stage.show(<Toy key={key} />);
    stage.run(0.05);
    sizes.push(stage.world.memoryBytes());
  }
  expect([census(stage), sizes.at(-1)]).toEqual([toy, sizes[2]]);
  expect(stage.find("physics debug").children).toHaveLength(1 + 4);
  await stage.show(null);
  expect(census(stage)).toEqual(nothing);

  const { world } = stage;
  let stepsAtTheEnd;
  function Tidy() {
    useEffect(() => () => {
      stepsAtTheEnd = world.stepCount();
    });
    return null;
  }
  await stage.show(<Tidy />);
  stepsAtTheEnd = undefined;
  await stage.unmount();
  expect([stepsAtTheEnd, stage.find("physics debug")]).toEqual([600, undefined]);
  expect(() => world.step()).toThrow("disposed");
});

test("a suspended tree has no bodies yet, and one that is hidden again keeps its own", async () => {
  const [first, second] = [promised(), promised()];
  const tree = ({ promise }) => (
    <Suspense>
      <Toy />
      <Slow until={promise} />
    </Suspense>
  );
  const stage = await mount(tree(first));
  expect(census(stage)).toEqual(nothing);
  await stage.act(first.resolve);
  stage.run(0.5);
  const before = [census(stage), stage.world.bodies(), stage.world.hash()];
  await stage.show(tree(second));
  expect(stage.find("bob").visible).toBe(false);
  await stage.act(second.resolve);
  expect([toy, stage.world.bodies(), stage.world.hash()]).toEqual(before);

  await stage.show(tree(promised()));
  await stage.show(null);
  expect(census(stage)).toEqual(nothing);
});

test("a body waits for a model that loads inside it", async () => {
  const [body, model] = [createRef(), promised()];
  const stage = await mount(
    <RigidBody ref={body}>
      <Suspense>
        <Slow until={model.promise}>
          <Cube size={2} />
        </Slow>
      </Suspense>
    </RigidBody>,
  );
  stage.run(1);
  await stage.act(model.resolve);
  stage.run(1);
  expect([body.current.mass(), body.current.linvel().y]).toEqual([8, expect.closeTo(-g)]);
});

test("a hidden Activity has no bodies, and gets them back at their props", async () => {
  let mode = "visible";
  const stage = await mount(<Toy />, { around: (tree) => <Activity mode={mode}>{tree}</Activity> });
  stage.run(1);
  mode = "hidden";
  await stage.show(<Toy />);
  expect(census(stage)).toEqual(nothing);
  mode = "visible";
  await stage.show(<Toy />);
  expect([census(stage), stage.find("bob").position.toArray()]).toEqual([toy, [1, 3, 0]]);
});

test("a handle that outlives its body says so", async () => {
  const body = createRef();
  const stage = await mount(<RigidBody ref={body} />);
  const handle = body.current;
  await stage.show(null);
  expect([body.current, handle.isValid()]).toEqual([null, false]);
  expect(() => handle.translation()).toThrow("not mounted");
});

test("a server can import it, with no window and without loading the engine", () => {
  const script = `WebAssembly.compile = WebAssembly.Instance = undefined;
    const { Physics } = await import("hazumi/react");
    const { Canvas } = await import("@react-three/fiber");
    const { createElement } = await import("react");
    const { renderToString } = await import("react-dom/server");
    console.log(renderToString(createElement(Canvas, null, createElement(Physics))));`;
  expect(execute(root, process.execPath, "--input-type=module", "--eval", script)).toContain("<canvas");
});

test("rewinding goes back bit for bit, as far as the history reaches, and plays on as before", async () => {
  const body = createRef();
  let meetings = 0;
  const stage = await mount(
    <>
      <Toy />
      <RigidBody ref={body} name="box" position={[-4, 12, 0]} onCollisionEnter={() => ++meetings}>
        <Cube />
      </RigidBody>
    </>,
    { history: 1 },
  );
  body.current.addForce({ x: -1, y: 0, z: 0 });
  stage.run(1);
  const [early, height] = [stage.world.hash(), stage.find("box").position.y];
  stage.run(1);
  const late = stage.world.hash();
  body.current.resetForces();
  expect(stage.physics.rewind(0.25) + stage.physics.rewind(5)).toBeCloseTo(1);
  expect([stage.world.hash(), stage.find("box").position.y, stage.physics.rewind(1)]).toEqual([early, height, 0]);
  stage.run(1);
  expect([stage.world.hash(), meetings]).toEqual([late, 2]);
  const size = stage.world.memoryBytes();
  stage.run(10);
  expect(stage.world.memoryBytes()).toBeLessThan(1.2 * size);
});

test("after a restore the world holds what is mounted now, with its present props", async () => {
  const [kept, added] = [createRef(), createRef()];
  const keep = (props) => (
    <RigidBody key="kept" ref={kept} position={[9, 50, 0]} {...props}>
      <Cube />
    </RigidBody>
  );
  const stage = await mount([keep(), <Toy key="toy" />]);
  const checkpoint = stage.physics.save();
  stage.run(1);
  await stage.show([keep()]);
  const newcomer = (
    <RigidBody key="added" ref={added} name="added" position={[20, 50, 0]}>
      <Cube />
    </RigidBody>
  );
  await stage.show([keep({ mass: 5, linearDamping: 1 }), newcomer, <Toy key="other toy" />], { gravity: [0, -1, 0] });
  for (let round = 0; round < 2; ++round) {
    stage.run(1);
    stage.physics.restore(checkpoint);
    expect(census(stage)).toEqual([6, 1, 1]);
    expect([kept.current.translation().y, kept.current.mass(), kept.current.linearDamping()]).toEqual([50, 5, 1]);
    stage.run(1);
    expect(stage.find("added").position.toArray()).toEqual([20, expect.closeTo(49.5, 1), 0]);
  }
  expect(() => stage.physics.restore({})).toThrow("not saved by this <Physics>");
});
