// What the menu says and offers, in each state of a game.

import { simulationVersion } from "hazumi";
import type { Game } from "../rules/game.ts";
import type { Replay } from "../rules/replay.ts";
import type { Card } from "./menu.ts";
import type { Store } from "./storage.ts";

export const giveUpCard: Card = { title: "giveUp", buttons: ["resume", "confirm-restart"] };

export function gameCard({ record, over, score, drops }: Game, store: Store): Card {
  if (over) {
    const gap = store.bestOfOthers(record) - score;
    const remark: Card["remark"] = gap < 0 ? ["newBest"] : gap === 0 ? ["equalsBest"] : ["shortOfBest", gap];
    return { title: "gameOver", buttons: ["restart", "watch", "share"], remark };
  }
  const buttons = ["resume"];
  if (drops > 0) buttons.push("restart", "share");
  if (store.lastGame(record.mode)) buttons.push("watch-last");
  return { title: "paused", buttons };
}

export function replayCard({ record, game, finished }: Replay): Card {
  const note = record.simulationVersion === simulationVersion ? undefined : "otherEngine";
  if (!finished) return { title: "paused", buttons: ["resume", "back", "share"], note };
  const recorded = record.outcome?.score ?? game.score;
  const remark: Card["remark"] = recorded === game.score ? undefined : ["recordedScore", recorded];
  return { title: "replayOver", buttons: ["back", "watch", "share"], remark, note };
}
