// A simple player, and a watch on the game that it plays.

import { ticksPerSecond } from "../src/rules/clock.ts";
import type { Jar, Mode } from "../src/rules/fruits.ts";
import { type Fruit, Game, gapBetween } from "../src/rules/game.ts";
import { sidesOf } from "../src/rules/jar.ts";
import { randomAt } from "../src/rules/random.ts";

/** After this many drops the bot waits for the jar to lie still, and measures it. */
const dropsBetweenRests = 20;
const patienceTicks = 20 * ticksPerSecond;
const maxDrops = 10_000;

export interface Report {
  score: number;
  drops: number;
  /** Fruits whose centre was ever outside the jar. */
  escaped: number;
  /** The deepest overlap at rest, of two fruits or a fruit and the jar, as a share of the smaller radius. */
  maxOverlap: number;
  ended: boolean;
  /** Equal pairs that were touching at rest. */
  unmerged: number;
  /** The times that the bot waited and the jar came to rest, and the times that it gave up waiting. */
  rests: number;
  restless: number;
}

/** Aims at the highest fruit like the held one if nothing lies on it, and otherwise anywhere. */
export function chooseAim(game: Game): [x: number, z: number] {
  const [match] = game.fruits.filter((fruit) => fruit.kind === game.held).sort((a, b) => b.position[1] - a.position[1]);
  if (match && game.landing(match.position[0], match.position[2]).on === match) {
    return [match.position[0], match.position[2]];
  }
  return aimAnywhere(game);
}

export function aimAnywhere({ record, drops, jar }: Game): [x: number, z: number] {
  const along = (axis: number) => (2 * randomAt(record.seed + 1, 2 * drops + axis) - 1) * jar.halfWidth;
  return [along(0), along(1)];
}

export function autoplay(mode: Mode, seed: number, aim = chooseAim): Report {
  const game = Game.start(mode, seed);
  const escaped = new Set<Fruit>();
  const found = { maxOverlap: 0, unmerged: 0, rests: 0, restless: 0 };
  const stepUntil = (done: () => boolean) => {
    while (!game.over && !done()) {
      game.step();
      for (const fruit of game.fruits) if (clearance(game.jar, fruit) < 0) escaped.add(fruit);
    }
  };

  while (!game.over && game.drops < maxDrops) {
    game.drop(...aim(game));
    stepUntil(() => game.canDrop);
    if (game.drops % dropsBetweenRests !== 0) continue;
    stepUntil(() => game.resting || game.ticksSinceDrop > patienceTicks);
    if (game.over) break;
    found[game.resting ? "rests" : "restless"]++;
    found.maxOverlap = Math.max(found.maxOverlap, deepestOverlap(game.jar, game.fruits));
    found.unmerged += pairsOf(game.fruits).filter(([a, b]) => a.kind === b.kind && gapBetween(a, b) <= 0).length;
  }
  game.dispose();
  return { score: game.score, drops: game.drops, escaped: escaped.size, ended: game.over, ...found };
}

/** From a fruit's centre to the nearest of the floor and the wall. */
function clearance(jar: Jar, { position }: Fruit): number {
  return Math.min(position[1], jar.halfWidth - Math.sqrt(position[0] * position[0] + position[2] * position[2]));
}

/** Measured from positions alone, so that it does not take the engine's word for it. */
function deepestOverlap(jar: Jar, fruits: Fruit[]): number {
  const betweenFruits = pairsOf(fruits).map(([a, b]) => -gapBetween(a, b) / Math.min(a.radius, b.radius));
  const withJar = fruits.map(({ position: [x, y, z], radius }) => {
    const sector = (2 * Math.PI) / sidesOf[jar.mode];
    const bearing = Math.atan2(z, x);
    const toWall = jar.halfWidth - Math.hypot(x, z) * Math.cos(bearing - Math.round(bearing / sector) * sector);
    return 1 - Math.min(y, toWall) / radius;
  });
  return [...betweenFruits, ...withJar].reduce((deepest, overlap) => Math.max(deepest, overlap), 0);
}

function pairsOf(fruits: Fruit[]): [Fruit, Fruit][] {
  return fruits.flatMap((a, index) => fruits.slice(index + 1).map((b): [Fruit, Fruit] => [a, b]));
}
