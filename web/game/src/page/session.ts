// One visit to the page: the game being played or the replay being watched, and all that follows from its events.

import { simulationVersion } from "hazumi";
import { Vector3 } from "three";
import { Clock } from "../rules/clock.ts";
import { type Mode, radiusOf } from "../rules/fruits.ts";
import { Game, type Merge } from "../rules/game.ts";
import { isReplayLink, readLink, writeLink } from "../rules/link.ts";
import type { GameRecord } from "../rules/record.ts";
import { Replay } from "../rules/replay.ts";
import type { JarView } from "../view/jar-view.ts";
import { Controls } from "./controls.ts";
import { byId, reducedMotion } from "./dom.ts";
import type { Hud } from "./hud.ts";
import { Sound } from "./sound.ts";
import type { Store } from "./storage.ts";

const noticeSeconds = 7;
/** A press this soon before the next fruit is ready still drops it. */
const earlyPressTicks = 12;
/** Ticks to a frame while skipping through a replay. */
const skipTicks = 1200;

export class Session {
  readonly sound = new Sound();
  private readonly clock = new Clock();
  private readonly controls: Controls;
  private playing!: Game | Replay;
  private bestBefore = 0;
  private skipping = false;
  /** The last tick at which a press still counts. */
  private pressExpires = -1;
  private warned = false;

  constructor(
    private readonly view: JarView,
    private readonly hud: Hud,
    private readonly store: Store,
  ) {
    this.controls = new Controls(view.camera, {
      drop: () => this.press(),
      togglePause: () => (hud.menu.open && !this.finished ? hud.menu.close() : this.pause()),
      toggleMute: () => this.setMuted(!this.sound.muted),
    });
    this.setMuted(store.preferences().muted);
  }

  get game(): Game {
    return this.playing instanceof Replay ? this.playing.game : this.playing;
  }

  get replaying(): boolean {
    return this.playing instanceof Replay;
  }

  get finished(): boolean {
    return this.playing instanceof Replay ? this.playing.finished : this.playing.over;
  }

  get link(): string {
    return new URL(`#${writeLink(this.playing.record)}`, location.href).href;
  }

  /** Shows what the address asks for: a replay, or else the player's own game. */
  followAddress(): void {
    const fragment = location.hash.slice(1);
    const found = isReplayLink(fragment) ? readLink(fragment) : undefined;
    if (typeof found === "object") {
      this.watch(found);
    } else {
      this.play(this.store.preferences().mode);
      if (found) this.hud.notify(found, noticeSeconds);
    }
  }

  /** Goes on with the stored game of that mode, if there is one. */
  play(mode: Mode): void {
    this.save();
    const saved = this.store.game(mode);
    this.switchTo(saved ? Game.resume(saved) : Game.start(mode, newSeed()));
    this.store.savePreferences({ mode });
    history.replaceState(null, "", location.pathname + location.search);
  }

  /** From a replay this leads back to the player's own game, which is kept. */
  restart(): void {
    const { mode } = this.game.record;
    if (this.replaying) {
      this.play(mode);
    } else {
      this.store.forgetGame(mode);
      this.switchTo(Game.start(mode, newSeed()));
    }
  }

  watch(record: GameRecord = this.playing.record): void {
    this.save();
    this.switchTo(new Replay(record));
    if (record.simulationVersion !== simulationVersion) this.hud.notify("otherEngine", noticeSeconds);
  }

  skip(): void {
    this.skipping = true;
  }

  pause(): void {
    this.save();
    if (!this.hud.menu.open) this.openMenu();
  }

  setMuted(muted: boolean): void {
    this.sound.muted = muted;
    this.store.savePreferences({ muted });
    byId("mute").ariaPressed = String(muted);
  }

  /** `seconds` have passed since the last frame, and `time` since the page opened. */
  frame(seconds: number, time: number): void {
    if (!this.hud.menu.open) {
      this.controls.advance(seconds, radiusOf(this.game.held));
      const ticks = this.skipping ? skipTicks : this.clock.advance(seconds);
      for (let tick = 0; tick < ticks && !this.finished; tick++) this.tick();
      if (this.finished) this.openMenu();
    }
    const { game } = this;
    const aim = (this.playing instanceof Replay && this.playing.aim) || this.controls.aim;
    const still = reducedMotion.matches || this.hud.menu.open;
    this.view.splashes.advance(seconds);
    this.view.draw({ game, aim, fraction: game.resting ? 1 : this.clock.fraction, time: still ? 0 : time });
    this.hud.show(game, Math.max(this.bestBefore, this.replaying ? 0 : game.score), this.replaying);
  }

  private switchTo(next: Game | Replay): void {
    if (this.playing) this.game.dispose();
    this.playing = next;
    this.bestBefore = this.store.best(next.record.mode);
    this.skipping = false;
    this.pressExpires = -1;
    this.hud.dismissNotice();
    this.hud.menu.close();
    byId("jar").focus();
  }

  private press(): void {
    if (this.replaying || this.hud.menu.open) return;
    this.pressExpires = this.game.tick + earlyPressTicks;
    this.dropIfPressed();
  }

  private dropIfPressed(): void {
    if (this.game.tick > this.pressExpires || !this.game.drop(...this.controls.aim)) return;
    this.pressExpires = -1;
    this.hud.dismissNotice();
    this.sound.drop();
    this.save();
  }

  private tick(): void {
    // The game's time stands still while the player thinks, so a replay has no dull stretches.
    if (!this.replaying && this.game.resting) return;
    const merges = this.playing.step();
    if (this.skipping) return;
    const { game } = this;
    for (const merge of merges) this.celebrate(merge);
    const hardest = Math.max(0, ...game.world.hits().map((hit) => hit.speed));
    if (hardest > 5) this.sound.thud(Math.min(hardest / 35, 1));
    if (game.inDanger && !this.warned) this.sound.warn();
    this.warned = game.inDanger;
    if (game.over) this.sound.lose();
    if (merges.length > 0 || game.resting || game.over) this.save();
    this.dropIfPressed();
  }

  private celebrate({ kind, position, points }: Merge): void {
    const centre = new Vector3(...position);
    const { camera, splashes } = this.view;
    this.sound.merge(kind);
    this.hud.popScore(points, ...camera.toScreen(centre));
    if (!reducedMotion.matches) splashes.burst(kind, centre, camera.getWorldDirection(new Vector3()).negate());
  }

  private openMenu(): void {
    const { game, replaying } = this;
    const ending = replaying ? "replayOver" : "gameOver";
    const newBest = !replaying && game.over && game.score > this.bestBefore;
    this.hud.openMenu(this.finished ? ending : "paused", game.score, { newBest, replaying });
  }

  private save(): void {
    if (!(this.playing instanceof Game) || this.playing.drops === 0) return;
    const { record, score, over } = this.playing;
    this.store.offerScore(record.mode, score);
    if (over) this.store.forgetGame(record.mode);
    else this.store.saveGame(this.playing.save());
  }
}

function newSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
