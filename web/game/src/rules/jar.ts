// The jar and the fruits as the engine sees them.

import { type BodyDef, type Input, rotationAbout, World } from "hazumi";
import { type Jar, radiusOf } from "./fruits.ts";

/** A jar is a ring of boxes. The round one's corners are at most 0.024 further out than its sides. */
export const sidesOf: Record<Jar["mode"], number> = { classic: 2, "3d": 32 };

/** The walls go on far above the glass that is drawn, so nothing can be thrown out. */
const wall = { thickness: 4, height: 80 };

/** A fruit falls the flat jar's height in 0.8 s. */
const gravity = 45;

const skin = { restitution: 0.1, staticFriction: 0.3, dynamicFriction: 0.3, rollingResistance: 0.004 };

/** With friction, a row of fruits that swells from wall to wall would lock in place instead of buckling. */
const glass = { restitution: 0.1, staticFriction: 0, dynamicFriction: 0, frictionCombine: "minimum" } as const;

/** Needs `await loadEngine()` first. */
export function createJar({ mode, halfWidth }: Jar): World {
  const locks = mode === "classic" ? { position: { z: true }, rotation: { x: true, y: true } } : {};
  const world = new World({ gravity: [0, -gravity, 0], locks, minHitSpeed: 2 });
  world.addBody({ shape: { type: "plane" }, motion: "fixed", material: { ...skin, rollingResistance: 0.04 } });

  const sides = sidesOf[mode];
  const size = [wall.thickness, wall.height, mode === "classic" ? 10 : 1.1];
  const offset = [halfWidth + wall.thickness / 2, wall.height / 2 - 1, 0];
  for (let side = 0; side < sides; side++) {
    const rotation = rotationAbout([0, 1, 0], (2 * Math.PI * side) / sides);
    world.addBody({ shape: { type: "box", size, offset }, motion: "fixed", rotation, material: glass });
  }
  return world;
}

/** By area, not volume: a watermelon then outweighs a cherry 53 times instead of 390, and a cherry can nudge it. */
export function fruitMass(kind: number): number {
  return radiusOf(kind) * radiusOf(kind);
}

export function fruitBody(kind: number): Input<BodyDef> {
  return {
    shape: { type: "sphere", radius: radiusOf(kind) },
    mass: fruitMass(kind),
    material: skin,
    linearDamping: 0.25,
    angularDamping: 0.8,
  };
}
