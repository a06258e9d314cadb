export { loadEngine, loadEngineFrom } from "./binding/load.js";
export { type ErrorCode, HazumiError } from "./error.js";
export * from "./tools.js";
export type * from "./types.js";
export { createWorld, World } from "./world.js";

export const version = "0.1.0";

/** Equal input gives equal bits on every machine that runs the same simulation version. */
export const simulationVersion = 3;
