// Chance, in integer arithmetic, which is the same in every browser.

import { droppedKinds } from "./fruits.ts";

/** The number in [0, 1) at `index` of the sequence `seed`: a Weyl sequence through MurmurHash3's finaliser. */
export function randomAt(seed: number, index: number): number {
  return mix(mix(seed) + Math.imul(index + 1, 0x9e3779b9)) / 0x1_0000_0000;
}

/** The kind of a game's drop number `index`. */
export function dealtKind(seed: number, index: number): number {
  return Math.floor(randomAt(seed, index) * droppedKinds);
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
