// Lines and dots of a fixed width on the screen, drawn afresh for each frame over everything else.

import {
  type Box3,
  Color,
  Group,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Matrix4,
  Sphere,
  Vector3,
  type Vector3Like,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

/** Segments of one width. More than this would be a solid blot anyway. */
const capacity = 150_000;

class Strokes extends LineSegments2 {
  /** For each segment its start, its end and its colour. */
  private readonly buffer = new InstancedInterleavedBuffer(new Float32Array(9 * capacity), 9);

  constructor(linewidth: number) {
    const material = new LineMaterial({
      linewidth,
      vertexColors: true,
      transparent: true,
      depthTest: false,
      toneMapped: false,
    });
    super(new LineSegmentsGeometry(), material);
    const offsets = { instanceStart: 0, instanceEnd: 3, instanceColorStart: 6, instanceColorEnd: 6 };
    for (const [name, offset] of Object.entries(offsets)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 3, offset));
    }
    this.geometry.boundingSphere = new Sphere();
    this.frustumCulled = false;
    this.renderOrder = 10 + linewidth;
  }

  erase(): void {
    this.geometry.instanceCount = 0;
  }

  stroke(from: Vector3Like, to: Vector3Like, { r, g, b }: Color): void {
    if (this.geometry.instanceCount === capacity) return;
    this.buffer.array.set([from.x, from.y, from.z, to.x, to.y, to.z, r, g, b], 9 * this.geometry.instanceCount++);
  }

  finish(): void {
    this.visible = this.geometry.instanceCount > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, 9 * this.geometry.instanceCount);
    this.buffer.needsUpdate = true;
  }
}

export class Sketch extends Group {
  /** m; a length that looks small from where the camera is. */
  unit = 1;
  private readonly eye = new Vector3();
  private readonly thin = new Strokes(1.1);
  private readonly bold = new Strokes(2);
  private readonly dots = new Strokes(7);
  private readonly color = new Color();

  constructor() {
    super();
    this.add(this.thin, this.bold, this.dots);
  }

  /** Replaces the drawing with what `draw` makes. */
  redraw(eye: Vector3, distance: number, draw: () => void): void {
    const all = [this.thin, this.bold, this.dots];
    this.eye.copy(eye);
    this.unit = distance / 60;
    for (const strokes of all) strokes.erase();
    draw();
    for (const strokes of all) strokes.finish();
  }

  /** Sets the colour of what follows. */
  pen(color: string): this {
    this.color.set(color);
    return this;
  }

  line(from: Vector3, to: Vector3, weight: "thin" | "bold" = "bold"): void {
    if (!from.equals(to)) this[weight].stroke(from, to, this.color);
  }

  /** A very short line, which its round ends make a disc. */
  dot(at: Vector3): void {
    this.dots.stroke(at, at.clone().addScalar(this.unit / 100), this.color);
  }

  arrow(from: Vector3, span: Vector3): void {
    const tip = from.clone().add(span);
    const back = span
      .clone()
      .multiplyScalar(-0.35)
      .clampLength(0, this.unit * 0.55);
    const side = back
      .clone()
      .cross(tip.clone().sub(this.eye))
      .setLength(back.length() / 2);
    this.line(from, tip);
    this.line(tip, tip.clone().add(back).add(side));
    this.line(tip, tip.clone().add(back).sub(side));
  }

  /** `share` is how much of each edge is drawn from its ends: below 0.5 only the corners are. */
  box({ min, max }: Box3, weight: "thin" | "bold", share = 0.5, placement?: Matrix4): void {
    const corners = Array.from({ length: 8 }, (_, bits) => {
      const corner = new Vector3(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z);
      return placement ? corner.applyMatrix4(placement) : corner;
    });
    for (const [bits, corner] of corners.entries()) {
      for (const axis of [1, 2, 4]) {
        const other = corners[bits ^ axis] as Vector3;
        if (share < 0.5) this.line(corner, corner.clone().lerp(other, share), weight);
        else if (bits & axis) this.line(corner, other, weight);
      }
    }
  }
}
