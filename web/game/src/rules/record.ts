// What a game is made of, as plain data. Both the links and the stored games hold it.

import type { BodyId, SoftBodyId } from "hazumi";
import type { Edition, Jar, Mode } from "./fruits.ts";

/** Aims are whole hundredths of a cherry, so that a link holds them exactly. */
export const aimSteps = 100;

export type Move =
  | { type: "drop"; tick: number; x: number; z: number }
  /** The game went on from storage, which holds poses but not the solver's caches. A replay must forget them too. */
  | { type: "resume"; tick: number };

export interface GameRecord {
  mode: Mode;
  edition: Edition;
  seed: number;
  /** Of the engine that played it; 0 if more than one did. */
  simulationVersion: number;
  moves: Move[];
}

/** How far a game had come. */
export interface Outcome {
  tick: number;
  score: number;
}

/** What a replay plays. Links of version 1 hold no outcome. */
export interface Recording extends GameRecord {
  outcome?: Outcome;
}

export interface SavedFruit {
  kind: number;
  position: [number, number, number];
  rotation: [number, number, number, number];
  velocity: [number, number, number];
  angularVelocity: [number, number, number];
  /** Ticks until it has swollen to its full size. */
  swelling: number;
  /** Ticks that it has been over the line. */
  overLine: number;
  /** In a game with a `world`: its ids there. A fruit that still swells has no soft body. */
  body?: BodyId;
  softBody?: SoftBodyId | undefined;
}

export interface SavedGame extends GameRecord, Outcome {
  /** The largest kind that has been in the jar. */
  largest: number;
  over: boolean;
  fruits: SavedFruit[];
  /** Of Jelly, whose fruits are more than their poses: the engine's saved state, in base 64. */
  world?: string;
}

export const limits = { moves: 50_000, ticks: 5_000_000, fruits: 2_000 } as const;

export function isWhole(value: unknown, min: number, max: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

/** True for moves in order of time, each aimed into the jar. */
export function areMoves(moves: unknown, jar: Jar): moves is Move[] {
  if (!Array.isArray(moves) || moves.length > limits.moves) return false;
  const reach = jar.halfWidth * aimSteps;
  let lastTick = 0;
  return moves.every((move) => {
    if (!isWhole(move?.tick, lastTick, limits.ticks)) return false;
    lastTick = move.tick;
    if (move.type === "resume") return true;
    return move.type === "drop" && isWhole(move.x, -reach, reach) && isWhole(move.z, -reach, reach);
  });
}

export function isOutcomeOf(moves: Move[], { tick, score }: Partial<Record<keyof Outcome, unknown>>): boolean {
  return isWhole(tick, moves.at(-1)?.tick ?? 0, limits.ticks) && isWhole(score, 0, Number.MAX_SAFE_INTEGER);
}

export function recordingOf({ mode, edition, seed, simulationVersion, moves, tick, score }: SavedGame): Recording {
  return { mode, edition, seed, simulationVersion, moves, outcome: { tick, score } };
}
