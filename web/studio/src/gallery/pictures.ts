// The gallery's pictures. Each is rendered from its scene when it first comes into view, and then kept.

import { NoToneMapping, type WebGLRenderer } from "three";
import { element } from "../common/dom.ts";
import { Bodies } from "../drawing/bodies.ts";
import { createRenderer, Stage } from "../drawing/stage.ts";
import { pictures } from "../keeping/my-scenes.ts";
import { SceneReader } from "../simulation/reader.ts";
import { Run } from "../simulation/run.ts";
import type { Source } from "../simulation/source.ts";

const [width, height] = [600, 400];
/** A picture shows its scene this far in, or as far as a slow machine gets in `patienceMs`. */
const exposureSeconds = 1;
const patienceMs = 1500;

/** Kind, x, y, radius and roll of the heap on the game's card. */
const heap = [
  [10, 530, 135, 150, 0.15],
  [7, 304, 80, 83, -0.2],
  [4, 368, 240, 48, 0.3],
  [5, 610, 326, 58, -0.25],
  [1, 505, 313, 30, 0.4],
  [2, 188, 38, 38, 0.25],
  [0, 124, 25, 25, -0.2],
  [3, 560, 440, 42, 0.5],
] as const;

export class Pictures {
  private readonly stage = new Stage();

  /** Undefined without WebGL. */
  static create(): Pictures | undefined {
    const renderer = createRenderer(element("canvas"));
    return renderer && new Pictures(renderer);
  }

  private constructor(private readonly renderer: WebGLRenderer) {}

  async ofScene(source: Source): Promise<Blob> {
    // This file's address changes with each build of the site, and so with the engine and the drawing.
    const madeFrom = import.meta.url + source.text;
    const kept = await pictures.read(source.key);
    if (kept?.madeFrom === madeFrom) return kept.picture;
    const picture = await this.render(source);
    await pictures.write(source.key, { madeFrom, picture });
    return picture;
  }

  async ofFruit(): Promise<HTMLCanvasElement> {
    const [{ FruitMeshes }, { portrait }] = await Promise.all([
      import("../../../game/src/view/fruit-meshes.ts"),
      import("../../../game/src/view/portraits.ts"),
    ]);
    const { toneMapping } = this.renderer;
    this.renderer.toneMapping = NoToneMapping;
    const sitters = heap.map(([kind, x, y, radius, roll]) => ({ kind, x, y, radius, roll }));
    const canvas = portrait(this.renderer, new FruitMeshes(), [680, 500], sitters);
    this.renderer.toneMapping = toneMapping;
    return canvas;
  }

  private async render(source: Source): Promise<Blob> {
    const { renderer, stage } = this;
    const run = new Run((await new SceneReader(source).read(source.text)).scene);
    const deadline = performance.now() + patienceMs;
    const isExposed = () => run.world.time() >= exposureSeconds || performance.now() > deadline;
    while (!isExposed()) {
      // In slices, so that the page goes on scrolling.
      for (const end = performance.now() + 12; performance.now() < end && !isExposed(); ) run.world.step();
      await new Promise((resume) => setTimeout(resume));
    }
    const bodies = new Bodies(run, stage.contactShadows);
    stage.add(bodies).frame(run.scene);
    stage.focus(width / height);
    bodies.update(stage.distance * 1.5);
    renderer.setDrawingBufferSize(width, height, 1);
    stage.render(renderer, bodies);
    const picture = await new Promise<Blob | null>((done) => renderer.domElement.toBlob(done, "image/jpeg", 0.92));
    bodies.dispose();
    run.dispose();
    if (!picture) throw new Error(`No picture could be made of ${source.file}`);
    return picture;
  }
}
