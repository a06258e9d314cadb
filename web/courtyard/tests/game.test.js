// Plays the courtyard without a page.
import { createWorld } from "hazumi";
import { Vector3 } from "three";
import { expect, onTestFinished, test } from "vitest";
import { Game } from "../src/game.ts";

async function start() {
  const world = await createWorld();
  onTestFinished(() => world.dispose());
  const game = new Game(world);
  const play = (seconds, orders = {}) => {
    for (let step = 0; step < seconds * 60; ++step) game.advance(1 / 60, () => ({ run: [0, 0], ...orders }));
  };
  const place = (position) => world.changeCharacter(game.hero.id, { position });
  const shoot = (body) => {
    const [x, y, z] = world.state(body).centerOfMass;
    play(1 / 60, { shot: { origin: [x, y, z + 1], direction: [0, 0, -1] } });
  };
  return { world, game, play, place, shoot, hero: () => world.state(game.hero.id) };
}

test("the hero jumps twice, and stays down in the tunnel", async () => {
  const { game, play, place, hero } = await start();
  play(0.1);
  expect(game.hero.surface).toBe("paving");
  for (let jump = 0; jump < 2; ++jump) {
    play(1 / 60, { jump: true });
    play(22 / 60);
  }
  expect(hero().position[1]).toBeCloseTo((2 * 5.5 ** 2) / (2 * 14), 1);

  place([-4.5, 0, 8.5]);
  play(0.5, { run: [0, -1] });
  expect(hero().position[2]).toBeGreaterThan(7.7);
  play(0.8, { run: [0, -1], crouch: true });
  play(0.1);
  expect(game.hero.crouches).toBe(true);
  play(1.3, { run: [0, -1] });
  expect(game.hero.crouches).toBe(false);
});

test("a crate is carried as far as the gate, which lets only the hero through", async () => {
  const { world, game, play, place, hero } = await start();
  const [crate] = game.level.crates;
  place([0, 0, -4]);
  world.setPose(crate, { position: [0, 0.25, -5] });
  play(1 / 60, { carry: true });
  play(0.7);
  expect(world.state(crate).position[1]).toBeCloseTo(1.15, 1);
  play(2, { run: [0, -1] });
  expect(hero().position[2]).toBeLessThan(-8);
  expect(world.state(crate).position[2]).toBeGreaterThan(-6);
  expect(game.state.hero.held).toBeUndefined();
});

test("a guard staggers and recovers, falls at the third shot, and is up again after a rewind", async () => {
  const { world, game, play, shoot } = await start();
  const { doll, mesh } = game.guards[0];
  const chest = doll.ragdoll.bones[doll.bones.findIndex((bone) => bone.name === "Chest")].body;
  const head = () => {
    doll.update();
    return mesh.skeleton.getBoneByName("Head").getWorldPosition(new Vector3());
  };
  const offItsFeet = () => head().setY(0).distanceTo(mesh.position);
  play(1);
  expect(offItsFeet()).toBeLessThan(0.08);
  const before = world.hash();
  shoot(chest);
  play(0.25);
  expect(offItsFeet()).toBeGreaterThan(0.15);
  play(2);
  expect(head().y).toBeGreaterThan(1.5);
  shoot(chest);
  shoot(chest);
  play(2);
  expect(head().y).toBeLessThan(0.5);
  expect(game.guardsStanding).toBe(2);

  game.rewind(world.stepCount() - 60);
  expect(world.hash()).toBe(before);
  expect(head().y).toBeGreaterThan(1.5);
  expect(game.guardsStanding).toBe(3);
});

test("a barrel throws crates and digs a crater, the same way after a rewind", async () => {
  const { world, game, play, shoot } = await start();
  const blast = () => {
    shoot(game.level.barrels[0]);
    play(0.5);
    return world.hash();
  };
  const ground = () => world.castRay({ origin: [4, 3, 2.01] }, { moving: false });
  play(0.5);
  const first = blast();
  expect(world.state(game.level.crates[3]).position[0]).toBeGreaterThan(6);
  expect(ground().point[1]).toBeLessThan(-0.15);
  game.rewind(31);
  expect(ground().point[1]).toBeCloseTo(0, 5);
  expect(blast()).toBe(first);
});
