// Plays a recorded game again, move for move.

import { ticksPerSecond } from "./clock.ts";
import { Game, type Merge } from "./game.ts";
import { aimSteps, type Move, type Recording } from "./record.ts";

/** Without an outcome, a game that was not lost ends once it lies still, or this long after its last move. */
const lingerTicks = 20 * ticksPerSecond;

export class Replay {
  /** A resume in the record replaces it. */
  game: Game;
  readonly record: Recording;
  private played = 0;

  constructor(record: Recording) {
    this.record = record;
    this.game = Game.start(record.mode, record.seed, record.edition);
  }

  get finished(): boolean {
    if (this.game.over) return true;
    if (this.played < this.record.moves.length) return false;
    if (this.record.outcome) return this.game.tick >= this.record.outcome.tick;
    return this.game.resting || this.game.tick > (this.record.moves.at(-1)?.tick ?? 0) + lingerTicks;
  }

  /** Where the next fruit will be dropped. */
  get aim(): [x: number, z: number] | undefined {
    const move = this.record.moves[this.played];
    return move?.type === "drop" ? [move.x / aimSteps, move.z / aimSteps] : undefined;
  }

  step(): Merge[] {
    while (this.record.moves[this.played]?.tick === this.game.tick) this.play(this.record.moves[this.played++] as Move);
    // The recording may end on its last move's very tick.
    return this.game.tick === this.record.outcome?.tick ? [] : this.game.step();
  }

  private play(move: Move): void {
    if (move.type === "drop") {
      this.game.drop(move.x / aimSteps, move.z / aimSteps);
    } else {
      const saved = this.game.save();
      this.game.dispose();
      this.game = Game.resume(saved);
    }
  }
}
