// Buttons to hold for whatever a scene lets one drive. With a mouse they also show its keys.

import { element, find } from "../common/dom.ts";
import type { Command } from "../simulation/driver.ts";
import { readGamepad } from "../simulation/gamepad.ts";
import type { Run } from "../simulation/run.ts";
import type { Display, Player } from "./player.ts";

const arrows = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

export class Pad implements Display {
  private buttons = new Map<Command, HTMLElement>();
  private gamepadKeys: string[] = [];

  constructor(private readonly player: Player) {
    // A gamepad sends no events as it is used, and a paused run has no frames in which to read it.
    addEventListener("gamepadconnected", () => setInterval(() => this.playOnGamepad(), 100), { once: true });
  }

  onRun(run: Run): void {
    this.buttons = new Map(run.driver.commands.map((command) => [command, this.buttonFor(run, command)]));
    find("#pad").replaceChildren(...this.buttons.values());
  }

  onFrame({ driver }: Run): void {
    for (const [command, button] of this.buttons) button.ariaPressed = String(driver.isHeld(command));
  }

  /** As a key does. What was held as the run was paused must first be let go. */
  private playOnGamepad(): void {
    const { keys } = readGamepad();
    const isNew = (key: string) => !this.gamepadKeys.includes(key) && this.player.run?.driver.uses(key);
    if (!this.player.playing && keys.some(isNew)) this.player.setPlaying(true);
    this.gamepadKeys = keys;
  }

  private buttonFor({ driver }: Run, { label, keys }: Command): HTMLElement {
    const [key = ""] = keys;
    const legend = element("kbd", {}, arrows[key as keyof typeof arrows] ?? key.replace(/^(Key|Digit)/, ""));
    const caption = element("span", { className: "label" }, label);
    // The keyboard has the keys themselves, so the buttons stay out of its way.
    const button = element("button", { type: "button", ariaLabel: label, tabIndex: -1 }, legend, caption);
    const arrow = Object.entries(arrows).find(([code]) => keys.includes(code));
    if (arrow) {
      button.dataset.direction = arrow[0].slice("Arrow".length).toLowerCase();
      button.append(element("span", { className: "arrow" }, arrow[1]));
    }
    button.onpointerdown = (event) => {
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      driver.press(key);
      if (!this.player.playing) this.player.setPlaying(true);
    };
    button.onpointerup = button.onpointercancel = () => driver.release(key);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  }
}
