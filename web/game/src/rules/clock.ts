// Turns frames of any length into ticks of one length, so that the game has one speed on every screen.

export const ticksPerSecond = 60;

/** Time beyond this in one frame is dropped, so that a slow machine never falls further and further behind. */
const maxFrameSeconds = 0.25;

export class Clock {
  /** How far the present lies from the last tick toward the next, from 0 to 1. */
  fraction = 0;

  /** Returns the number of ticks that fall due. */
  advance(seconds: number): number {
    const total = this.fraction + Math.min(seconds, maxFrameSeconds) * ticksPerSecond;
    const ticks = Math.floor(total);
    this.fraction = total - ticks;
    return ticks;
  }
}
