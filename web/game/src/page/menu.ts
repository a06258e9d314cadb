// The card that covers a game when it is paused or over.

import { type FruitName, fruitNames } from "../rules/fruits.ts";
import type { Game } from "../rules/game.ts";
import type { Chart } from "./chart.ts";
import { byId } from "./dom.ts";
import { write } from "./text.ts";
import type { Word } from "./words.ts";

/** ms without a tap before a card that came unasked takes one. It is twice the time between two drops. */
const quietTime = 900;

export interface Card {
  title: "paused" | "giveUp" | "gameOver" | "replayOver";
  /** Each is the id of a button. The first is the main one. */
  buttons: string[];
  /** Under the score, with a number for its {}. */
  remark?: [Word, number?] | undefined;
  /** In small print. */
  note?: Word | undefined;
}

export class Menu {
  private readonly dialog = byId<HTMLDialogElement>("menu");
  private quietTimer = 0;

  constructor(private readonly chart: Chart) {
    const keepWaiting = () => this.dialog.classList.contains("waiting") && this.waitForQuiet();
    for (const press of ["pointerdown", "pointerup"]) this.dialog.addEventListener(press, keepWaiting);
  }

  get open(): boolean {
    return this.dialog.open;
  }

  show({ title, buttons, remark, note }: Card, { score, largest, drops }: Game): void {
    const ended = title === "gameOver" || title === "replayOver";
    write(byId("menu-title"), title);
    byId("menu-score").textContent = String(score);
    byId("largest").hidden = !ended || drops === 0;
    byId("largest-picture").replaceChildren(this.chart.picture(largest));
    write(byId("largest-name"), fruitNames[largest] as FruitName);
    const [word, number] = remark ?? [];
    byId("new-best").hidden = word !== "newBest";
    writeOrHide(byId("remark"), word === "newBest" ? undefined : word, number);
    writeOrHide(byId("menu-note"), note);

    write(byId("resume"), title === "giveUp" ? "keepPlaying" : "resume");
    write(byId("restart"), title === "gameOver" ? "playAgain" : "restart");
    for (const button of byId("choices").querySelectorAll("button")) {
      button.hidden = !buttons.includes(button.id);
      button.classList.toggle("primary", button.id === buttons[0]);
    }
    byId("link-field").hidden = true;

    if (!this.open) this.dialog.showModal();
    // Someone who is still tapping the jar or Space would press a button before seeing the card.
    const guarded = title === "gameOver" || title === "giveUp";
    byId(title === "gameOver" ? "menu-title" : (buttons[0] as string)).focus();
    this.dialog.classList.toggle("waiting", guarded);
    if (guarded) this.waitForQuiet();
  }

  close(): void {
    this.dialog.close();
  }

  async offerLink(link: string): Promise<void> {
    const field = byId<HTMLInputElement>("link");
    field.value = link;
    byId("link-field").hidden = false;
    try {
      await navigator.clipboard.writeText(link);
      write(byId("link-note"), "copied");
    } catch {
      write(byId("link-note"), "copyByHand");
      field.select();
    }
    field.scrollIntoView({ block: "nearest" });
  }

  private waitForQuiet(): void {
    clearTimeout(this.quietTimer);
    this.quietTimer = window.setTimeout(() => this.dialog.classList.remove("waiting"), quietTime);
  }
}

function writeOrHide(node: HTMLElement, word?: Word, number?: number): void {
  node.hidden = !word;
  if (word) write(node, word, number);
}
