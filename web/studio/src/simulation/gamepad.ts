// A gamepad of the standard layout, read as the keys that it stands for.

/** How far the keys for the pedals and for steering are pressed, from 0 to 1. */
export interface Pressure {
  readonly throttle: number;
  readonly steering: number;
}

export const fullPressure: Pressure = { throttle: 1, steering: 1 };

const deadZone = 0.12;

function standardGamepad(): Gamepad | null | undefined {
  try {
    return globalThis.navigator?.getGamepads?.().find((one) => one?.mapping === "standard");
  } catch {
    return undefined; // a page that embeds the studio may forbid gamepads
  }
}

/** The triggers are the pedals, the left stick and the cross steer, and the bottom button is Space. */
export function readGamepad(): { keys: string[]; pressure: Pressure } {
  const pad = standardGamepad();
  if (!pad) return { keys: [], pressure: fullPressure };
  const button = (index: number) => pad.buttons[index]?.value ?? 0;
  const beyondDeadZone = (value: number) => Math.max(0, Math.min(Math.abs(value), 1) - deadZone) / (1 - deadZone);
  const ahead = button(7) - button(6) + button(12) - button(13);
  const right = (pad.axes[0] ?? 0) + button(15) - button(14);
  const [throttle, steering] = [beyondDeadZone(ahead), beyondDeadZone(right)];
  const keys = [
    ...(throttle > 0 ? [ahead > 0 ? "ArrowUp" : "ArrowDown"] : []),
    ...(steering > 0 ? [right > 0 ? "ArrowRight" : "ArrowLeft"] : []),
    ...(button(0) > 0.5 ? ["Space"] : []),
  ];
  return { keys, pressure: { throttle: throttle || 1, steering: steering || 1 } };
}
