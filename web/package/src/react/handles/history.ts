// Rewinding. The world goes back bit for bit, but React's tree does not, and the tree says what exists.
import { HazumiError, type Snapshot } from "../../index.js";
import type { Held, Member, Simulation } from "../core/simulation.js";
import type { Events, Ongoing } from "./events.js";

declare const kind: unique symbol;

/** A moment of one <Physics>. Its memory is freed once nothing refers to it. */
export type Checkpoint = { readonly [kind]: "checkpoint" };

interface Moment extends Pick<Simulation, "loads" | "targets" | "moves"> {
  snapshot: Snapshot;
  held: Map<Member, Held | undefined>;
  ongoing: Ongoing;
}

export class History {
  /** s that `rewind` can go back. */
  length = 0;
  /** Counts the jumps in time, after each of which an id may name something else. */
  jumps = 0;
  readonly #simulation: Simulation;
  readonly #events: Events;
  /** Before each of the last steps, the oldest first. */
  readonly #steps: Moment[] = [];
  readonly #checkpoints = new WeakMap<Checkpoint, Moment>();
  /** Snapshots that nothing needs, to be saved into again. */
  readonly #spare: Snapshot[] = [];
  readonly #collector = new FinalizationRegistry<Snapshot>((snapshot) => this.#spare.push(snapshot));

  constructor(simulation: Simulation, events: Events) {
    this.#simulation = simulation;
    this.#events = events;
  }

  /** Call it before each step. */
  record(): void {
    if (this.length === 0 && this.#steps.length === 0) return;
    const most = Math.round(this.length / this.#simulation.world.settings().deltaTime);
    this.#recycle(this.#steps.splice(0, this.#steps.length - most + 1));
    if (most > 0) this.#steps.push(this.#capture());
  }

  rewind(seconds: number): number {
    if (!(seconds >= 0)) throw new HazumiError("invalidValue", `seconds: expected 0 or more, found ${seconds}`);
    if (this.length === 0) throw new HazumiError("invalidValue", "rewind needs a history, as in <Physics history={5}>");
    const { world } = this.#simulation;
    const now = world.time();
    const count = seconds === 0 ? 0 : Math.max(1, Math.round(seconds / world.settings().deltaTime));
    const undone = this.#steps.splice(Math.max(0, this.#steps.length - count));
    if (undone[0]) this.#goTo(undone[0]);
    this.#recycle(undone);
    return now - world.time();
  }

  save(into?: Checkpoint): Checkpoint {
    const checkpoint = into ?? ({} as Checkpoint);
    const moment = this.#capture(into && this.#momentOf(into).snapshot);
    if (!into) this.#collector.register(checkpoint, moment.snapshot);
    this.#checkpoints.set(checkpoint, moment);
    return checkpoint;
  }

  restore(checkpoint: Checkpoint): void {
    this.#goTo(this.#momentOf(checkpoint));
    this.#recycle(this.#steps.splice(0));
  }

  #momentOf(checkpoint: Checkpoint): Moment {
    const moment = this.#checkpoints.get(checkpoint);
    if (!moment) throw new HazumiError("staleHandle", "checkpoint: it was not saved by this <Physics>");
    return moment;
  }

  #recycle(moments: Moment[]): void {
    for (const { snapshot } of moments) this.#spare.push(snapshot);
  }

  #capture(into = this.#spare.pop()): Moment {
    const { world, members, loads, targets, moves } = this.#simulation;
    return {
      snapshot: world.save(into),
      held: new Map(Array.from(members, (member) => [member, member.held])),
      loads: new Map(loads),
      targets: new Map(targets),
      moves,
      ongoing: copyOf(this.#events.ongoing),
    };
  }

  #goTo(moment: Moment): void {
    const simulation = this.#simulation;
    const { members } = simulation;
    simulation.settle();
    // An id may be another member's in the past, so each lets go of its own before any takes one.
    for (const member of members) {
      if (member.held?.id !== moment.held.get(member)?.id) simulation.hold(member, undefined);
    }
    simulation.world.restore(moment.snapshot);
    simulation.loads = new Map(moment.loads);
    simulation.targets = new Map(moment.targets);
    simulation.moves = moment.moves;
    this.#events.ongoing = copyOf(moment.ongoing);
    for (const [member, held] of moment.held) {
      if (members.has(member)) simulation.hold(member, held);
      else if (held) member.erase(held);
    }
    for (const member of members) member.sync();
    ++this.jumps;
    simulation.draw();
  }
}

const copyOf = ({ meetings, visits }: Ongoing): Ongoing => ({ meetings: new Map(meetings), visits: new Map(visits) });
