// Arguments that hold a game's own functions, or that stand for several of the C API's.
import type { PendingContact, QueryFilter, Ray } from "./events.js";
import type { Shape } from "./shape.js";
import type { BodyId, Input, QuatLike } from "./values.js";

/** A game's own code, for `advance` to call around each of its steps. It may call anything on the world. */
export interface StepHooks {
  /** The place for forces, `moveTo` and `walk`. */
  before?: () => void;
  /** It sees the events of that one step. */
  after?: () => void;
}

/** What a query may find. `accept` is a test that a body must pass. */
export type FilterInput = Input<QueryFilter> & { readonly accept?: ((body: BodyId) => boolean) | undefined };

/** A ray, and the shape whose origin follows it if there is one. */
export type CastInput = Input<Ray> & { readonly shape?: Input<Shape>; readonly rotation?: QuatLike };

/**
 * A game's own say in which bodies collide, and how. They run within a step, in the same order on every machine. They
 * may call `state`, `describe`, `contains`, `massProperties` and `materialOf`, and any other call throws.
 */
export interface ContactHooks {
  /** They are asked only about pairs with a body in one of these; by default all. */
  layers?: bigint | number;
  /** False lets the two pass through each other. */
  filterPair?: (a: BodyId, b: BodyId) => boolean;
  /** It may change `enabled` and the fields that follow it. */
  changeContact?: (contact: PendingContact) => void;
}
