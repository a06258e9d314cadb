// Still pictures of the fruits, for the chart and for the studio's link to the game.

import { OrthographicCamera, Quaternion, Scene, Vector2, Vector3, type WebGLRenderer } from "three";
import type { FruitMeshes } from "./fruit-meshes.ts";
import { fruitLights } from "./lights.ts";

export interface Sitter {
  kind: number;
  x: number;
  y: number;
  radius: number;
  /** rad, counter-clockwise */
  roll?: number;
}

/** The top of a fruit leans toward the viewer by this much, to show its leaves. */
export const nod = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 0.3);

/** Draws fruits on a new canvas. Places are in its pixels, from the bottom left. */
export function portrait(
  renderer: WebGLRenderer,
  meshes: FruitMeshes,
  [width, height]: [number, number],
  sitters: Sitter[],
): HTMLCanvasElement {
  meshes.empty();
  for (const { kind, x, y, radius, roll = 0 } of sitters) {
    const faceRotation = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), roll);
    const rotation = faceRotation.clone().multiply(nod);
    meshes.place(kind, "easy", {
      position: new Vector3(x, y, 0),
      rotation,
      faceRotation,
      scale: new Vector3().setScalar(radius),
    });
  }
  const [size, pixelRatio] = [renderer.getSize(new Vector2()), renderer.getPixelRatio()];
  renderer.setDrawingBufferSize(width, height, 1);
  renderer.render(new Scene().add(meshes, fruitLights()), new OrthographicCamera(0, width, height, 0, -width, width));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(renderer.domElement, 0, 0);
  renderer.setDrawingBufferSize(size.x, size.y, pixelRatio);
  return canvas;
}
