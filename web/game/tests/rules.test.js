import { readdirSync, readFileSync } from "node:fs";
import { loadEngine, simulationVersion } from "hazumi";
import { beforeAll, describe, expect, test } from "vitest";
import { chooseAim } from "../autoplay/bot.ts";
import { Clock } from "../src/rules/clock.ts";
import { fruitNames, jarOf, latestEdition, pointsFor, radiusOf, watermelon } from "../src/rules/fruits.ts";
import { Game, gapBetween } from "../src/rules/game.ts";
import { readLink, writeLink } from "../src/rules/link.ts";
import { dealtKind } from "../src/rules/random.ts";
import { recordingOf } from "../src/rules/record.ts";
import { Replay } from "../src/rules/replay.ts";

beforeAll(loadEngine);

/** A game with fruits at rest, each given as [kind, x, y]; by default on the floor. */
function gameWith(fruits, mode = "classic") {
  const still = { rotation: [0, 0, 0, 1], velocity: [0, 0, 0], angularVelocity: [0, 0, 0], swelling: 0, overLine: 0 };
  const placed = fruits.map(([kind, x, y = radiusOf(kind)]) => ({ ...still, kind, position: [x, y, 0] }));
  const record = { mode, edition: latestEdition, seed: 1, simulationVersion, moves: [] };
  return Game.resume({ ...record, tick: 0, score: 0, largest: 0, over: false, fruits: placed });
}

const run = (game, ticks) => Array.from({ length: ticks }, () => game.step()).flat();
const kindsIn = (game) => game.fruits.map((fruit) => fruit.kind).sort();

