// All that the user did to a run, step by step, so that it happens again after time is wound back.

export interface Deed {
  /** A change is to a setting. An input is what the keys and the hand did in one step. An action is anything else. */
  kind: "change" | "input" | "action";
  act(): void;
}

export class Journal {
  /** In order. Each was done just before the step that leaves `step` behind. */
  private entries: (Deed & { step: number })[] = [];
  /** How many of them the world has had. */
  private done = 0;

  /** Does it, and notes it unless it throws. */
  add(step: number, deed: Deed): void {
    deed.act();
    this.entries.splice(this.done++, 0, { ...deed, step });
  }

  /** Call it when the world has gone to the start of this step. */
  goTo(step: number): void {
    this.done = this.entries.findLastIndex((entry) => entry.step < step) + 1;
  }

  /** Does what is left of a step's deeds, and tells whether an input was among them. */
  replay(step: number): boolean {
    let hadInput = false;
    for (let entry = this.entries[this.done]; entry?.step === step; entry = this.entries[++this.done]) {
      entry.act();
      hadInput ||= entry.kind === "input";
    }
    return hadInput;
  }

  laterChanges(): Deed[] {
    return this.entries.slice(this.done).filter((entry) => entry.kind === "change");
  }

  /** Notes that the later changes were made at this step instead. */
  bringChangesTo(step: number): void {
    const changes = this.laterChanges().map((change) => ({ ...change, step }));
    const others = this.entries.splice(this.done).filter((entry) => entry.kind !== "change");
    this.entries = [...this.entries, ...changes, ...others];
    this.done += changes.length;
  }

  dropFuture(): void {
    this.entries.length = this.done;
  }
}
