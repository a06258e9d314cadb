// Every sound is synthesised: a few oscillators with a falling envelope.

/** Semitones of the major pentatonic scale, in which any run of merges is in tune. Larger fruits sound lower. */
const scale = [24, 21, 19, 16, 14, 12, 9, 7, 4, 2, 0];
const middleC = 261.63; // Hz

interface Tone {
  from: number; // Hz
  to?: number; // Hz
  seconds: number;
  volume: number;
  delay?: number; // s
  wave?: OscillatorType;
}

export class Sound {
  muted = false;
  private output: AudioNode | undefined;
  private lastThud = 0;

  /** Browsers only allow sound to start from a press, so call this on each. */
  unlock(): void {
    if (this.output || this.muted) return;
    const context = new AudioContext();
    // A long chain of merges would clip without it.
    this.output = context.createDynamicsCompressor();
    this.output.connect(context.destination);
  }

  drop(): void {
    this.play({ from: 620, to: 330, seconds: 0.09, volume: 0.1 });
  }

  /** `strength` is from 0 to 1. */
  thud(strength: number): void {
    const now = this.output?.context.currentTime ?? 0;
    if (now - this.lastThud < 0.07) return;
    this.lastThud = now;
    this.play({ from: 170, to: 70, seconds: 0.12, volume: 0.3 * strength });
  }

  merge(kind: number): void {
    const pitch = pitchOf(scale[kind] ?? 0);
    this.play({ from: pitch / 2, to: pitch * 1.5, seconds: 0.07, volume: 0.22 });
    this.play({ from: pitch, seconds: 0.35 + kind * 0.04, volume: 0.2, delay: 0.04, wave: "triangle" });
    this.play({ from: pitch * 1.5, seconds: 0.3 + kind * 0.04, volume: 0.1, delay: 0.11 });
    if (kind >= 6) this.play({ from: pitch * 2, seconds: 0.7, volume: 0.12, delay: 0.19 });
  }

  warn(): void {
    for (const delay of [0, 0.16]) this.play({ from: 880, seconds: 0.1, volume: 0.06, delay, wave: "square" });
  }

  lose(): void {
    for (const [index, semitones] of [12, 7, 4, 0].entries()) {
      this.play({ from: pitchOf(semitones), seconds: 0.5, volume: 0.2, delay: index * 0.17, wave: "triangle" });
    }
  }

  private play({ from, to = from, seconds, volume, delay = 0, wave = "sine" }: Tone): void {
    if (this.muted || !this.output) return;
    const { context } = this.output;
    const start = context.currentTime + delay;
    const oscillator = new OscillatorNode(context, { type: wave });
    oscillator.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + 0.006)
      .exponentialRampToValueAtTime(0.0005, start + seconds);
    oscillator.connect(envelope).connect(this.output);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }
}

function pitchOf(semitones: number): number {
  return middleC * 2 ** (semitones / 12);
}
