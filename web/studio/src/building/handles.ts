// The handles that move, turn and scale an entry in the view. A ghost of it follows them until they are let go.

import type { Input, Shape, Vec3 } from "hazumi";
import { geometryFromShape } from "hazumi/three";
import {
  type BufferGeometry,
  Euler,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  Plane,
  Quaternion,
  Vector3,
} from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { rounded, toMicro } from "../common/numbers.ts";
import { accent } from "../drawing/palette.ts";
import { anglesOf, type Entry } from "../text/entries.ts";
import type { View } from "../viewer/view.ts";

export type Tool = "translate" | "rotate" | "scale";

/** One of the things that an entry stands for. */
export interface Piece {
  shape: Input<Shape>;
  position: Vec3;
  rotation: number[];
  scale: Vec3;
}

const keyOfTool = { translate: "initPos", rotate: "initRot", scale: "initScale" } as const;
/** More would not show the place any better. */
const mostGhosts = 200;
const turnStep = MathUtils.degToRad(5);
const scaleStep = 0.05;

/** A group has no scale, and a character stays upright. */
export function toolsFor({ kind }: Entry): Tool[] {
  return (["translate", "rotate", "scale"] as const).slice(0, { object: 3, group: 2, character: 1 }[kind]);
}

export class Handles {
  private readonly controls: TransformControls;
  /** It has the entry's position and rotation. Its scale is a factor on the entry's. */
  private readonly grip = new Object3D();
  private readonly ghosts = new Group();
  private readonly ghostly = new MeshBasicMaterial({
    color: accent,
    opacity: 0.4,
    transparent: true,
    depthWrite: false,
  });
  private held: { entry: Entry; pieces: Piece[]; position: Vector3; rotation: Quaternion } | undefined;
  /** From the centre of a ring to where it was caught. */
  private spoke: Vector3 | undefined;

  constructor(
    view: View,
    refresh: () => void,
    private readonly onDrop: (key: string, value: number[]) => void,
  ) {
    const controls = new TransformControls(view.stage.camera, view.canvas);
    this.controls = Object.assign(controls, {
      translationSnap: 0.05,
      rotationSnap: turnStep,
      scaleSnap: scaleStep,
    });
    controls.size = matchMedia("(pointer: coarse)").matches ? 1.5 : 1;
    controls.addEventListener("change", refresh);
    controls.addEventListener("mouseDown", () => {
      this.spoke = this.spokeUnderPointer();
    });
    controls.addEventListener("objectChange", () => {
      this.followRing();
      this.moveGhosts();
    });
    controls.addEventListener("dragging-changed", ({ value }) => {
      view.orbit.enabled = !value;
      if (!value) this.drop();
    });
    // The browser may take a touch away in mid-drag.
    view.canvas.addEventListener("pointercancel", () => controls.pointerUp(null));
    view.aids.add(this.grip, this.ghosts, controls.getHelper());
  }

  get isDragging(): boolean {
    return this.controls.dragging;
  }

  show(entry: Entry, pieces: Piece[], tool: Tool): void {
    const position = new Vector3(...(entry.get<Vec3>("initPos") ?? [0, 0, 0]));
    const rotation = new Quaternion().setFromEuler(new Euler(...anglesOf(entry)));
    this.held = { entry, pieces: pieces.slice(0, mostGhosts), position, rotation };
    this.grip.position.copy(position);
    this.grip.quaternion.copy(rotation);
    this.grip.scale.setScalar(1);
    this.controls.attach(this.grip).setMode(tool);
  }

  hide(): void {
    this.held = undefined;
    this.controls.detach();
  }

  private ringAxis(): Vector3 | undefined {
    const index = ["X", "Y", "Z"].indexOf(this.controls.axis ?? "");
    return this.controls.mode === "rotate" && index >= 0 ? new Vector3().setComponent(index, 1) : undefined;
  }

  /** Undefined for a ring that is seen nearly edge on, where a pixel would be a large angle. */
  private spokeUnderPointer(): Vector3 | undefined {
    const [axis, { ray }, centre] = [this.ringAxis(), this.controls.getRaycaster(), this.grip.position];
    if (!axis || Math.abs(axis.dot(ray.direction)) < 0.2) return undefined;
    return ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(axis, centre), new Vector3())?.sub(centre);
  }

  /** three.js turns by how far the pointer went one way. This keeps the point that was caught under the pointer. */
  private followRing(): void {
    const [axis, from, to] = [this.ringAxis(), this.spoke, this.spokeUnderPointer()];
    if (!this.held || !axis || !from || !to) return;
    const angle = Math.atan2(from.clone().cross(to).dot(axis), from.dot(to));
    this.grip.quaternion.setFromAxisAngle(axis, Math.round(angle / turnStep) * turnStep).multiply(this.held.rotation);
  }

  /** A group turns as one. Each copy of an object turns and grows about its own origin. */
  private moveGhosts(): void {
    if (!this.held) return;
    const { entry, pieces, position, rotation } = this.held;
    const { grip, ghosts } = this;
    grip.scale.max(new Vector3().setScalar(scaleStep));
    if (ghosts.children.length === 0) this.raiseGhosts(pieces);
    const turn = grip.quaternion.clone().multiply(rotation.clone().invert());
    for (const [index, piece] of pieces.entries()) {
      const ghost = ghosts.children[index] as Object3D;
      ghost.position.fromArray(piece.position).sub(position);
      if (entry.kind === "group") ghost.position.applyQuaternion(turn);
      ghost.position.add(grip.position);
      ghost.quaternion.fromArray(piece.rotation).premultiply(turn);
      ghost.scale.fromArray(piece.scale).multiply(grip.scale);
    }
  }

  private raiseGhosts(pieces: Piece[]): void {
    let geometry: BufferGeometry | undefined;
    for (const { shape } of pieces) {
      if (!geometry || this.held?.entry.kind === "group") geometry = geometryFromShape(shape);
      this.ghosts.add(new Mesh(geometry, this.ghostly));
    }
  }

  private drop(): void {
    const { grip, ghosts, held } = this;
    if (ghosts.children.length === 0) return;
    for (const ghost of ghosts.children as Mesh[]) ghost.geometry.dispose();
    ghosts.clear();
    if (!held) return;
    const { x, y, z } = grip.rotation;
    const scale = new Vector3(...(held.entry.get<Vec3>("initScale") ?? [1, 1, 1])).multiply(grip.scale);
    const values = {
      translate: grip.position.toArray().map(toMicro),
      rotate: [x, y, z].map(toMicro),
      scale: scale.toArray().map((factor) => rounded(factor, 6)),
    };
    this.onDrop(keyOfTool[this.controls.mode], values[this.controls.mode]);
  }
}
