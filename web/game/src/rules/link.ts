// A game as the fragment of an address. The versions are
//
//   replay=1.MODE.SIMULATION_VERSION.SEED.MOVES.CHECK
//   replay=2.MODE.SIMULATION_VERSION.SEED.MOVES.EDITION.LAST_TICK.SCORE.CHECK
//
// MOVES are joined by "_". A drop is "TICKS~X" or "TICKS~X~Z", and a resume is "TICKS", counted from the move before.
// CHECK is the FNV-1a hash of all between "=" and its own dot. SEED, MOVES, LAST_TICK and CHECK are in base 36.
// Version 1 stands for the first edition of the rules.

import { editions, jarOf, latestEdition, modes } from "./fruits.ts";
import { areMoves, isOutcomeOf, isWhole, type Move, type Recording } from "./record.ts";

const prefix = "replay=";
const latestVersion = 2;
/** Before the check, by version. */
const fieldCounts: Record<string, number> = { 1: 5, 2: 8 };

export type LinkProblem = "damaged" | "newer";

export function isReplayLink(fragment: string): boolean {
  return fragment.startsWith(prefix);
}

/** A recording without an outcome came from a link of version 1, and is written as one. */
export function writeLink({ mode, edition, simulationVersion, seed, moves, outcome }: Recording): string {
  const game = [mode, simulationVersion, seed.toString(36), writeMoves(moves)];
  const fields = outcome ? [latestVersion, ...game, edition, outcome.tick.toString(36), outcome.score] : [1, ...game];
  const body = fields.join(".");
  return `${prefix}${body}.${checksum(body)}`;
}

export function readLink(fragment: string): Recording | LinkProblem {
  const fields = withoutSurroundings(fragment.slice(prefix.length)).split(".");
  if (Number(fields[0]) > latestVersion) return "newer";
  const check = fields.pop();
  const [version = "", modeName, engine, seedDigits = "", moveList = "", editionName = "1", lastTick, score] = fields;
  if (fields.length !== fieldCounts[version] || check !== checksum(fields.join("."))) return "damaged";
  if (Number(editionName) > latestEdition) return "newer";

  const mode = modes.find((name) => name === modeName);
  const edition = editions.find((number) => number === Number(editionName));
  const simulationVersion = Number(engine);
  const seed = Number.parseInt(seedDigits, 36);
  const moves = readMoves(moveList);
  if (!mode || !edition || !areMoves(moves, jarOf(mode, edition))) return "damaged";
  if (!isWhole(simulationVersion, 0, 0xffff_ffff) || !isWhole(seed, 0, 0xffff_ffff)) return "damaged";

  const record = { mode, edition, seed, simulationVersion, moves };
  if (lastTick === undefined) return record;
  const outcome = { tick: Number.parseInt(lastTick, 36), score: Number(score) };
  return isOutcomeOf(moves, outcome) ? { ...record, outcome } : "damaged";
}

/** Mail and chat programs escape the tilde, and take the sentence's full stop or bracket for part of the link. */
function withoutSurroundings(text: string): string {
  return /^[\w.~-]*[0-9a-z]/.exec(text.replace(/%7e/gi, "~"))?.[0] ?? "";
}

function writeMoves(moves: Move[]): string {
  const written = moves.map((move, index) => {
    const numbers = [move.tick - (moves[index - 1]?.tick ?? 0)];
    if (move.type === "drop") numbers.push(move.x);
    if (move.type === "drop" && move.z !== 0) numbers.push(move.z);
    return numbers.map((number) => number.toString(36)).join("~");
  });
  return written.join("_");
}

function readMoves(text: string): Move[] {
  let tick = 0;
  return (text === "" ? [] : text.split("_")).map((move) => {
    const [wait = 0, x, z = 0] = move.split("~").map((digits) => Number.parseInt(digits, 36));
    tick += wait;
    return x === undefined ? { type: "resume", tick } : { type: "drop", tick, x, z };
  });
}

function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
