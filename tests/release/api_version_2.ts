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

const down: hazumi.CastInput = { origin: [0, 9, 0], shape: { type: "box" } };
const notTheBall: hazumi.FilterInput = { accept: (body) => body !== ball, ignoreAll: [], mayLeave: true };
world.prepareShape({ type: "box" });
check(world.anyHit(down) && world.allHits(down, notTheBall).length === 1, "casts");
world.forgetShape({ type: "box" });
check(world.bodiesInBox([0, 4, 0], [1, 5, 1]).includes(ball), "bodiesInBox");

const hero = world.addCharacter({ position: [9, 0, 0], up: [0, 1, 0], gravity: 20 });
world.step();
const touches: hazumi.CharacterTouch[] = world.touches(hero);
check(touches[0]?.kind === "ground" && world.touchBegins().length === 1, "touches");
world.launch(hero, [0, 3, 0]);
world.step();
check(world.touchEnds().length === 1 && world.state(hero).drift[1] > 2 && !world.state(hero).crushed, "launch");
check(world.setHeight(hero, 1), "setHeight");