describe("the fruits", () => {
  test("are eleven, each 1.22 times the last, in a jar of 13 by 15 cherries", () => {
    expect(fruitNames).toHaveLength(11);
    expect(radiusOf(watermelon) / radiusOf(0)).toBeCloseTo(1.22 ** 10, 9);
    const jar = jarOf("classic");
    expect([jar.halfWidth / radiusOf(0), jar.height / (2 * radiusOf(0))]).toEqual([13, 15]);
    expect(fruitNames.map((_, kind) => pointsFor(kind))).toEqual([1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66]);
  });

  test("are dealt from the first five, equally often", () => {
    const counts = [];
    for (let drop = 0; drop < 50_000; drop++) {
      const kind = dealtKind(drop % 100, Math.floor(drop / 100));
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
    expect(counts).toHaveLength(5);
    // Four standard deviations of a binomial count: 4 sqrt(50000 * 0.2 * 0.8).
    for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(358);
  });
});

describe.each(["classic", "3d"])("in the %s jar", (mode) => {
  test("the next fruit is the one that is held after a drop, and a second drop must wait", () => {
    const game = Game.start(mode, 5);
    const { held, next } = game;
    expect(game.world.statistics().awakeBodies).toBe(0);
    expect([game.drop(0), game.drop(0)]).toEqual([true, false]);
    expect([kindsIn(game), game.held]).toEqual([[held], next]);
  });

  test("a fruit aimed past the wall is dropped inside it, and comes to rest on the floor", () => {
    const game = Game.start(mode, 5);
    game.drop(40, 40);
    run(game, 300);
    const [{ position, radius }] = game.fruits;
    expect(Math.hypot(position[0], position[2]) + radius).toBeLessThan(game.jar.halfWidth + 0.04);
    expect(position[1]).toBeCloseTo(radius, 1);
    expect(game.resting).toBe(true);
    if (mode === "classic") expect(position[2]).toBe(0);
  });

  test("the guide shows where the spheres will meet", () => {
    const game = gameWith([[8, 0]], mode);
    const reach = radiusOf(8) + radiusOf(game.held);
    expect(game.landing(1, 0).height).toBeCloseTo(radiusOf(8) + Math.sqrt(reach ** 2 - 1), 1);
    expect(game.landing(9, 0).height).toBeCloseTo(radiusOf(game.held), 1);
  });

  test("a replay through a link ends on the same bits, also across a reload", () => {
    let game = Game.start(mode, 77);
    while (game.drops < 60) {
      game.drop(...chooseAim(game));
      run(game, 27 + (game.drops % 7));
      if (game.drops % 25 === 0) game = Game.resume(game.save());
    }
    const replay = new Replay(readLink(writeLink(recordingOf(game.save()))));
    while (!replay.finished) replay.step();
    expect(game.score).toBeGreaterThan(0);
    expect([replay.game.score, replay.game.world.hash()]).toEqual([game.score, game.world.hash()]);
  });
});

describe("merging", () => {
  test("makes the next fruit at the midpoint, which swells in 0.1 s", () => {
    const game = gameWith([
      [3, 1],
      [3, 1 + 2 * radiusOf(3)],
    ]);
    expect(game.step()).toMatchObject([{ kind: 3, points: 10 }]);
    const [fruit] = game.fruits;
    expect([kindsIn(game), game.score]).toEqual([[4], 10]);
    expect(fruit.position[0]).toBeCloseTo(1 + radiusOf(3), 2);
    expect(fruit.radius).toBeLessThan(radiusOf(3));
    run(game, 6);
    expect(fruit.radius).toBe(radiusOf(4));
  });

  test("leaves alone fruits that differ or are apart", () => {
    const game = gameWith([
      [0, -3],
      [0, -1.9],
      [1, 2],
      [2, 2 + radiusOf(1) + radiusOf(2) - 0.01],
    ]);
    expect(run(game, 60)).toEqual([]);
  });

  test("takes each fruit once, of three in a row", () => {
    const game = gameWith([
      [0, -1],
      [0, 0],
      [0, 1],
    ]);
    expect(game.step()).toHaveLength(1);
    expect(kindsIn(game)).toEqual([0, 1]);
  });

  test("goes on in a chain when the new fruit swells against its like", () => {
    const game = gameWith([
      [0, -0.5],
      [0, 0.5],
      [1, 0, 1.5],
    ]);
    expect(run(game, 30).map((merge) => merge.kind)).toEqual([0, 1]);
    expect([kindsIn(game), game.score]).toEqual([[2], 4]);
  });

  test("reaches a fruit that sleeps", () => {
    const game = gameWith([[Game.start("classic", 1).held, 0]]);
    run(game, 120);
    expect(game.world.state(game.fruits[0].body).asleep).toBe(true);
    game.drop(0);
    expect(run(game, 60)).toHaveLength(1);
  });

  test("shoves a cherry aside without launching it", () => {
    const [large, cherry] = [radiusOf(8), radiusOf(0)];
    const inTheCleft = large + Math.sqrt((large + cherry) ** 2 - large ** 2);
    const game = gameWith([
      [8, -large],
      [8, large],
      [0, 0.01, inTheCleft],
    ]);
    let highest = 0;
    for (let tick = 0; tick < 120; tick++) {
      game.step();
      highest = Math.max(highest, game.fruits.find((fruit) => fruit.kind === 0).position[1]);
    }
    // On top of the new melon, and no more than its own width above that.
    expect(highest).toBeLessThan(2 * radiusOf(9) + 3 * cherry);
    expect(gapBetween(...game.fruits)).toBeGreaterThan(-0.03 * cherry);
  });

  test("does not jam a row of fruits between the walls", () => {
    // An orange, a pineapple, a peach and an apple in a line are 13.84 wide, in a jar of 13.
    const game = gameWith([
      [4, -5.42, 3.6],
      [8, -1.97, 3.35],
      [7, 2.41, 3.47],
      [5, 5.2, 3.62],
    ]);
    run(game, 600);
    const gaps = game.fruits.flatMap((a) => game.fruits.filter((b) => a !== b).map((b) => gapBetween(a, b) / b.radius));
    expect(game.resting).toBe(true);
    expect(Math.min(...gaps)).toBeGreaterThan(-0.03);
  });

  test("of two watermelons leaves nothing, and scores 66", () => {
    const game = gameWith([
      [10, 0],
      [10, 0, 3 * radiusOf(10)],
    ]);
    game.step();
    expect([game.fruits, game.score]).toEqual([[], 66]);
    expect(Game.resume(game.save()).largest).toBe(watermelon);
  });
});

describe("the line", () => {
  test("warns, and ends the game after about 2 s", () => {
    const [melon, pineapple] = [radiusOf(9), radiusOf(8)];
    const base = 2 * radiusOf(10);
    const game = gameWith([
      [10, 0],
      [9, 0, base + melon],
      [8, 0, base + 2 * melon + pineapple],
    ]);
    run(game, 60);
    expect([game.inDanger, game.over]).toEqual([true, false]);
    run(game, 75);
    expect([game.over, game.drop(0)]).toEqual([true, false]);
  });

  test("takes no notice of a fruit that falls through it", () => {
    const game = Game.start("classic", 3);
    for (let tick = 0; tick < 600; tick++) {
      game.drop((tick % 11) - 5);
      game.step();
      expect(game.inDanger).toBe(false);
    }
  });
});

test.each([24, 60, 75, 144, 240])("ten seconds at %d Hz are 600 ticks", (rate) => {
  const clock = new Clock();
  const ticks = Array.from({ length: 10 * rate }, () => clock.advance(1 / rate)).reduce((sum, due) => sum + due);
  expect(ticks + clock.fraction).toBeCloseTo(600, 6);
});

test("the rules use no page, no renderer, and no function that browsers round differently", () => {
  const folder = new URL("../src/rules/", import.meta.url);
  const forbidden =
    /Math\.(?!(sqrt|min|max|floor|round|imul|PI)\b)\w+|\s\*\*\s|from "(three|\.\.)|\b(document|window|Date)\./;
  for (const file of readdirSync(folder)) {
    expect(readFileSync(new URL(file, folder), "utf8").replace(/\/\/.*/g, ""), file).not.toMatch(forbidden);
  }
});
