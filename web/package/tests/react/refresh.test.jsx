// Hot reloading, by React's own Fast Refresh, which must be in place before Fiber loads.
import { useRef } from "react";
import refresh from "react-refresh/runtime";
import { expect, test } from "vitest";

refresh.injectIntoGlobalHook(globalThis);
const { RigidBody, useBeforePhysicsStep, useRopeJoint } = await import("hazumi/react");
const { Cube, mount } = await import("./stage.jsx");

let steps = 0;

/** As if its file were saved with these numbers in it. */
function save({ length, size, resets = false }) {
  function Swing() {
    const [hook, bob] = [useRef(null), useRef(null)];
    useRopeJoint(hook, bob, [[0, 0, 0], [0, 0, 0], length]);
    useBeforePhysicsStep(() => ++steps);
    return (
      <>
        <RigidBody ref={hook} type="fixed" />
        <RigidBody ref={bob} name="bob" position={[0, -0.5, 0]} linearDamping={1}>
          <Cube size={size} />
        </RigidBody>
      </>
    );
  }
  refresh.register(Swing, "Swing");
  refresh.setSignature(Swing, "hooks", resets);
  return Swing;
}

test("an edit changes the running bodies and joints, and one that resets the component leaves no old ones", async () => {
  const Swing = save({ length: 1, size: 1 });
  const stage = await mount(<Swing />);
  const { world } = stage;
  stage.run(2);
  const [bodies, joints] = [world.bodies(), world.joints()];

  save({ length: 3, size: 2 });
  await stage.act(refresh.performReactRefresh);
  expect([world.bodies(), world.joints(), stage.find("bob").position.y]).toEqual([bodies, joints, expect.closeTo(-1)]);
  stage.run(2);
  expect([stage.find("bob").position.y, world.massProperties(bodies[1]).mass]).toEqual([expect.closeTo(-3), 8]);

  save({ length: 2, size: 1, resets: true });
  await stage.act(refresh.performReactRefresh);
  expect(bodies.filter((body) => world.contains(body))).toEqual([]);
  stage.run(2);
  expect([world.bodies().length, world.joints().length, steps]).toEqual([2, 1, 360]);
  expect(stage.find("bob").position.y).toBeCloseTo(-2);
});
