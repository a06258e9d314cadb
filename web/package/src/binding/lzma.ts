// Unpacks Igor Pavlov's LZMA, which makes our WebAssembly a quarter smaller than gzip does. Browsers have no decoder
// for it, and the packaged ones would take back much of the gain. It reads only what our own build wrote.

const headerBytes = 13; // the settings, the dictionary's size and the unpacked size
const literalContextBits = 4; // the build's `lc`, with lp = pb = 0

/** A table of the odds that a bit is 0, out of 2048. They start even, and learn from each bit. */
const odds = (count: number) => new Uint16Array(count).fill(1024);

class RangeDecoder {
  readonly #input: Uint8Array;
  #at = headerBytes + 1;
  // Both are unsigned, but kept in an Int32Array: a field would box their upper half as doubles.
  readonly #rangeAndCode = new Int32Array([-1, 0]);

  constructor(input: Uint8Array) {
    this.#input = input;
    this.#rangeAndCode[1] = new DataView(input.buffer, input.byteOffset).getInt32(this.#at);
    this.#at += 4;
  }

  /** Splits the range at `bound`, and tells which side the code is on. */
  #split(bound: number, upper: number): number {
    const state = this.#rangeAndCode;
    const code = (state[1] as number) >>> 0;
    const bit = code < bound ? 0 : 1;
    const range = bit ? upper : bound;
    const rest = bit ? code - bound : code;
    const isNarrow = range < 2 ** 24;
    state[0] = isNarrow ? range << 8 : range;
    state[1] = isNarrow ? (rest << 8) | (this.#input[this.#at++] as number) : rest;
    return bit;
  }

  bit(table: Uint16Array, index: number): number {
    const range = (this.#rangeAndCode[0] as number) >>> 0;
    const chance = table[index] as number;
    const bound = (range >>> 11) * chance;
    const bit = this.#split(bound, range - bound);
    table[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  evenBits(count: number): number {
    let value = 0;
    for (let done = 0; done < count; ++done) {
      const half = (this.#rangeAndCode[0] as number) >>> 1;
      value = 2 * value + this.#split(half, half);
    }
    return value;
  }

  /** A number whose bits each have odds for every value of the bits before them. */
  tree(table: Uint16Array, start: number, bits: number, lowestFirst = false): number {
    let node = 1;
    let reversed = 0;
    for (let done = 0; done < bits; ++done) {
      const bit = this.bit(table, start + node);
      node = 2 * node + bit;
      reversed |= bit << done;
    }
    return lowestFirst ? reversed : node - (1 << bits);
  }

  /** After a match, a byte is told against the one that would have gone on with it, until they differ. */
  literal(table: Uint16Array, start: number, guess: number | undefined): number {
    let node = 1;
    for (let place = 7; guess !== undefined && place >= 0; --place) {
      const guessed = (guess >> place) & 1;
      node = 2 * node + this.bit(table, start + 256 * (1 + guessed) + node);
      if ((node & 1) !== guessed) break;
    }
    while (node < 256) node = 2 * node + this.bit(table, start + node);
    return node - 256;
  }

  /** Of a match, less the shortest, 2. */
  length(table: Uint16Array): number {
    if (!this.bit(table, 0)) return this.tree(table, 2, 3);
    return this.bit(table, 1) ? 16 + this.tree(table, 18, 8) : 8 + this.tree(table, 10, 3);
  }

  /** Of a match, less 1: a slot gives its size and top two bits, and the rest follow. */
  distance(table: Uint16Array, length: number): number {
    const slot = this.tree(table, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + this.tree(table, 256 + base - slot, bits, true);
    return base + 16 * this.evenBits(bits - 4) + this.tree(table, 384, 4, true);
  }
}

export function unpack(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(new DataView(input.buffer, input.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(input);
  const [isMatch, isRepeat, isLong, repeatChoice] = [odds(12), odds(12), odds(12), odds(3 * 12)];
  const [lengths, repeatLengths, distances] = [odds(274), odds(274), odds(400)];
  const literals = odds(768 << literalContextBits);
  const recent = [1, 1, 1, 1]; // the last four distances
  let state = 0; // sums up the last few kinds of packet; under 7, the last was a literal

  for (let at = 0; at < output.length; ) {
    if (!decoder.bit(isMatch, state)) {
      const context = at > 0 ? (output[at - 1] as number) >> (8 - literalContextBits) : 0;
      output[at] = decoder.literal(literals, 768 * context, state < 7 ? undefined : output[at - (recent[0] as number)]);
      ++at;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }

    let length: number;
    if (decoder.bit(isRepeat, state)) {
      let choice = 0;
      while (choice < 3 && decoder.bit(repeatChoice, 12 * choice + state)) ++choice;
      if (choice > 0) recent.unshift(...recent.splice(choice, 1));
      length = choice > 0 || decoder.bit(isLong, state) ? 2 + decoder.length(repeatLengths) : 1;
      state = state >= 7 ? 11 : length === 1 ? 9 : 8;
    } else {
      length = 2 + decoder.length(lengths);
      recent.pop();
      recent.unshift(1 + decoder.distance(distances, length - 2));
      state = state < 7 ? 7 : 10;
    }
    const distance = recent[0] as number;
    for (const end = at + length; at < end; ++at) output[at] = output[at - distance] as number;
  }
  return output;
}
