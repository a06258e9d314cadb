// The handlers of bodies, colliders and characters.
import { BallCollider, Character, CuboidCollider, RigidBody } from "hazumi/react";
import { createRef } from "react";
import { expect, test } from "vitest";
import { Cube, Floor, g, mount } from "./stage.jsx";

/** Handlers that write a line for each event. */
function diary() {
  const lines = [];
  const nameOf = ({ colliderObject, rigidBodyObject }) => colliderObject?.name || rigidBodyObject?.name;
  const note = (verb) => (event) => lines.push(`${nameOf(event.target)} ${verb} ${nameOf(event.other)}`);
  const handlers = {
    onCollisionEnter: note("meets"),
    onCollisionExit: note("leaves"),
    onIntersectionEnter: note("enters"),
    onIntersectionExit: note("exits"),
  };
  return { lines, handlers };
}

test("a bounce tells both sides where and how fast they met", async () => {
  const seen = [];
  const note = ({ manifold, speed, other }) => {
    seen.push([other.collider.parent() !== null, manifold.normal().y, manifold.solverContactPoint(0).x, speed]);
  };
  const stage = await mount(
    <>
      <Floor onCollisionEnter={note} restitution={1} />
      <RigidBody position={[3, 2.5, 0]} restitution={1} onCollisionEnter={note}>
        <BallCollider args={[0.5]} />
      </RigidBody>
    </>,
  );
  stage.run(1);
  const [x, speed] = [expect.closeTo(3), expect.closeTo(Math.sqrt(2 * g * 2), 1)];
  expect(seen.sort()).toEqual([
    [false, expect.closeTo(-1), x, speed],
    [true, expect.closeTo(1), x, speed],
  ]);
});

test("each collider of a body has events of its own", async () => {
  const { lines, handlers } = diary();
  const stage = await mount(
    <>
      <RigidBody type="fixed" friction={0}>
        <CuboidCollider name="ice" args={[2, 1, 2]} position={[0, -1, 0]} />
        <CuboidCollider name="more ice" args={[2, 1, 2]} position={[4, -1, 0]} />
        <BallCollider name="gate" sensor args={[0.2]} position={[4, 0.5, 0]} />
      </RigidBody>
      <RigidBody name="puck" position={[0, 0.5, 0]} linearVelocity={[4, 0, 0]} friction={0} {...handlers}>
        <Cube />
      </RigidBody>
    </>,
  );
  stage.run(3);
  const story = ["meets ice", "meets more ice", "leaves ice", "enters gate", "exits gate", "leaves more ice"];
  expect(lines).toEqual(story.map((words) => `puck ${words}`));
});

test("a resting body presses with its weight, until it sleeps", async () => {
  const body = createRef();
  const told = [];
  const stage = await mount(
    <>
      <Floor />
      <RigidBody
        ref={body}
        position={[0, 0.5, 0]}
        mass={3}
        onContactForce={({ totalForce, totalForceMagnitude }) => told.push([totalForce.y, totalForceMagnitude])}
        onSleep={() => told.push("sleep")}
        onWake={() => told.push("wake")}
      >
        <Cube />
      </RigidBody>
    </>,
  );
  stage.run(3);
  expect(told.splice(0).slice(-2)).toEqual([[expect.closeTo(3 * g, 1), expect.closeTo(3 * g, 1)], "sleep"]);
  body.current.wakeUp();
  stage.run(1 / 60);
  expect(told[0]).toBe("wake");
});

test("a body that the game added itself is met once, and has a handle", async () => {
  const met = [];
  const stage = await mount(
    <RigidBody type="fixed" onCollisionEnter={({ other }) => met.push(other.rigidBody.mass())}>
      <Floor />
      <Floor position={[0, -9, 0]} />
    </RigidBody>,
  );
  stage.world.addBody({ shape: { type: "box" }, position: [0, 1, 0], mass: 7 });
  stage.run(2);
  expect(met).toEqual([7]);
});

test("a character walks up a step, takes a coin, and meets a wall", async () => {
  const hero = createRef();
  const { lines, handlers } = diary();
  const tree = (props) => (
    <group position={[0, 0, 5]}>
      <Floor />
      <CuboidCollider name="step" args={[4, 0.1, 2]} position={[6, 0.1, 0]} />
      <BallCollider name="coin" sensor args={[0.1]} position={[4, 1, 0]} />
      <CuboidCollider name="wall" args={[1, 2, 2]} position={[7, 2, 0]} onCollisionEnter={handlers.onCollisionEnter} />
      <Character ref={hero} name="hero" radius={0.4} {...handlers} {...props} />
    </group>
  );
  const stage = await mount(tree());
  hero.current.walk([3, 0, 0]);
  stage.run(3);
  expect(hero.current.state().position).toEqual([5.6, 0.2, 5].map((value) => expect.closeTo(value)));
  expect(stage.find("hero").position.toArray()).toEqual([5.6, 0.2, 0].map((value) => expect.closeTo(value)));
  expect(lines.slice(-4).sort()).toEqual(["hero enters coin", "hero exits coin", "hero meets wall", "wall meets hero"]);

  await stage.show(tree({ radius: undefined, position: [-3, 0, 0] }));
  expect(stage.world.describe(hero.current.id)).toMatchObject({ position: [-3, 0, 5], radius: expect.closeTo(0.3) });
});
