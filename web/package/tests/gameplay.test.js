// What an action game asks of a world: hooks, queries, edits and characters.
import { loadEngine, World } from "hazumi";
import { parseScene, writeScene } from "hazumi/scene";
import { beforeAll, expect, test } from "vitest";

beforeAll(loadEngine);

test("a force from a hook gives the same speed at any frame rate", () => {
  for (const rate of [30, 60, 144]) {
    const world = new World({ gravity: [0, 0, 0] });
    const body = world.addBody({ mass: 2 });
    let steps = 0;
    const hooks = { before: () => world.applyForce(body, [10, 0, 0]), after: () => ++steps };
    for (let frame = 0; frame < rate; ++frame) world.advance(1 / rate, hooks);
    expect(world.state(body).velocity[0]).toBeCloseTo(5, 4);
    expect(steps).toBe(60);
  }
});

test("a hook may change a list between calls, throw, or dispose of the world", () => {
  const world = new World();
  world.addBody({ shape: { type: "plane" }, motion: "fixed" });
  const rays = [{ origin: [0, 0, 0] }];
  const distances = [];
  const before = () => {
    ++rays[0].origin[1];
    distances.push(world.castRays(rays)[0].distance);
  };
  world.advance(3 / 60, { before });
  expect(distances).toEqual([1, 2, 3]);

  const after = () => {
    throw new RangeError("ours");
  };
  expect(() => world.advance(2 / 60, { before, after })).toThrow(RangeError);
  expect([world.stepCount(), distances.length]).toEqual([5, 4]);
  expect(() => world.advance(1, { before: 3 })).toThrow(/^hooks.before: expected a function/);
  expect(world.advance(2 / 60, { before: () => world.dispose() })).toBe(2);
});

test("casts find all hits or any, past a list and a test", () => {
  const world = new World();
  const balls = [15, 5, 10].map((x) => world.addBody({ shape: { type: "sphere" }, position: [x, 0, 0] }));
  const ray = { direction: [1, 0, 0] };
  const distances = (hits) => hits.map((hit) => hit.distance);
  expect(distances(world.allHits(ray))).toEqual([4, 9, 14]);
  expect(world.allHits({ ...ray, shape: { type: "box" } })[1].distance).toBeCloseTo(8.5, 4);
  expect([3.9, 4.1].map((maxDistance) => world.anyHit({ ...ray, maxDistance }))).toEqual([false, true]);

  const filter = { ignoreAll: [balls[1]], accept: (body) => world.state(body).position[0] !== 10 };
  expect(world.castRay(ray, filter).distance).toBe(14);
  expect(distances([...world.castRays([ray], filter), ...world.allHits(ray, filter)])).toEqual([14, 14]);
  expect(world.closestPoint([0, 0, 0], 99, filter).feature.body).toBe(balls[0]);
  expect(world.anyHit({ ...ray, maxDistance: 12 }, filter)).toBe(false);
  expect(world.bodiesInBox([0, 0, 0], [99, 1, 1], filter)).toEqual([balls[0]]);
  expect(world.castRay({ ...ray, origin: [5, 0, 0] }, { mayLeave: true, accept: undefined }).distance).toBe(4);
  expect(() => world.castRay(ray, { accept: true })).toThrow(/^filter.accept: expected a function/);
  expect(() => world.anyHit({ direction: [0, 0, 0] })).toThrow(/^direction/);
});

test("an error names the object by the id that JavaScript knows", () => {
  const world = new World();
  world.removeBody(world.addBody());
  const crate = world.addBody({ userData: 77 });
  expect(() => world.changeBody(crate, { mass: -1 })).toThrow(
    new RegExp(`^mass: .* \\(body ${crate}, with userData 77\\)$`),
  );
  world.removeBody(crate);
  expect(() => world.state(crate)).toThrow(`(body ${crate})`);
});

test("a character from a scene stands on a wall, crouches under a beam, and tells what it touches", () => {
  const objects = [
    { initRot: [0, 0, -Math.PI / 2], physics: { fixed: true, reflectCoef: 0.25, shape: { type: "plane" } } },
    { initPos: [1.7, 0, 3], physics: { fixed: true, shape: { type: "box" } } },
  ];
  const world = new World();
  const scene = parseScene(
    JSON.stringify({ objects, characters: [{ initPos: [1, 0, 0], up: [1, 0, 0], gravity: 8 }] }),
  );
  const {
    bodies,
    characters: [hero],
  } = world.addScene(scene);
  const run = (steps) => Array.from({ length: steps }, () => world.step());
  run(29); // it falls 1 m in 0.5 s
  expect(world.touches(hero)).toEqual([]);
  run(2);
  expect(world.touches(hero)).toMatchObject([
    { kind: "ground", other: { body: bodies[0] }, material: { restitution: 0.25 } },
  ]);
  expect(world.setHeight(hero, 1)).toBe(true);
  world.walk(hero, [0, 0, 3]);
  run(60);
  expect(world.setHeight(hero, 1.8)).toBe(false);
  run(30);
  expect(world.setHeight(hero, 1.8)).toBe(true);
  expect(() => world.setHeight(hero, 0.1)).toThrow(/^height: /);
  expect(writeScene(world.captureScene())).toMatch(/"up":\[1,0,0\],"gravity":8/);
});
