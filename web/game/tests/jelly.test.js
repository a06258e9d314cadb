import { loadSoftEngine } from "hazumi/soft";
import { beforeAll, expect, test } from "vitest";
import { chooseAim } from "../autoplay/bot.ts";
import { Game, reachOf } from "../src/rules/game.ts";
import { readLink, writeLink } from "../src/rules/link.ts";
import { recordingOf } from "../src/rules/record.ts";
import { Replay } from "../src/rules/replay.ts";

beforeAll(loadSoftEngine);

test("a fruit is squashed as it lands, and comes to rest on the floor of the flat jar", () => {
  const game = Game.start("jelly", 5);
  game.drop(2);
  const [fruit] = game.fruits;
  const height = () => (reachOf(fruit, 0, 1) + reachOf(fruit, 0, -1)) / (2 * fruit.radius);
  let flattest = 1;
  while (!game.resting && game.tick < 900) {
    game.step();
    flattest = Math.min(flattest, height());
  }
  expect(flattest).toBeLessThan(0.9);
  expect(height()).toBeGreaterThan(0.9);
  expect([game.resting, fruit.position[2]]).toEqual([true, 0]);
  expect(Math.abs(fruit.position[1] / fruit.radius - 1)).toBeLessThan(0.15);
});

test("a replay through a link ends on the same bits, also across a reload", () => {
  let game = Game.start("jelly", 77);
  while (game.drops < 12) {
    game.drop(...chooseAim(game));
    for (let tick = 0; tick < 30; tick++) game.step();
    if (game.drops === 8) game = Game.resume(JSON.parse(JSON.stringify(game.save())));
  }
  const replay = new Replay(readLink(writeLink(recordingOf(game.save()))));
  while (!replay.finished) replay.step();
  expect(game.score).toBeGreaterThan(0);
  expect([replay.game.score, replay.game.world.hash()]).toEqual([game.score, game.world.hash()]);
});

test("a stored game whose world is damaged is refused", () => {
  const game = Game.start("jelly", 1);
  game.drop(0);
  const saved = game.save();
  expect(() => Game.resume({ ...saved, world: saved.world.slice(0, 400) })).toThrow();
});
