// The picture of a run: its bodies, the layers over them, and the camera that the user steers.

import type { BodyId } from "hazumi";
import {
  type Box3,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  PlaneGeometry,
  Vector3,
  type WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Bodies } from "../drawing/bodies.ts";
import type { Layer } from "../drawing/layers.ts";
import { shapeBounds } from "../drawing/looks.ts";
import type { Models } from "../drawing/models.ts";
import { accent, ink } from "../drawing/palette.ts";
import { Sketch } from "../drawing/sketch.ts";
import { createRenderer, Stage } from "../drawing/stage.ts";
import type { Run } from "../simulation/run.ts";
import { Chase } from "./chase.ts";
import { Quality } from "./quality.ts";

/** The size of a card's picture. */
const [cardWidth, cardHeight] = [600, 400];

export class View {
  readonly stage = new Stage();
  readonly orbit: OrbitControls;
  readonly layers = new Set<Layer>();
  readonly renderer: WebGLRenderer | undefined;
  readonly quality = new Quality();
  /** What is drawn over the scene to help the user, and is left out of its picture. */
  readonly aids = new Group();
  /** A box to outline. */
  marked: Box3 | undefined;
  bodies: Bodies | undefined;
  private readonly chase = new Chase();
  private readonly sketch = new Sketch();
  /** Pales the bodies while layers are drawn over them. */
  private readonly veil = new Mesh(
    new PlaneGeometry(100, 100),
    new MeshBasicMaterial({ color: "#fff", opacity: 0.5, transparent: true, depthTest: false, toneMapped: false }),
  );
  /** The last run's bodies stay until the next one's are drawn, so that three.js keeps their shaders. */
  private retired: Bodies | undefined;
  private outline: { body: BodyId; bounds: ReturnType<typeof shapeBounds> } | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    onChange: () => void,
  ) {
    this.renderer = createRenderer(canvas);
    this.orbit = new OrbitControls(this.stage.camera, canvas);
    this.orbit.target = this.stage.target;
    this.orbit.addEventListener("change", onChange);
    canvas.addEventListener("webglcontextrestored", onChange);
    new ResizeObserver(onChange).observe(canvas);
    this.veil.renderOrder = 5;
    this.stage.camera.add(this.veil);
    this.stage.add(this.aids.add(this.sketch), this.stage.camera);
  }

  /** The camera stays where the user left it, unless `reframe`. */
  show(run: Run, models: Models | undefined, reframe: boolean): void {
    const bodies = new Bodies(run, this.stage.contactShadows, models);
    if (this.retired) this.bodies?.dispose();
    else this.retired = this.bodies?.removeFromParent();
    this.bodies = bodies;
    this.stage.add(bodies);
    this.outline = undefined;
    this.chase.begin(run);
    if (reframe) this.frame(run);
  }

  /** Brings the camera to a body, or else back to where the scene has it. */
  find(run: Run, body: BodyId | undefined): void {
    const bounds = body === undefined ? this.marked : this.boundsOf(run, body).applyMatrix4(poseOf(run, body));
    if (!bounds || bounds.isEmpty()) this.frame(run);
    else this.stage.fit(bounds.clone().expandByVector(bounds.getSize(new Vector3())));
    this.orbit.update();
  }

  /** Turns the camera by angles in rad, and multiplies its distance. */
  move(left: number, up: number, zoom = 1): void {
    this.orbit.rotateLeft(left);
    this.orbit.rotateUp(up);
    this.orbit.dollyIn(zoom);
  }

  draw(run: Run, selected: BodyId | undefined): void {
    const { canvas, renderer, stage, sketch, bodies } = this;
    const { clientWidth, clientHeight } = canvas;
    if (!renderer || !bodies || clientWidth === 0 || clientHeight === 0) return;
    const density = Math.min(devicePixelRatio, this.quality.level.density);
    stage.contactShadows.enabled = this.quality.level.contactShadows;
    if (canvas.width !== Math.floor(clientWidth * density) || canvas.height !== Math.floor(clientHeight * density)) {
      renderer.setDrawingBufferSize(clientWidth, clientHeight, density);
    }
    this.chase.move(run, stage);
    // The middle of the picture is that of what the transport bar leaves free.
    stage.camera.setViewOffset(clientWidth, clientHeight, 0, 24, clientWidth, clientHeight);
    stage.focus(clientWidth / clientHeight);
    bodies.update(stage.distance);
    this.veil.visible = this.layers.size > 0;
    this.veil.position.z = -2 * stage.camera.near;
    this.veil.scale.setScalar(stage.camera.near);
    sketch.redraw(stage.camera.position, stage.distance, () => {
      const geometry = this.layers.size > 0 ? run.world.debugGeometry() : undefined;
      if (geometry) for (const layer of this.layers) layer.draw(sketch.pen(layer.color), geometry);
      if (selected !== undefined) this.drawOutline(this.boundsOf(run, selected), poseOf(run, selected));
      if (this.marked) this.drawOutline(this.marked, new Matrix4());
      if (!run.grab) return;
      sketch.pen(accent).line(run.grab.point(), run.grab.target);
      sketch.dot(run.grab.target);
    });
    stage.render(renderer, bodies);
    this.retired?.dispose();
    this.retired = undefined;
  }

  /** The view's middle, for a card. It is taken before this returns. */
  async photograph(run: Run): Promise<Blob | undefined> {
    const { canvas, aids } = this;
    if (!this.renderer || canvas.clientWidth === 0) return undefined;
    aids.visible = false;
    this.draw(run, undefined);
    aids.visible = true;
    const card = new OffscreenCanvas(cardWidth, cardHeight);
    const zoom = Math.max(cardWidth / canvas.width, cardHeight / canvas.height);
    const [width, height] = [zoom * canvas.width, zoom * canvas.height];
    card.getContext("2d")?.drawImage(canvas, (cardWidth - width) / 2, (cardHeight - height) / 2, width, height);
    return card.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  }

  private frame({ scene }: Run): void {
    this.stage.frame(scene);
    this.chase.toStart();
    Object.assign(this.orbit, { minDistance: this.stage.distance / 50, maxDistance: this.stage.distance * 12 });
    this.orbit.update();
  }

  /** In the body's axes. */
  private boundsOf({ world }: Run, body: BodyId): Box3 {
    if (this.outline?.body !== body) {
      const { shape, scale } = world.describe(body);
      this.outline = { body, bounds: shapeBounds(shape).applyMatrix4(new Matrix4().makeScale(...scale)) };
    }
    return this.outline.bounds.clone();
  }

  private drawOutline(bounds: Box3, pose: Matrix4): void {
    if (!bounds.isEmpty())
      this.sketch.pen(ink).box(bounds.clone().expandByScalar(this.sketch.unit / 8), "bold", 0.2, pose);
  }
}

function poseOf({ world }: Run, body: BodyId): Matrix4 {
  const pose = new Object3D();
  world.copyPose(body, pose);
  pose.updateMatrix();
  return pose.matrix;
}
