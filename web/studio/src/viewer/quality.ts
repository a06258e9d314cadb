// Gives up detail on a device that cannot draw it smoothly.

/** The most device pixels to a CSS pixel, and whether the ground has contact shadows. */
const levels = [
  { density: 2, contactShadows: true },
  { density: 1.5, contactShadows: true },
  { density: 1, contactShadows: true },
  { density: 1, contactShadows: false },
] as const;

/** Just longer than a frame at 30 Hz, to which a phone that saves power holds every page. */
const slowFrameMs = 36;
/** A hitch, such as a shader being compiled, is over before this many frames. */
const patience = 12;

export class Quality {
  private index = 0;
  private slowFrames = 0;

  get level(): (typeof levels)[number] {
    return levels[this.index] ?? levels[0];
  }

  /** Takes the time of a frame, less what its steps took: fewer pixels would not speed those up. */
  note(drawingMs: number): void {
    this.slowFrames = Math.max(0, this.slowFrames + (drawingMs > slowFrameMs ? 1 : -1));
    if (this.slowFrames < patience) return;
    this.slowFrames = 0;
    this.index = Math.min(this.index + 1, levels.length - 1);
  }
}
