// Starts Fruit Drop, and wires the page's buttons to it.

import { loadEngine } from "hazumi";
import { byId } from "./page/dom.ts";
import { Hud } from "./page/hud.ts";
import { Session } from "./page/session.ts";
import { Store } from "./page/storage.ts";
import { preferredLanguage } from "./page/words.ts";
import { modes } from "./rules/fruits.ts";
import { JarView } from "./view/jar-view.ts";

const store = new Store(() => localStorage);
const hud = new Hud();

hud.speak(store.preferences().language ?? preferredLanguage(navigator.languages));
byId("language").onclick = () => {
  hud.speak(hud.language === "en" ? "ja" : "en");
  store.savePreferences({ language: hud.language });
};

function start(): void {
  const canvas = byId<HTMLCanvasElement>("jar");
  if (!canvas.getContext("webgl2", { antialias: true })) {
    hud.notify("noWebGl");
    return;
  }
  const view = new JarView(canvas);
  hud.showChart(view.portraits);
  const session = new Session(view, hud, store);
  session.followAddress();
  wire(session);

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    session.frame((now - (last ?? now)) / 1000, now / 1000);
    last = now;
  });
}

function wire(session: Session): void {
  for (const mode of modes) {
    byId(`mode-${mode}`).onclick = () => {
      if (session.replaying || mode !== session.game.record.mode) session.play(mode);
    };
  }
  byId("pause").onclick = () => session.pause();
  byId("mute").onclick = () => session.setMuted(!session.sound.muted);
  byId("resume").onclick = () => hud.menu.close();
  byId("restart").onclick = byId("leave-replay").onclick = () => session.restart();
  byId("watch").onclick = () => session.watch();
  byId("skip").onclick = () => session.skip();
  byId("share").onclick = () => hud.offerLink(session.link);
  hud.menu.onclose = () => byId("jar").focus();
  // After a click, Space should drop a fruit, not press that button again.
  byId("game").addEventListener("click", (event) => event.detail > 0 && byId("jar").focus());

  addEventListener("hashchange", () => session.followAddress());
  document.addEventListener("visibilitychange", () => document.hidden && session.pause());
  for (const press of ["pointerup", "keydown"]) addEventListener(press, () => session.sound.unlock(), true);
}

loadEngine().then(start, () => hud.notify("noEngine"));
