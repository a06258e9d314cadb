// A query filter's `accept`. The engine never calls it: a query is run first, and the bodies that it found are tested
// afterward. So a test may do anything to the world, or throw.
import type * as T from "../types.js";
import { expected, isList } from "./codec.js";
import { type Argument, explain } from "./engine.js";
import { queryFilter } from "./structs.js";

type Test = (body: T.BodyId) => boolean;

/** What the engine is given of a filter, and the test that is left. */
function split(filter: T.FilterInput | undefined): [T.Input<T.QueryFilter> | undefined, Test | undefined] {
  if (typeof filter !== "object" || filter === null || !("accept" in filter)) return [filter, undefined];
  const { accept, ...rest } = filter;
  if (accept !== undefined && typeof accept !== "function")
    throw explain(expected("a function", accept), "filter.accept");
  return [rest, accept];
}

function argumentOf(filter: T.Input<T.QueryFilter> | undefined): Argument {
  return filter === undefined ? 0 : [queryFilter, filter, "filter"];
}

export function hasTest(filter: T.FilterInput | undefined): boolean {
  return split(filter)[1] !== undefined;
}

/** Runs a query for a list, and keeps what is on an accepted body. */
export function allAccepted<R>(
  filter: T.FilterInput | undefined,
  query: (filter: Argument) => R[],
  bodyOf: (found: R) => T.BodyId,
): R[] {
  const [rest, accept] = split(filter);
  const all = query(argumentOf(rest));
  return accept ? all.filter((found) => accept(bodyOf(found))) : all;
}

/** Runs a query for the nearest hit, and again past each body that is not accepted. */
export function firstAccepted(
  filter: T.FilterInput | undefined,
  query: (filter: Argument) => T.QueryHit | undefined,
): T.QueryHit | undefined {
  const [rest, accept] = split(filter);
  let hit = query(argumentOf(rest));
  let ignoreAll: T.BodyId[] = accept && isList(rest?.ignoreAll) ? Array.from(rest.ignoreAll) : [];
  while (hit && accept && !accept(hit.feature.body)) {
    ignoreAll = [...ignoreAll, hit.feature.body];
    hit = query(argumentOf({ ...rest, ignoreAll }));
  }
  return hit;
}

/** For a filter that has no test. */
export function untested(filter: T.FilterInput | undefined): Argument {
  return argumentOf(split(filter)[0]);
}
