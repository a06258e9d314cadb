import type { Diagnostic } from "./types/scene.js";

/**
 * - invalidValue: a number or a combination that makes no sense, such as a negative mass
 * - staleHandle: an id whose object was removed, or a world that was disposed
 * - limitExceeded: more, or larger, than the engine takes
 * - badFile: a scene or a saved state that cannot be read
 */
export type ErrorCode = "invalidValue" | "staleHandle" | "limitExceeded" | "badFile";

/** What every call throws when it refuses. The world is as it was, and goes on. */
export class HazumiError extends Error {
  override readonly name = "HazumiError";
  readonly code: ErrorCode;
  /** The place in a scene's text, if the error is about one. */
  readonly diagnostic: Diagnostic | undefined;

  constructor(code: ErrorCode, message: string, diagnostic?: Diagnostic) {
    super(message);
    this.code = code;
    this.diagnostic = diagnostic;
  }
}
