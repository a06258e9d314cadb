// The light that every picture of the fruit shares.

import { DirectionalLight, Group, HemisphereLight } from "three";

/** It comes from the upper left of a camera on +z. */
export function fruitLights(): Group {
  const key = new DirectionalLight("#fff6e8", 1.6);
  key.position.set(-0.55, 0.8, 0.75);
  return new Group().add(key, new HemisphereLight("#fff", "#ffd2b4", 1.45));
}
