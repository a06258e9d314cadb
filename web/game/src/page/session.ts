// One visit to the page: the game being played or the replay being watched, and all that follows from its events.

import { simulationVersion } from "hazumi";
import { Vector3 } from "three";
import { Clock } from "../rules/clock.ts";
import { type Mode, radiusOf } from "../rules/fruits.ts";
import { Game, type Merge } from "../rules/game.ts";
import { isReplayLink, readLink, writeLink } from "../rules/link.ts";
import { type Recording, recordingOf, type SavedGame } from "../rules/record.ts";
import { Replay } from "../rules/replay.ts";
import type { JarView } from "../view/jar-view.ts";
import { aimAlong } from "../view/pointing.ts";
import { gameCard, giveUpCard, replayCard } from "./cards.ts";
import { Controls } from "./controls.ts";
import { byId, reducedMotion } from "./dom.ts";
import { loadEngineFor } from "./engines.ts";
import type { Hud } from "./hud.ts";
import type { Menu } from "./menu.ts";
import { dismissNotice, notify } from "./notice.ts";
import { Sound } from "./sound.ts";
import type { Store } from "./storage.ts";
import type { Word } from "./words.ts";

const noticeSeconds = 7;
/** A press this soon before the next fruit is ready still drops it. */
const earlyPressTicks = 12;
/** Ticks to a frame while skipping through a replay. */
const skipTicks: Record<Mode, number> = { classic: 1200, "3d": 1200, jelly: 60 };

export class Session {
  readonly sound = new Sound();
  private readonly clock = new Clock();
  private readonly controls: Controls;
  private playing!: Game | Replay;
  /** Of the player's own game, also while a replay is watched. */
  private ownMode: Mode;
  /** A tab that only looks at a game does not store it, and so never gets ahead of the tab that plays it. */
  private played = false;
  private saidNotKept = false;
  /** What the player has been told and has not yet answered with a drop. A card that opens repeats it. */
  private news: Word | undefined;
  private skipping = false;
  /** The last tick at which a press still counts. */
  private pressExpires = -1;
  private warned = false;
  private requests = 0;

