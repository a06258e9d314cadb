// Where the jar is seen from, and the way between the screen and the jar.

import { MathUtils, PerspectiveCamera, type Ray, Raycaster, Vector2, type Vector3 } from "three";
import { type Jar, jarOf } from "../rules/fruits.ts";

/** The classic game is seen from so far away that it looks flat. Half sizes are of what must stay in view. */
function viewOf({ mode, halfWidth, height }: Jar) {
  const centre = height / 2 + 1.25;
  return mode === "classic"
    ? { distance: 600, pitch: 0, centre, halfWidth: halfWidth + 1.2, halfHeight: height / 2 + 3.2 }
    : { distance: 60, pitch: 0.42, centre, halfWidth: halfWidth + 1.6, halfHeight: height / 2 + 4.5 };
}

export class JarCamera extends PerspectiveCamera {
  jar = jarOf("classic");
  /** rad about the jar's axis */
  yaw = 0;

  frame(aspect: number): void {
    const { distance, pitch, centre, halfWidth, halfHeight } = viewOf(this.jar);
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

  /** What is seen at a point of the screen, given as `toScreen` gives it. */
  rayThrough(x: number, y: number): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this);
    return caster.ray;
  }
}
