// A game as the fragment of an address. Version 1 is
//
//   replay=1.MODE.SIMULATION_VERSION.SEED.MOVES.CHECK
//
// MOVES are joined by "_". A drop is "TICKS~X" or "TICKS~X~Z", and a resume is "TICKS", counted from the move before.
// CHECK is the FNV-1a hash of all between "=" and its own dot. SEED, MOVES and CHECK are in base 36.

import { modes } from "./fruits.ts";
import { areMoves, type GameRecord, isWhole, type Move } from "./record.ts";

const prefix = "replay=";
const version = 1;

export type LinkProblem = "damaged" | "newer";

export function isReplayLink(fragment: string): boolean {
  return fragment.startsWith(prefix);
}

export function writeLink(record: GameRecord): string {
  const moves = record.moves.map((move, index) => {
    const numbers = [move.tick - (record.moves[index - 1]?.tick ?? 0)];
    if (move.type === "drop") numbers.push(move.x);
    if (move.type === "drop" && move.z !== 0) numbers.push(move.z);
    return numbers.map((number) => number.toString(36)).join("~");
  });
  const body = [version, record.mode, record.simulationVersion, record.seed.toString(36), moves.join("_")].join(".");
  return `${prefix}${body}.${checksum(body)}`;
}

export function readLink(fragment: string): GameRecord | LinkProblem {
  // Some mail programs escape the tilde.
  const fields = fragment.slice(prefix.length).replace(/%7e/gi, "~").split(".");
  if (Number(fields[0]) > version) return "newer";
  const check = fields.pop();
  if (fields.length !== 5 || Number(fields[0]) !== version || check !== checksum(fields.join("."))) return "damaged";

  const mode = modes.find((name) => name === fields[1]);
  const simulationVersion = Number(fields[2]);
  const seed = Number.parseInt(fields[3] ?? "", 36);
  const moves = readMoves(fields[4] ?? "");
  if (
    !mode ||
    !isWhole(simulationVersion, 0, 0xffff_ffff) ||
    !isWhole(seed, 0, 0xffff_ffff) ||
    !areMoves(moves, mode)
  ) {
    return "damaged";
  }
  return { mode, seed, simulationVersion, moves };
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
