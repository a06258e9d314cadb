// The Build tab. All that it does is an edit of the JSON, which then runs as a typed one would.

import type { Vec3 } from "hazumi";
import { Vector3 } from "three";
import { button, find, report } from "../common/dom.ts";
import { toMicro } from "../common/numbers.ts";
import { defaultColor } from "../drawing/bodies.ts";
import { bodyColors } from "../drawing/palette.ts";
import type { Run } from "../simulation/run.ts";
import { addObject, duplicateEntry, type Entry, entriesOf, freeName, removeEntry, setKey } from "../text/entries.ts";
import type { SceneDocument } from "../viewer/document.ts";
import type { Display, Player } from "../viewer/player.ts";
import { EntryForm, type Write } from "./form.ts";
import { Handles, type Tool, toolsFor } from "./handles.ts";
import { boundsOf, isOf, pieceOf, restingPlace, type Thing, thingsOf } from "./pieces.ts";
import { shapeHeight, shapes } from "./shapes.ts";

export class Builder implements Display {
  readonly handles: Handles;
  isOpen = false;
  private tool: Tool = "translate";
  private entries: Entry[] = [];
  /** By name, which outlasts an edit. */
  private chosen: string | undefined;
  private handlesShown = false;
  private readonly list = find<HTMLSelectElement>("#entries");
  private readonly form = new EntryForm((...changes) => this.write(...changes));

  constructor(
    private readonly player: Player,
    private readonly document: SceneDocument,
  ) {
    const onDrop = (key: string, value: number[]) => this.entry && this.write(this.entry, [[key], value]);
    this.handles = new Handles(player.view, () => player.refresh(), onDrop);
    find("#shapes").append(...Object.keys(shapes).map((name) => button(name, () => this.add(name))));
    find("#entry").prepend(this.form.root);
    for (const tool of ["translate", "rotate", "scale"] as const) find(`#tool-${tool}`).onclick = () => this.use(tool);
    find("#undo").onclick = () => this.rewind("undo");
    find("#redo").onclick = () => this.rewind("redo");
    find("#duplicate").onclick = () => this.duplicate();
    find("#remove").onclick = () => this.remove();
    this.list.onchange = () => this.choose(this.list.value || undefined);
    document.onVerdict = () => this.readEntries();
  }

  /** The view shows the scene as it starts, and a click in it picks what to build. */
  get isActive(): boolean {
    return this.isOpen && !this.player.playing && this.player.run?.world.stepCount() === 0 && !this.document.hasError;
  }

  private get entry(): Entry | undefined {
    return this.entries.find(({ name }) => name === this.chosen);
  }

  setOpen(isOpen: boolean): void {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    const { run, selected } = this.player;
    const thing = selected === undefined ? undefined : run?.things.get(selected);
    this.readEntries();
    if (!isOpen) return;
    this.document.loadEditor().catch(report);
    if (thing) this.pick(thing);
    this.toStart();
  }

  /** Call it when another scene comes. */
  forget(): void {
    this.chosen = undefined;
    this.entries = [];
    this.update();
  }

  pick(thing: Thing | undefined): void {
    this.choose(thing && this.entries.find((entry) => isOf(entry, thing))?.name);
  }

  use(tool: Tool): void {
    if (!this.isOpen) return;
    this.tool = tool;
    this.toStart();
  }

  rewind(way: "undo" | "redo"): void {
    this.document.loadEditor().then((editor) => editor[way](), report);
  }

  remove(): void {
    const { entry } = this;
    const scene = this.player.run?.scene;
    if (!this.isOpen || !entry || !scene) return;
    this.amend((text) => removeEntry(text, entry, new Set(thingsOf(scene, entry).map(({ name }) => name))));
  }

  onFrame(): void {
    if (this.handlesShown !== this.isActive) this.update();
  }

  private choose(name: string | undefined): void {
    this.chosen = name;
    this.toStart();
  }

  private toStart(): void {
    const { player } = this;
    player.setPlaying(false);
    player.select(undefined);
    if (player.run?.world.stepCount()) player.reset();
    this.update();
  }

  private add(kind: string): void {
    this.toStart();
    const { run, view } = this.player;
    if (!run) return;
    const initPos = restingPlace(run, view.stage.target, shapeHeight);
    const color = bodyColors[this.entries.length % bodyColors.length];
    this.amend((text) => {
      this.chosen = freeName(text, kind.toLowerCase());
      return addObject(text, { name: this.chosen, color, initPos, physics: { shape: shapes[kind] } });
    });
  }

  /** The copy stands beside the original. */
  private duplicate(): void {
    const { entry } = this;
    const scene = this.player.run?.scene;
    if (!entry || !scene) return;
    const [x, y, z] = entry.get<Vec3>("initPos") ?? [0, 0, 0];
    const width = boundsOf(thingsOf(scene, entry)).getSize(new Vector3()).x;
    this.amend((text) => {
      this.chosen = freeName(text, entry.name);
      return duplicateEntry(text, entry, this.chosen, [toMicro(x + 1.25 * width), y, z]);
    });
  }

  private readonly write: Write = (entry, ...changes) =>
    this.amend((text) => changes.reduce((rest, [keys, value]) => setKey(rest, entry, keys, value), text));

  private amend(edit: (text: string) => string): void {
    if (this.document.hasError) return;
    this.player.setPlaying(false);
    this.document
      .loadEditor()
      .then((editor) => editor.amend(edit))
      .catch(report);
  }

  private readEntries(): void {
    const { keeper, hasError } = this.document;
    this.entries = this.isOpen && keeper && !hasError ? entriesOf(keeper.draft.good) : [];
    this.list.replaceChildren(
      new Option("Nothing selected", ""),
      ...this.entries.map(({ name }) => new Option(name, name)),
    );
    find("#build-blocked").hidden = !hasError;
    find("#build-controls").hidden = hasError;
    this.update();
  }

  private update(): void {
    const { entry, isActive, player } = this;
    const things = entry && player.run ? thingsOf(player.run.scene, entry) : [];
    const tools = entry ? toolsFor(entry) : [];
    const tool = tools.includes(this.tool) ? this.tool : "translate";
    this.handlesShown = isActive;
    if (entry && isActive) this.handles.show(entry, things.map(pieceOf), tool);
    else this.handles.hide();
    player.view.marked = entry && isActive ? boundsOf(things) : undefined;
    player.refresh();

    find("#tools").hidden = !this.isOpen;
    for (const each of ["translate", "rotate", "scale"] as const) {
      Object.assign(find(`#tool-${each}`), {
        ariaPressed: String(each === tool && tools.length > 0),
        disabled: !tools.includes(each),
      });
    }
    this.list.value = entry?.name ?? "";
    find("#entry").hidden = !entry;
    find("#build-hint").hidden = entry !== undefined;
    if (entry && player.run) this.form.show(entry, asDrawn(player.run, things[0]));
  }
}

function asDrawn(run: Run, thing: Thing | undefined): { color: string; mass: number } {
  if (!thing) return { color: "", mass: Number.NaN };
  const body = run.bodyNamed(thing.name);
  const index = [...run.scene.objects, ...run.scene.characters].indexOf(thing);
  return {
    color: thing.color || defaultColor(thing, index),
    mass: body === undefined ? Number.NaN : run.world.massProperties(body).mass,
  };
}