  constructor(
    private readonly view: JarView,
    private readonly hud: Hud,
    private readonly menu: Menu,
    private readonly store: Store,
  ) {
    this.ownMode = store.preferences().mode;
    // There is no game until the first mode's engine has come.
    this.controls = new Controls(view.camera, {
      placeAt: (x, y) =>
        this.playing ? aimAlong(view.camera.rayThrough(x, y), this.game.jar, this.game.fruits) : [0, 0],
      drop: () => this.playing && this.press(),
      togglePause: () => this.playing && (menu.open && !this.finished ? menu.close() : this.pause()),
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
    return new URL(`#${writeLink(this.recording)}`, location.href).href;
  }

  private get recording(): Recording {
    return this.playing instanceof Replay ? this.playing.record : recordingOf(this.playing.save());
  }

  /** Shows what the address asks for: a replay, or else the player's own game. */
  async followAddress(): Promise<void> {
    const fragment = location.hash.slice(1);
    const found = isReplayLink(fragment) ? readLink(fragment) : undefined;
    if (typeof found === "object") {
      if (await this.prepare(found.mode)) this.watch(found);
    } else {
      await this.choose();
      if (found) this.tell(found);
    }
  }

  /** Plays a mode, once its engine is there. */
  async choose(mode = this.ownMode): Promise<void> {
    if (await this.prepare(mode)) this.play(mode);
  }

  /** Goes on with the stored game of that mode, if there is one. */
  private play(mode = this.ownMode): void {
    this.save();
    const saved = this.store.game(mode);
    this.switchTo((saved && resumed(saved)) ?? Game.start(mode, newSeed()));
    this.ownMode = mode;
    this.store.savePreferences({ mode });
    history.replaceState(null, "", location.pathname + location.search);
    // 0 marks a game whose player was told when its engine changed.
    if (saved && !saved.over && ![0, simulationVersion].includes(saved.simulationVersion)) this.tell("otherEngine");
  }

  /** Takes over the game from storage if another tab has played on. Returns whether it did. */
  catchUp(): boolean {
    if (this.replaying || !this.store.playedElsewhere(this.ownMode)) return false;
    const paused = this.menu.open;
    this.play();
    this.tell("playedElsewhere");
    if (paused) this.openMenu();
    return true;
  }

  /** Asks first, if that would end a game in progress. */
  restart(confirmed = false): void {
    if (this.catchUp()) return;
    const { game } = this;
    if (game.over || confirmed) {
      this.store.retire(game.save());
      this.switchTo(Game.start(this.ownMode, newSeed()));
    } else {
      this.menu.show(giveUpCard, game);
    }
  }

  watch(recording = this.recording): void {
    this.save();
    this.switchTo(new Replay(recording));
    if (recording.simulationVersion !== simulationVersion) this.tell("otherEngine");
  }

  watchLast(): void {
    const last = this.store.lastGame(this.ownMode);
    if (last) this.watch(recordingOf(last));
  }

  skip(): void {
    this.skipping = true;
  }

  pause(): void {
    this.save();
    if (!this.menu.open) this.openMenu();
  }

  setMuted(muted: boolean): void {
    this.sound.muted = muted;
    this.store.savePreferences({ muted });
    byId("mute").ariaPressed = String(muted);
  }

  /** `seconds` have passed since the last frame, and `time` since the page opened. */
  frame(seconds: number, time: number): void {
    if (!this.menu.open) {
      this.controls.advance(seconds, radiusOf(this.game.held));
      const ticks = this.skipping ? skipTicks[this.game.record.mode] : this.clock.advance(seconds);
      for (let tick = 0; tick < ticks && !this.finished; tick++) this.tick();
      if (this.finished) this.openMenu();
    }
    const { game } = this;
    const aim = (this.playing instanceof Replay && this.playing.aim) || this.controls.aim;
    const still = reducedMotion.matches || this.menu.open;
    this.view.splashes.advance(seconds);
    this.view.draw({ game, aim, fraction: game.resting ? 1 : this.clock.fraction, time: still ? 0 : time });
    this.hud.show(game, this.store.best(game.record.mode), this.replaying);
  }

  /** Returns whether the mode can be played, and is still the last that was asked for. */
  private async prepare(mode: Mode): Promise<boolean> {
    const request = ++this.requests;
    try {
      await loadEngineFor(mode);
    } catch (error) {
      console.info(error);
      if (!this.playing) this.play("classic");
      notify("noEngine", noticeSeconds);
      return false;
    }
    return request === this.requests;
  }

  private switchTo(next: Game | Replay): void {
    if (this.playing) this.game.dispose();
    this.playing = next;
    this.played = false;
    this.skipping = false;
    this.pressExpires = -1;
    this.tell(undefined);
    this.menu.close();
    byId("jar").focus();
  }

  private press(): void {
    if (this.replaying || this.menu.open || this.catchUp()) return;
    this.pressExpires = this.game.tick + earlyPressTicks;
    this.dropIfPressed();
  }

  private dropIfPressed(): void {
    if (this.game.tick > this.pressExpires || !this.game.drop(...this.controls.aim)) return;
    this.pressExpires = -1;
    this.played = true;
    this.tell(undefined);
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
    const hardest = game.hardestBlow;
    if (hardest > 5) this.sound.thud(Math.min(hardest / 35, 1));
    if (game.inDanger && !this.warned) this.sound.warn();
    this.warned = game.inDanger;
    if (game.over) this.sound.lose();
    this.played ||= game.over;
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

  private tell(news: Word | undefined): void {
    this.news = news;
    if (news) notify(news, noticeSeconds);
    else dismissNotice();
  }

  private openMenu(): void {
    const { playing } = this;
    const card = playing instanceof Replay ? replayCard(playing) : gameCard(playing, this.store);
    dismissNotice();
    this.menu.show({ ...card, note: card.note ?? this.news }, this.game);
  }

  private save(): void {
    const game = this.playing;
    if (!(game instanceof Game) || this.store.playedElsewhere(this.ownMode)) return;
    this.store.offerScore(game.record, game.score);
    if (!this.played || this.store.saveGame(game.save()) || this.saidNotKept) return;
    this.saidNotKept = true;
    this.tell("notKept");
  }
}

/** Only the engine can tell whether a saved world is whole. */
function resumed(saved: SavedGame): Game | undefined {
  try {
    return Game.resume(saved);
  } catch (error) {
    console.info(error);
    return undefined;
  }
}

function newSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
