// What survives a reload. Each entry is JSON with a `version`, under a key of its own, so that one damaged entry
// costs no other. Storage that is blocked, full or damaged never stops play.

import { type Mode, modes } from "../rules/fruits.ts";
import { type GameRecord, isWhole, type SavedGame } from "../rules/record.ts";
import { type Entry, readGame } from "./stored-game.ts";
import { type Language, languages } from "./words.ts";

/** The other entries are still of version 1. */
const gameVersion = 2;

export interface Preferences {
  mode: Mode;
  muted: boolean;
  /** By default the browser's. */
  language?: Language | undefined;
}

type Shelf = Pick<Storage, "getItem" | "setItem">;

export class Store {
  /** What was written during this visit, for when the browser will not keep it. */
  private readonly unsaved = new Map<string, Entry>();
  /** Each entry's text as this tab last saw it. */
  private readonly known = new Map<string, string | null>();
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
    return scoreIn(this.read(`best.${mode}`).score);
  }

  /** The score that a game has to beat. A game is known by its seed. */
  bestOfOthers({ mode, seed }: Pick<GameRecord, "mode" | "seed">): number {
    const entry = this.read(`best.${mode}`);
    return scoreIn(entry.seed === seed ? entry.beaten : entry.score);
  }

  /** Keeps the score if it is the best so far. */
  offerScore(game: Pick<GameRecord, "mode" | "seed">, score: number): void {
    if (score <= this.best(game.mode)) return;
    this.write(`best.${game.mode}`, { score, seed: game.seed, beaten: this.bestOfOthers(game) });
  }

  /** The game in progress, or the lost one whose result is still shown. */
  game(mode: Mode): SavedGame | undefined {
    const name = `game.${mode}`;
    if (this.playedElsewhere(mode)) this.unsaved.delete(name);
    this.known.set(name, this.text(name));
    return readGame(this.read(name), mode);
  }

  /** True if another tab has stored a game of this mode since this one last read or wrote it. */
  playedElsewhere(mode: Mode): boolean {
    const name = `game.${mode}`;
    return this.known.has(name) && this.known.get(name) !== this.text(name);
  }

  /** Returns false if the browser would not keep the game. */
  saveGame(game: SavedGame): boolean {
    return this.write(`game.${game.mode}`, { game }, gameVersion);
  }

  /** The game before the present one, which can still be watched. */
  lastGame(mode: Mode): SavedGame | undefined {
    return readGame(this.read(`last.${mode}`), mode);
  }

  /** Makes way for a new game. */
  retire(game: SavedGame): void {
    this.write(`last.${game.mode}`, { game }, gameVersion);
    this.write(`game.${game.mode}`, {}, gameVersion);
  }

  private text(name: string): string | null {
    try {
      return this.shelf().getItem(keyOf(name));
    } catch {
      return null;
    }
  }

  private read(name: string): Entry {
    try {
      const entry = this.unsaved.get(name) ?? JSON.parse(this.text(name) ?? "{}");
      return isWhole(entry.version, 1, gameVersion) ? entry : {};
    } catch {
      return {};
    }
  }

  private write(name: string, fields: Entry, version = 1): boolean {
    const entry = { version, ...fields };
    const text = JSON.stringify(entry);
    try {
      this.shelf().setItem(keyOf(name), text);
    } catch {
      this.unsaved.set(name, entry);
      return false;
    }
    this.unsaved.delete(name);
    this.known.set(name, text);
    return true;
  }
}

function keyOf(name: string): string {
  return `hazumi.fruit-drop.${name}`;
}

function scoreIn(value: unknown): number {
  return isWhole(value, 0, Number.MAX_SAFE_INTEGER) ? value : 0;
}
