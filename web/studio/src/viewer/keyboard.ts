// The keys, and the tab that lists them. Keys that a scene drives something with come first.

import type { Builder } from "../building/builder.ts";
import { element, find } from "../common/dom.ts";
import { layers } from "../drawing/layers.ts";
import type { PipelinePanel } from "../panels/pipeline.ts";
import type { Player } from "./player.ts";

interface Shortcut {
  label: string;
  /** Values of KeyboardEvent.key, in lower case, and what each does. */
  keys: Record<string, () => void>;
  /** How to write the keys, if not one by one. */
  legend?: string[];
}

const legends: Record<string, string> = { " ": "Space", escape: "Esc", "-": "−" };
const turn = Math.PI / 24; // rad

function shortcutsFor(player: Player, pipeline: PipelinePanel, builder: Builder): Shortcut[] {
  const { view } = player;
  const togglePlay = () => player.setPlaying(!player.playing);
  const stepBack = () => player.seek((player.run?.world.stepCount() ?? 0) - 1);
  const slower = () => {
    player.speed = player.speed > 0.125 ? player.speed / 2 : 1;
    player.refresh();
  };
  const four = (names: string[], act: (right: number, up: number) => void) =>
    Object.fromEntries(
      names.map((name, index) => [name, () => act([-1, 1, 0, 0][index] ?? 0, [0, 0, 1, -1][index] ?? 0)]),
    );
  const arrows = ["arrowleft", "arrowright", "arrowup", "arrowdown"];
  const orbit = (right: number, up: number) => view.move(-right * turn, up * turn);
  const zoomIn = () => view.move(0, 0, 0.88);
  return [
    { label: "Play or pause", keys: { " ": togglePlay, p: togglePlay } },
    { label: "Step back, step on", keys: { ",": stepBack, ".": () => player.step() } },
    { label: "Slow motion", keys: { m: slower } },
    { label: "Reset", keys: { r: () => player.reset() } },
    { label: "Throw a ball", keys: { t: () => player.throwBall() } },
    {
      label: "Orbit",
      keys: { ...four(arrows, orbit), ...four(["j", "l", "i", "k"], orbit) },
      legend: ["Arrows", "I J K L"],
    },
    { label: "Zoom", keys: { "+": zoomIn, "=": zoomIn, "-": () => view.move(0, 0, 1 / 0.88) }, legend: ["+", "−"] },
    { label: "Find the scene, or the selection", keys: { f: () => player.findView() } },
    { label: "Select a body", keys: { "[": () => player.selectAlong(-1), "]": () => player.selectAlong(1) } },
    {
      label: "Shove it",
      keys: four(
        arrows.map((arrow) => `shift+${arrow}`),
        (right, up) => player.shove(right, up),
      ),
      legend: ["Shift", "Arrows"],
    },
    {
      label: "Select nothing",
      keys: { escape: () => (builder.isActive ? builder.pick(undefined) : player.select(undefined)) },
    },
    {
      label: "Layers of the pipeline",
      keys: Object.fromEntries(layers.map((layer, index) => [index + 1, () => pipeline.toggle(layer)])),
      legend: [`1 to ${layers.length}`],
    },
  ];
}

function buildingShortcuts(builder: Builder): Shortcut[] {
  const [undo, redo, remove] = [() => builder.rewind("undo"), () => builder.rewind("redo"), () => builder.remove()];
  return [
    {
      label: "Build: move, turn, scale",
      keys: { g: () => builder.use("translate"), e: () => builder.use("rotate"), x: () => builder.use("scale") },
    },
    { label: "Build: delete", keys: { delete: remove, backspace: remove }, legend: ["Delete"] },
    {
      label: "Undo an edit, redo it",
      keys: { "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo },
      legend: ["Ctrl Z", "Ctrl Y"],
    },
  ];
}

const gestures = [
  ["Select a body", "Click or tap it"],
  ["Move a body", "Drag it"],
  ["Orbit", "Drag the background"],
  ["Zoom", "Wheel, or pinch"],
  ["Pan", "Right button, or two fingers"],
  ["Throw at a spot", "Double-click it"],
] as const;

export function listenToKeys(player: Player, pipeline: PipelinePanel, builder: Builder): void {
  const shortcuts = [...shortcutsFor(player, pipeline, builder), ...buildingShortcuts(builder)];
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  listShortcuts(shortcuts);

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") document.body.classList.add("tabbing");
    const { run } = player;
    if (!run || event.defaultPrevented || event.altKey || isTaken(event)) return;
    const name = nameOf(event);
    if (run.driver.uses(event.code) && !/^(shift|ctrl)\+/.test(name)) {
      run.driver.press(event.code);
      if (!player.playing) player.setPlaying(true);
    } else if (actions.has(name)) {
      actions.get(name)?.();
    } else {
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => player.run?.driver.release(event.code));
  addEventListener("blur", () => player.run?.driver.release());
  addEventListener("pointerdown", () => document.body.classList.remove("tabbing"));
  // Once a pointer is done with a control, the keys are the scene's again: Space should play, not press that button.
  const returnFocus = ({ type, target, detail }: Event & { detail?: number }) => {
    const isDone = type === "click" ? detail && isIn(target, "button") : isIn(target, "select, input:not(.number)");
    if (isDone && !isTabbing() && !isIn(target, "#source")) player.view.canvas.focus();
  };
  for (const type of ["click", "change"]) find("#viewer").addEventListener(type, returnFocus);
  find("#panel").addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && isIn(target, ".number") && !isTabbing()) player.view.canvas.focus();
  });
}

const isTabbing = () => document.body.classList.contains("tabbing");
const isIn = (target: unknown, selector: string) => target instanceof Element && target.closest(selector) !== null;

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const control = ctrlKey || metaKey;
  const shift = shiftKey && (control || key.startsWith("Arrow"));
  return `${control ? "ctrl+" : ""}${shift ? "shift+" : ""}${key.toLowerCase()}`;
}

/** True if the control with the focus has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (isIn(target, "#editor, dialog, .number")) return true;
  if (key === " ") return isIn(target, "button, select, [type=checkbox], [type=color]");
  return (
    key.startsWith("Arrow") &&
    isIn(target, isTabbing() ? "select, [role=tabpanel], [type=range]" : "select, [type=range]")
  );
}

function listShortcuts(shortcuts: Shortcut[]): void {
  const row = (label: string, ...value: (Node | string)[]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, ...value));
  const keyRows = shortcuts.map(({ label, keys, legend }) => {
    const names = legend ?? Object.keys(keys).map((key) => legends[key] ?? key.toUpperCase());
    return row(label, ...names.map((name) => element("kbd", {}, name)));
  });
  find("#keys").append(
    element("h2", {}, "Keyboard"),
    element("dl", { className: "facts" }, ...keyRows),
    element("h2", {}, "Mouse and touch"),
    element("dl", { className: "facts" }, ...gestures.map(([label, how]) => row(label, how))),
  );
}
