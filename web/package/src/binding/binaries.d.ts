// The WebAssembly modules, which the build spells in hexadecimal. As part of the script, they need no help from a
// bundler or a server to be found.
declare module "*.wasm" {
  export const hex: string;
  /** What its custom section "hazumi" holds. */
  export const stamp: string;
}
