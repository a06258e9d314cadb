import { readFileSync } from "node:fs";
import { loadEngine } from "hazumi";
import { parseScene } from "hazumi/scene";
import { Quaternion, Vector3 } from "three";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { Run } from "../src/simulation/run.ts";

beforeAll(loadEngine);
afterEach(() => vi.unstubAllGlobals());

const sample = (name) => new Run(parseScene(readFileSync(`scenes/${name}.json`)));

function hold(run, keys, steps) {
  run.driver.release();
  for (const key of keys) run.driver.press(key);
  for (let step = 0; step < steps; step++) run.step();
}

test("the rally stage can be lapped with the keys alone, on the road and upright", () => {
  const run = sample("rally");
  const car = run.bodyNamed("car");
  const { vertices } = run.scene.objects.find(({ name }) => name === "road").body.shape;
  const corner = (index) => new Vector3().fromArray(vertices, 3 * index);
  const line = Array.from({ length: vertices.length / 12 }, (_, i) => corner(4 * i + 1).lerp(corner(4 * i + 2), 0.5));
  let [next, widest, leastUpright] = [1, 0, 1];
  while (next < line.length && run.world.time() < 60) {
    const { position, rotation } = run.world.state(car);
    const toCar = new Quaternion(...rotation).invert();
    const seen = (ahead) =>
      line[(next + ahead) % line.length]
        .clone()
        .sub(new Vector3(...position))
        .applyQuaternion(toCar);
    const bearing = (ahead) => Math.atan2(seen(ahead).x, seen(ahead).z);
    if (seen(0).z < 0) {
      widest = Math.max(widest, Math.abs(seen(0).x));
      next++;
    }
    const isTooFast = run.world.vehicleState(car).speed > 26 - 18 * Math.min(Math.abs(bearing(9)), 0.75);
    const turn = Math.abs(bearing(2)) > 0.05 ? [bearing(2) > 0 ? "KeyA" : "KeyD"] : [];
    hold(run, [isTooFast ? "KeyS" : "KeyW", ...turn], 3);
    leastUpright = Math.min(leastUpright, new Vector3(0, 1, 0).applyQuaternion(toCar).y);
  }
  expect(next).toBe(line.length);
  expect(widest).toBeLessThan(5);
  expect(leastUpright).toBeGreaterThan(0.9);
});

test("a gamepad's trigger and stick work by degrees, and are played again from the past", () => {
  const run = sample("rally");
  const buttons = Array.from({ length: 17 }, (_, index) => ({ value: index === 7 ? 0.56 : 0 }));
  vi.stubGlobal("navigator", { getGamepads: () => [null, { mapping: "standard", buttons, axes: [-0.34] }] });
  hold(run, [], 90);
  const { throttle, steering } = run.world.describeVehicle(run.bodyNamed("car")).input;
  expect([throttle, steering]).toEqual([expect.closeTo(0.5), expect.closeTo(-0.25)]);
  const hash = run.world.hash();
  vi.unstubAllGlobals();
  run.seek(10);
  hold(run, [], 80);
  expect(run.world.hash()).toBe(hash);
});

test("the steamer's paddles drive it ahead and turn it", () => {
  const run = sample("harbour");
  const boat = () => run.world.state(run.bodyNamed("boat"));
  hold(run, ["KeyW"], 300);
  expect(boat().velocity[2]).toBeGreaterThan(1.5);
  hold(run, ["KeyW", "KeyA"], 180);
  expect(boat().angularVelocity[1]).toBeGreaterThan(0.2);
});
