// The page around the jar: scores, the next fruit, the chart, messages and the menu.

import { type FruitName, fruitNames, modes } from "../rules/fruits.ts";
import type { Game } from "../rules/game.ts";
import { byId, reducedMotion } from "./dom.ts";
import { type Language, type Word, words } from "./words.ts";

export type Menu = "paused" | "gameOver" | "replayOver";

export class Hud {
  language: Language = "en";
  readonly menu = byId<HTMLDialogElement>("menu");
  private portraits: HTMLCanvasElement | undefined;
  private shownNext = -1;
  private noticeTimer = 0;

  speak(language: Language): void {
    this.language = language;
    document.documentElement.lang = language;
    document.title = words[language].title;
    for (const node of document.querySelectorAll<HTMLElement>("[data-word]"))
      this.write(node, node.dataset.word as Word);
    for (const node of document.querySelectorAll<HTMLElement>("[data-label]"))
      this.label(node, node.dataset.label as Word);
  }

  /** `portraits` has a square for each kind, side by side. */
  showChart(portraits: HTMLCanvasElement): void {
    this.portraits = portraits;
    for (const kind of fruitNames.keys()) {
      const item = byId("order").appendChild(document.createElement("li"));
      item.style.setProperty("--kind", String(kind));
      item.append(this.picture(kind));
    }
  }

  show(game: Game, best: number, replaying: boolean): void {
    const { mode } = game.record;
    setText(byId("score"), String(game.score));
    setText(byId("best"), String(best));
    byId("game").dataset.mode = mode;
    for (const each of modes) byId(`mode-${each}`).ariaPressed = String(each === mode);
    for (const side of ["left", "right"]) byId(`turn-${side}`).hidden = mode !== "3d";
    byId("hint").hidden = replaying || game.drops > 0;
    byId("warning").hidden = game.over || !game.inDanger;
    byId("replay-bar").hidden = !replaying;
    if (game.next === this.shownNext) return;
    this.shownNext = game.next;
    const picture = this.picture(game.next);
    picture.style.scale = String(0.68 + 0.08 * game.next);
    byId("next").replaceChildren(picture);
  }

  /** `x` and `y` run from 0 to 1 across the jar's canvas. */
  popScore(points: number, x: number, y: number): void {
    const pop = byId("pops").appendChild(document.createElement("span"));
    pop.textContent = `+${points}`;
    Object.assign(pop.style, { left: `${x * 100}%`, top: `${y * 100}%`, fontSize: `${20 + points / 2}px` });
    const rise = reducedMotion.matches
      ? {}
      : { transform: ["scale(0.5)", "translateY(-30px) scale(1.1)", "translateY(-40px)", "translateY(-48px)"] };
    pop.animate({ opacity: [1, 1, 1, 0], ...rise }, { duration: 900, easing: "ease-out" }).onfinish = () =>
      pop.remove();
  }

  openMenu(menu: Menu, score: number, { newBest = false, replaying = false } = {}): void {
    this.write(byId("menu-title"), menu);
    byId("menu-score").textContent = String(score);
    byId("new-best").hidden = !newBest;
    byId("resume").hidden = menu !== "paused";
    byId("watch").hidden = menu === "paused";
    byId("link-field").hidden = true;
    this.write(byId("restart"), replaying ? "play" : menu === "paused" ? "restart" : "playAgain");
    byId("restart").classList.toggle("primary", menu !== "paused");
    this.menu.showModal();
    // Someone who is still tapping Space to drop would start a new game before seeing the score.
    if (menu === "gameOver") byId("menu-title").focus();
  }

  async offerLink(link: string): Promise<void> {
    const field = byId<HTMLInputElement>("link");
    field.value = link;
    byId("link-field").hidden = false;
    try {
      await navigator.clipboard.writeText(link);
      this.write(byId("link-note"), "copied");
    } catch {
      this.write(byId("link-note"), "copyByHand");
      field.select();
    }
  }

  /** Without `seconds` the notice stays. */
  notify(word: Word, seconds?: number): void {
    const notice = byId("notice");
    this.write(notice, word);
    notice.hidden = false;
    clearTimeout(this.noticeTimer);
    if (seconds) this.noticeTimer = window.setTimeout(() => this.dismissNotice(), seconds * 1000);
  }

  dismissNotice(): void {
    byId("notice").hidden = true;
  }

  private picture(kind: number): HTMLCanvasElement {
    const size = this.portraits?.height ?? 0;
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size, role: "img" });
    if (this.portraits) canvas.getContext("2d")?.drawImage(this.portraits, -kind * size, 0);
    this.label(canvas, fruitNames[kind] as FruitName);
    return canvas;
  }

  private write(node: HTMLElement, word: Word): void {
    node.dataset.word = word;
    node.textContent = words[this.language][word];
  }

  private label(node: HTMLElement, word: Word): void {
    node.dataset.label = word;
    node.ariaLabel = words[this.language][word];
    if (node.id !== "jar" && node.tagName !== "DL") node.title = node.ariaLabel;
  }
}

function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
