import { execFileSync } from "node:child_process";

/** Compresses bytes for src/binding/lzma.ts. */
export function pack(bytes) {
  const options = ["--format=lzma", "--lzma1=preset=9e,dict=4MiB,lc=4,lp=0,pb=0,nice=273"];
  const packed = execFileSync("xz", options, { input: bytes, maxBuffer: Infinity });
  packed.writeBigUInt64LE(BigInt(bytes.length), 5); // xz leaves the header's size unknown
  return packed;
}
