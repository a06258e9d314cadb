// The WebAssembly modules, which the build packs and spells in base 64. As part of the script, they need no
// help from a bundler or a server to be found.
declare module "*.wasm" {
  const packed: string;
  export default packed;
}
