// The WebAssembly modules, which the build spells as text. As part of the script, they need no help from a bundler
// or a server to be found.
declare module "*.wasm" {
  export const spelling: string;
  /** What its custom section "hazumi" holds. */
  export const stamp: string;
}
