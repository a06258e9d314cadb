// What survives a reload. Each entry is JSON with a `version`, under a key of its own, so that one damaged entry
// costs no other. Storage that is blocked, full or damaged never stops play.

import { jar, type Mode, modes, watermelon } from "../rules/fruits.ts";
import { areMoves, isWhole, limits, type SavedFruit, type SavedGame } from "../rules/record.ts";
import { type Language, languages } from "./words.ts";

const version = 1;

export interface Preferences {
  mode: Mode;
  muted: boolean;
  /** By default the browser's. */
  language?: Language | undefined;
}

type Shelf = Pick<Storage, "getItem" | "setItem">;
type Entry = Record<string, unknown>;

export class Store {
  /** What was written during this visit, for when the browser will not keep it. */
  private readonly unsaved = new Map<string, Entry>();
  private readonly shelf: () => Shelf;

  /** `shelf` is a function because merely naming `localStorage` throws where it is blocked. */
  constructor(shelf: () => Shelf) {
    this.shelf = shelf;
  }

  preferences(): Preferences {
    const entry = this.read("preferences");
    return {
      mode: modes.find((mode) => mode === entry.mode) ?? "classic",
      muted: entry.muted === true,
      language: languages.find((language) => language === entry.language),
    };
  }

  savePreferences(changes: Partial<Preferences>): void {
    this.write("preferences", { ...this.preferences(), ...changes });
  }

  best(mode: Mode): number {
    const { score } = this.read(`best.${mode}`);
    return isWhole(score, 0, Number.MAX_SAFE_INTEGER) ? score : 0;
  }

  /** Keeps the score if it is the best so far. */
  offerScore(mode: Mode, score: number): void {
    if (score > this.best(mode)) this.write(`best.${mode}`, { score });
  }

  game(mode: Mode): SavedGame | undefined {
    const { game } = this.read(`game.${mode}`);
    return isSavedGame(game, mode) ? game : undefined;
  }

  saveGame(game: SavedGame): void {
    this.write(`game.${game.mode}`, { game });
  }

  forgetGame(mode: Mode): void {
    this.write(`game.${mode}`, {});
  }

  private read(name: string): Entry {
    try {
      const entry = this.unsaved.get(name) ?? JSON.parse(this.shelf().getItem(keyOf(name)) ?? "{}");
      return entry.version === version ? entry : {};
    } catch {
      return {};
    }
  }

  private write(name: string, fields: Entry): void {
    const entry = { version, ...fields };
    try {
      this.shelf().setItem(keyOf(name), JSON.stringify(entry));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, entry);
    }
  }
}

function keyOf(name: string): string {
  return `hazumi.fruit-drop.${name}`;
}

function isSavedGame(value: unknown, mode: Mode): value is SavedGame {
  const game = (value ?? {}) as Entry;
  return (
    game.mode === mode &&
    isWhole(game.seed, 0, 0xffff_ffff) &&
    isWhole(game.simulationVersion, 0, 0xffff_ffff) &&
    isWhole(game.score, 0, Number.MAX_SAFE_INTEGER) &&
    areMoves(game.moves, mode) &&
    isWhole(game.tick, game.moves.at(-1)?.tick ?? 0, limits.ticks) &&
    Array.isArray(game.fruits) &&
    game.fruits.length <= limits.fruits &&
    game.fruits.every((fruit) => isSavedFruit(fruit, mode))
  );
}

function isSavedFruit(value: unknown, mode: Mode): value is SavedFruit {
  const fruit = (value ?? {}) as Entry;
  return (
    isWhole(fruit.kind, 0, watermelon) &&
    isWhole(fruit.swelling, 0, 60) &&
    isWhole(fruit.overLine, 0, 600) &&
    isVector(fruit.position, 3, 100) &&
    Math.hypot(fruit.position[0] ?? 0, fruit.position[2] ?? 0) < jar.halfWidth[mode] &&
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
