// The sample scenes do what their descriptions say.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorld } from "hazumi";
import { parseScene } from "hazumi/scene";
import { expect, test } from "vitest";
import { root } from "./support.js";

async function open(name) {
  const scene = parseScene(readFileSync(join(root, "scenes", `${name}.json`)));
  const world = await createWorld();
  const { bodies } = world.addScene(scene);
  const heightsOf = (prefix) =>
    bodies.filter((_, at) => scene.objects[at].name.startsWith(prefix)).map((body) => world.state(body).position[1]);
  return { world, heightsOf };
}

/** Nothing drives these scenes, so their energy only falls. The allowance is for the error of a step. */
function runWithoutGain(world, seconds) {
  const energy = () => world.totals().kineticEnergy + world.totals().potentialEnergy;
  const allowance = 0.01 * energy();
  for (let lowest = energy(); world.time() < seconds; lowest = Math.min(lowest, energy())) {
    world.step();
    expect(energy(), `at step ${world.stepCount()}`).toBeLessThan(lowest + allowance);
  }
}

test("the rope bridge carries its load", async () => {
  const { world, heightsOf } = await open("rope-bridge");
  runWithoutGain(world, 15);
  expect(Math.min(...heightsOf("plank"), ...heightsOf("boulder"))).toBeGreaterThan(2);
});

test("the wrecking ball fells the tower, and stays on its chain", async () => {
  const { world, heightsOf } = await open("wrecking-ball");
  runWithoutGain(world, 15);
  const bricks = heightsOf("brick");
  expect(bricks.filter((height) => height < 2).length).toBeGreaterThan(bricks.length / 2);
  expect(heightsOf("swing.ball")[0]).toBeGreaterThan(10 - 8.05); // the pivot's height, less the chain
});

test("the ragdolls end in a heap", async () => {
  const { world, heightsOf } = await open("ragdolls");
  runWithoutGain(world, 6);
  expect(Math.max(...heightsOf("doll"))).toBeLessThan(2);
});
