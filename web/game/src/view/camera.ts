// Where the jar is seen from, and what a point of the screen aims at.

import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { dropHeight, jar, type Mode } from "../rules/fruits.ts";

/** The classic game is seen from so far away that it looks flat. Half sizes are of what must stay in view. */
const views = {
  classic: { distance: 600, pitch: 0, centre: 8.75, halfWidth: 7.7, halfHeight: 10.7 },
  "3d": { distance: 60, pitch: 0.42, centre: 8.8, halfWidth: 6.6, halfHeight: 12 },
};

export class JarCamera extends PerspectiveCamera {
  mode: Mode = "classic";
  /** rad about the jar's axis */
  yaw = 0;

  frame(aspect: number): void {
    const { distance, pitch, centre, halfWidth, halfHeight } = views[this.mode];
    this.aspect = aspect;
    this.fov = 2 * MathUtils.radToDeg(Math.atan(Math.max(halfHeight, halfWidth / aspect) / distance));
    [this.near, this.far] = [distance - 30, distance + 30];
    this.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, this.yaw).y += centre;
    this.lookAt(0, centre, 0);
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }

  /** Turns a step to the right and toward the player into one along x and z. */
  fromView(right: number, nearer: number): [x: number, z: number] {
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    return [right * cos + nearer * sin, nearer * cos - right * sin];
  }

  /** A point of the jar on the screen, from (0, 0) at the top left to (1, 1). */
  toScreen(point: Vector3): [x: number, y: number] {
    const { x, y } = point.clone().project(this);
    return [(x + 1) / 2, (1 - y) / 2];
  }

  /**
   * Seen from the side, the jar's mouth is too thin an ellipse to aim in, and a finger would hide the fruit. So the
   * jar's whole height on the screen stands for its depth: the higher, the further back.
   */
  aimAt(x: number, y: number): [x: number, z: number] {
    const reach = jar.halfWidth[this.mode];
    const [edgeX, edgeZ] = this.fromView(reach, 0);
    const [edge] = this.toScreen(new Vector3(edgeX, dropHeight, edgeZ));
    const [, top] = this.toScreen(new Vector3(0, dropHeight, 0));
    const [, bottom] = this.toScreen(new Vector3());
    const nearer = MathUtils.clamp(MathUtils.mapLinear(y, top, bottom, -1, 1), -1, 1);
    return this.fromView(((x - 0.5) / (edge - 0.5)) * reach, this.mode === "3d" ? nearer * reach : 0);
  }
}
