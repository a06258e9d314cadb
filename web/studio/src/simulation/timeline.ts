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
  /** The latest step that can be returned to. */
  end = 0;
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

  /** Call it at the start and after each step. */
  record(extra: Extra): void {
    const step = this.world.stepCount();
    this.end = Math.max(this.end, step);
    if (step % this.interval !== 0 || this.moments.some((moment) => moment.step === step)) return;
    if (this.moments.length >= this.capacity) this.thinOut();
    const moment = { step, snapshot: this.world.save(this.spare.pop()), extra };
    this.moments.splice(this.indexBefore(step) + 1, 0, moment);
  }

  dropFuture(): void {
    const now = this.world.stepCount();
    if (this.end > now) this.forget((moment) => moment.step > now);
    this.end = now;
  }

  /** The step nearest to this one that takes no time to reach. */
  nearest(step: number): number {
    const steps = [...this.moments.map((moment) => moment.step), this.end];
    return steps.reduce((best, other) => (Math.abs(other - step) < Math.abs(best - step) ? other : best));
  }

  /** Puts the world back to the last moment that was kept, up to this step. */
  restore(step: number): Extra {
    const { snapshot, extra } = this.moments[this.indexBefore(step)] as Moment<Extra>;
    this.world.restore(snapshot);
    return extra;
  }

  private indexBefore(step: number): number {
    return this.moments.findLastIndex((moment) => moment.step <= step);
  }

  /** Drops the moment that leaves the smallest hole for its age, so the recent past is dense and all of it is there. */
  private thinOut(): void {
    const now = this.world.stepCount();
    const stepAt = (index: number) => this.moments[index]?.step ?? this.end;
    const loss = (index: number) => (stepAt(index + 1) - stepAt(index - 1)) / Math.sqrt(Math.abs(now - stepAt(index)));
    let cheapest = 1;
    for (let index = 2; index < this.moments.length; index++) if (loss(index) < loss(cheapest)) cheapest = index;
    this.forget((moment) => moment === this.moments[cheapest]);
  }

  private forget(isDropped: (moment: Moment<Extra>) => boolean): void {
    this.spare.push(...this.moments.filter(isDropped).map((moment) => moment.snapshot));
    this.moments = this.moments.filter((moment) => !isDropped(moment));
  }
}
