// The past of a world, as snapshots to go back to.

import type { Snapshot, World } from "hazumi";

/** Bodies times snapshots. It keeps the timeline to some tens of megabytes. */
const budget = 100_000;

interface Moment<Extra> {
  step: number;
  snapshot: Snapshot;
  extra: Extra;
}

/** `Extra` is what the caller must get back along with the world. */
export class Timeline<Extra> {
  private moments: Moment<Extra>[] = [];
  private readonly spare: Snapshot[] = [];
  private readonly capacity: number;
  /** Steps between snapshots. */
  private readonly interval: number;

  constructor(private readonly world: World) {
    const { bodies } = world.statistics();
    this.capacity = Math.round(Math.min(Math.max(budget / (bodies + 1), 12), 900));
    this.interval = Math.min(Math.ceil((bodies + 1) / 200), 30);
  }

  /** The latest step that can be returned to. */
  get end(): number {
    return Math.max(this.moments.at(-1)?.step ?? 0, this.world.stepCount());
  }

  /** Call it at the start and after each step. Playing on from the past drops the old future. */
  record(extra: Extra): void {
    const step = this.world.stepCount();
    this.forget((moment) => moment.step >= step);
    if (step % this.interval === 0) this.keep(extra);
  }

  /** Goes to the nearest moment that was kept. With `onward` it never stays where it is, if it can help it. */
  seek(step: number, extra: Extra, onward = false): Extra {
    const now = this.world.stepCount();
    if (now > (this.moments.at(-1)?.step ?? -1)) this.keep(extra);
    const beyond = this.moments.filter((moment) => !onward || Math.sign(moment.step - now) === Math.sign(step - now));
    const [nearest] = beyond.sort((a, b) => Math.abs(a.step - step) - Math.abs(b.step - step));
    if (!nearest) return extra;
    this.world.restore(nearest.snapshot);
    return nearest.extra;
  }

  private keep(extra: Extra): void {
    if (this.moments.length >= this.capacity) this.thinOut();
    this.moments.push({ step: this.world.stepCount(), snapshot: this.world.save(this.spare.pop()), extra });
  }

  /** Drops the moment that leaves the smallest hole for its age, so the recent past is dense and all of it is there. */
  private thinOut(): void {
    const now = this.world.stepCount();
    const stepAt = (index: number) => this.moments[index]?.step ?? now;
    const loss = (index: number) => (stepAt(index + 1) - stepAt(index - 1)) / Math.sqrt(now - stepAt(index));
    let cheapest = 1;
    for (let index = 2; index < this.moments.length; index++) if (loss(index) < loss(cheapest)) cheapest = index;
    this.forget((moment) => moment === this.moments[cheapest]);
  }

  private forget(isDropped: (moment: Moment<Extra>) => boolean): void {
    this.spare.push(...this.moments.filter(isDropped).map((moment) => moment.snapshot));
    this.moments = this.moments.filter((moment) => !isDropped(moment));
  }
}
