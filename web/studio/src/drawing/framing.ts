// Where a camera should stand to see a scene that names no place for it.

import type { Scene } from "hazumi";
import { Box3, Vector3 } from "three";
import { worldBounds } from "./looks.ts";

/** All that can move, and the ground that it will fall on. */
export function boundsOfAction({ objects, characters, softBodies = [] }: Scene): Box3 {
  const isScenery = ({ body, simulated }: Scene["objects"][number]) => !simulated || body.motion === "fixed";
  const bounds = new Box3();
  for (const { character } of characters) {
    const feet = new Vector3(...character.position);
    bounds.expandByPoint(feet).expandByPoint(feet.setY(feet.y + character.height));
  }
  for (const object of objects) if (!isScenery(object)) bounds.union(worldBounds(object));
  for (const { softBody } of softBodies) {
    bounds.union(new Box3().setFromArray(softBody.points).translate(new Vector3(...softBody.position)));
  }
  if (bounds.isEmpty()) return objects.reduce((all, object) => all.union(worldBounds(object)), bounds);

  const centre = bounds.getCenter(new Vector3());
  const tops = objects.flatMap((object) => {
    if (!object.simulated || !isScenery(object)) return [];
    if (object.body.shape.type === "plane") return object.body.position[1];
    const box = worldBounds(object);
    return box.containsPoint(centre.clone().setY(box.max.y)) ? box.max.y : [];
  });
  const landing = tops.reduce((highest, top) => (top <= bounds.min.y ? Math.max(highest, top) : highest), -Infinity);
  if (Number.isFinite(landing)) bounds.min.y = landing;
  return bounds;
}
