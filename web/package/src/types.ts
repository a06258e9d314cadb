// Every public type.
export type * from "./types/body.js";
export type * from "./types/calls.js";
export type * from "./types/debug.js";
export type * from "./types/events.js";
export type * from "./types/fluid.js";
export type * from "./types/fracture.js";
export type * from "./types/joint.js";
export type * from "./types/ragdoll.js";
export type * from "./types/scene.js";
export type * from "./types/shape.js";
export type * from "./types/soft.js";
export type * from "./types/values.js";
export type * from "./types/vehicle.js";
export type * from "./types/world.js";
