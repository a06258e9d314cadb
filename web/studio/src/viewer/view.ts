// The picture of a run: its bodies, the layers over them, and the camera that the user steers.

import type { BodyId } from "hazumi";
import { Matrix4, Mesh, MeshBasicMaterial, Object3D, PlaneGeometry, Vector3, type WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Bodies } from "../drawing/bodies.ts";
import type { Layer } from "../drawing/layers.ts";
import { shapeBounds } from "../drawing/looks.ts";
import type { Models } from "../drawing/models.ts";
import { accent, ink } from "../drawing/palette.ts";
import { Sketch } from "../drawing/sketch.ts";
import { createRenderer, Stage } from "../drawing/stage.ts";
import type { Run } from "../simulation/run.ts";

export class View {
  readonly stage = new Stage();
  readonly orbit: OrbitControls;
  readonly layers = new Set<Layer>();
  readonly renderer: WebGLRenderer | undefined;
  private readonly sketch = new Sketch();
  /** Pales the bodies while layers are drawn over them. */
  private readonly veil = new Mesh(
    new PlaneGeometry(100, 100),
    new MeshBasicMaterial({ color: "#fff", opacity: 0.5, transparent: true, depthTest: false, toneMapped: false }),
  );
  private bodies: Bodies | undefined;
  private followed: { body: BodyId; at: Vector3 } | undefined;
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
    this.stage.add(this.sketch, this.stage.camera);
  }

  /** The camera stays where the user left it, unless `reframe`. */
  show(run: Run, models: Models | undefined, reframe: boolean): void {
    const bodies = new Bodies(run, models);
    this.bodies?.dispose();
    this.bodies = bodies;
    this.stage.add(bodies);
    this.outline = undefined;
    const body = run.bodyNamed(run.scene.camera?.follow ?? "");
    const at = reframe ? undefined : this.followed?.at;
    this.followed = body && { body, at: at ?? new Vector3(...run.world.state(body).position) };
    if (!reframe) return;
    this.stage.frame(run.scene);
    Object.assign(this.orbit, { minDistance: this.stage.distance / 50, maxDistance: this.stage.distance * 12 });
    this.orbit.update();
  }

  /** Turns the camera by angles in rad, and multiplies its distance. */
  move(left: number, up: number, zoom = 1): void {
    this.orbit.rotateLeft(left);
    this.orbit.rotateUp(up);
    this.orbit.dollyIn(zoom);
  }

  draw(run: Run, selected: BodyId | undefined): void {
    const { canvas, renderer, stage, sketch } = this;
    const { clientWidth, clientHeight } = canvas;
    if (!renderer || clientWidth === 0 || clientHeight === 0) return;
    const density = Math.min(devicePixelRatio, 2);
    if (canvas.width !== Math.floor(clientWidth * density) || canvas.height !== Math.floor(clientHeight * density)) {
      renderer.setDrawingBufferSize(clientWidth, clientHeight, density);
    }
    this.follow(run);
    // The middle of the picture is that of what the transport bar leaves free.
    stage.camera.setViewOffset(clientWidth, clientHeight, 0, 24, clientWidth, clientHeight);
    stage.focus(clientWidth / clientHeight);
    this.bodies?.update(stage.distance);
    this.veil.visible = this.layers.size > 0;
    this.veil.position.z = -2 * stage.camera.near;
    this.veil.scale.setScalar(stage.camera.near);
    sketch.redraw(stage.camera.position, stage.distance, () => {
      const geometry = this.layers.size > 0 ? run.world.debugGeometry() : undefined;
      if (geometry) for (const layer of this.layers) layer.draw(sketch.pen(layer.color), geometry);
      if (selected !== undefined) this.drawSelection(run, selected);
      if (!run.grab) return;
      sketch.pen(accent).line(run.grab.point(), run.grab.target);
      sketch.dot(run.grab.target);
    });
    renderer.render(stage, stage.camera);
  }

  private follow({ world }: Run): void {
    if (!this.followed) return;
    const { body, at } = this.followed;
    const shift = new Vector3(...world.interpolatedPose(body).position).sub(at);
    for (const point of [at, this.stage.target, this.stage.camera.position]) point.add(shift);
  }

  private drawSelection({ world }: Run, body: BodyId): void {
    if (this.outline?.body !== body) {
      const { shape, scale } = world.describe(body);
      this.outline = { body, bounds: shapeBounds(shape).applyMatrix4(new Matrix4().makeScale(...scale)) };
    }
    if (this.outline.bounds.isEmpty()) return;
    const pose = new Object3D();
    world.copyPose(body, pose);
    pose.updateMatrix();
    this.sketch
      .pen(ink)
      .box(this.outline.bounds.clone().expandByScalar(this.sketch.unit / 8), "bold", 0.2, pose.matrix);
  }
}
