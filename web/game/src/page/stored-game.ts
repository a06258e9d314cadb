// Checks a game that comes out of storage, and brings an older one up to date.

import { editions, type Jar, jarOf, type Mode, watermelon } from "../rules/fruits.ts";
import { areMoves, isOutcomeOf, isWhole, limits, type SavedFruit, type SavedGame } from "../rules/record.ts";

export type Entry = Record<string, unknown>;

export function readGame(entry: Entry, mode: Mode): SavedGame | undefined {
  // Version 1 knew one edition of the rules, kept no lost game, and left the largest fruit to be found in the jar.
  const added = entry.version === 1 ? { edition: 1, over: false, largest: 0 } : {};
  const game: unknown = { ...(entry.game as Entry), ...added };
  return isSavedGame(game, mode) ? game : undefined;
}

function isSavedGame(value: unknown, mode: Mode): value is SavedGame {
  const game = value as Entry;
  const edition = editions.find((number) => number === game.edition);
  if (game.mode !== mode || !edition) return false;
  const jar = jarOf(mode, edition);
  return (
    isWhole(game.seed, 0, 0xffff_ffff) &&
    isWhole(game.simulationVersion, 0, 0xffff_ffff) &&
    isWhole(game.largest, 0, watermelon) &&
    typeof game.over === "boolean" &&
    areMoves(game.moves, jar) &&
    isOutcomeOf(game.moves, game) &&
    ["undefined", "string"].includes(typeof game.world) &&
    Array.isArray(game.fruits) &&
    game.fruits.length <= limits.fruits &&
    game.fruits.every((fruit) => isSavedFruit(fruit, jar))
  );
}

function isSavedFruit(value: unknown, jar: Jar): value is SavedFruit {
  const fruit = (value ?? {}) as Entry;
  return (
    isWhole(fruit.kind, 0, watermelon) &&
    isWhole(fruit.swelling, 0, 60) &&
    isWhole(fruit.overLine, 0, 600) &&
    isVector(fruit.position, 3, 100) &&
    Math.hypot(fruit.position[0] ?? 0, fruit.position[2] ?? 0) < jar.halfWidth &&
    (fruit.position[1] ?? 0) > 0 &&
    isVector(fruit.rotation, 4, 2) &&
    Math.abs(Math.hypot(...fruit.rotation) - 1) < 0.01 &&
    isVector(fruit.velocity, 3, 1000) &&
    isVector(fruit.angularVelocity, 3, 1000)
  );
}

function isVector(value: unknown, length: number, bound: number): value is number[] {
  return (
    Array.isArray(value) &&
    value.length === length &&
    value.every((item) => typeof item === "number" && Math.abs(item) <= bound)
  );
}
