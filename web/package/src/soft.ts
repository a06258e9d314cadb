// hazumi/soft: the engine with ropes, cloth and soft solids. They would add a sixth to every game's download.
import { spelling } from "../../../build/wasm/bin/soft.wasm";
import { compile } from "./binding/compile.js";
import { loadInstead } from "./binding/load.js";

/** In place of `loadEngine`, or after it. Each world that is made from then on can hold soft bodies. */
export function loadSoftEngine(): Promise<void> {
  return loadInstead(() => compile(spelling));
}
