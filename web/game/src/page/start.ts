// Starts the game, and wires the page's buttons to it.

import { loadEngine } from "hazumi";
import { modes } from "../rules/fruits.ts";
import { JarView } from "../view/jar-view.ts";
import { Chart } from "./chart.ts";
import { byId } from "./dom.ts";
import { Hud } from "./hud.ts";
import { Menu } from "./menu.ts";
import { notify } from "./notice.ts";
import { Session } from "./session.ts";
import type { Store } from "./storage.ts";

export async function start(store: Store): Promise<void> {
  const canvas = byId<HTMLCanvasElement>("jar");
  if (!canvas.getContext("webgl2", { antialias: true })) {
    notify("noWebGl");
    return;
  }
  await loadEngine();
  const view = new JarView(canvas);
  const chart = new Chart(view.portraits);
  const menu = new Menu(chart);
  const session = new Session(view, new Hud(chart), menu, store);
  await session.followAddress();
  wireButtons(session, menu);
  wireWindow(session);

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    session.frame((now - (last ?? now)) / 1000, now / 1000);
    last = now;
  });
}

function wireButtons(session: Session, menu: Menu): void {
  for (const mode of modes) {
    byId(`mode-${mode}`).onclick = () => {
      if (session.replaying || mode !== session.game.record.mode) session.choose(mode);
    };
  }
  byId("pause").onclick = () => session.pause();
  byId("mute").onclick = () => session.setMuted(!session.sound.muted);
  byId("resume").onclick = () => menu.close();
  byId("restart").onclick = () => session.restart();
  byId("confirm-restart").onclick = () => session.restart(true);
  byId("back").onclick = byId("leave-replay").onclick = () => session.choose();
  byId("watch").onclick = () => session.watch();
  byId("watch-last").onclick = () => session.watchLast();
  byId("skip").onclick = () => session.skip();
  byId("share").onclick = () => menu.offerLink(session.link);
  byId("menu").onclose = () => byId("jar").focus();
  // After a click, Space should drop a fruit, not press that button again.
  byId("game").addEventListener("click", (event) => event.detail > 0 && byId("jar").focus());
}

function wireWindow(session: Session): void {
  addEventListener("hashchange", () => session.followAddress());
  addEventListener("focus", () => session.catchUp());
  document.addEventListener("visibilitychange", () => (document.hidden ? session.pause() : session.catchUp()));
  for (const press of ["pointerup", "keydown"]) addEventListener(press, () => session.sound.unlock(), true);
}
