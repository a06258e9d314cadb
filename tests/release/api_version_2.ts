// The names that the second release added. Later releases must compile and run this as it is.
import * as hazumi from "hazumi";

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(what);
}

const world = await hazumi.createWorld();
world.addBody({ shape: { type: "plane" }, motion: "fixed" });
const ball = world.addBody({ shape: { type: "sphere" }, position: [0, 5, 0], gravityScale: 0 });

const hooks: hazumi.StepHooks = { before: () => world.applyForce(ball, [0, 0, 0]), after: () => world.hits() };
check(world.advance(1 / 60, hooks) === 1, "advance");
