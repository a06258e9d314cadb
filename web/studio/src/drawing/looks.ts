// What a scene's object looks like, and how much room that takes.

import type { SceneObject, Shape } from "hazumi";
import { triangulate } from "hazumi";
import { Box3, Matrix4, Quaternion, Vector3 } from "three";

export function shapeOf(object: SceneObject): Shape {
  return object.look.type === "none" ? object.body.shape : object.look;
}

/** A field or a sensor that the scene gave no look is drawn as glass, or it would hide what is inside it. */
export function opacityOf(object: SceneObject): number {
  const { solid, sensor, fields, fluid } = object.body;
  const isZone = object.simulated && !(solid ?? !(sensor || fields.length > 0 || fluid));
  return isZone && object.opacity === 1 && object.look.type === "none" ? (fluid ? 0.45 : 0.16) : object.opacity;
}

const measured = new WeakMap<Shape, Box3>();

/** In the body's axes, before its scale. It is empty for what has no size, or no end. */
export function shapeBounds(shape: Shape): Box3 {
  const bounds = measured.get(shape) ?? new Box3();
  if (!measured.has(shape) && shape.type !== "none" && shape.type !== "plane") {
    bounds.setFromArray(triangulate(shape).vertices);
  }
  measured.set(shape, bounds);
  return bounds.clone();
}

/** As the scene starts. */
export function worldBounds(object: SceneObject): Box3 {
  const { position, rotation, scale } = object.body;
  const pose = new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...scale));
  return shapeBounds(shapeOf(object)).applyMatrix4(pose);
}
