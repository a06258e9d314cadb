// The balls that the user throws: how one is launched, and when it is lost.

import type { BodyId, Scene, World } from "hazumi";
import { Box3, Vector3 } from "three";
import { worldBounds } from "../drawing/looks.ts";

/** A thrown ball takes the place of the oldest beyond these. */
export const maxBalls = 64;

export interface Ball {
  body: BodyId;
  radius: number;
  /** Where it was thrown from. */
  from: Vector3;
}

/** Lobs a ball that passes through `to`. */
export function launch(world: World, from: Vector3, to: Vector3, radius: number, mass: number): Ball {
  const gravity = new Vector3(...world.settings().gravity);
  const path = to.clone().sub(from);
  // The flight time at which the arc rises a twentieth of its length: g t^2 / 8 = length / 20.
  const seconds = Math.sqrt((0.4 * path.length()) / Math.max(gravity.length(), 9.81)) || 1;
  const body = world.addBody({
    shape: { type: "sphere", radius },
    position: from,
    velocity: path.divideScalar(seconds).addScaledVector(gravity, -seconds / 2),
    mass,
    material: { restitution: 0.4 },
    locks: {},
  });
  return { body, radius, from };
}

/** Heavy enough to matter: five typical bodies' worth, or a quarter of a pile of them. */
export function massToThrowAt(masses: number[]): number {
  const typical = masses.filter(Number.isFinite).sort((a, b) => a - b)[masses.length >> 1] ?? 1;
  return Math.min(typical * Math.max(5, masses.length / 4), 1e12);
}

/** The room that a scene takes as it starts. An endless plane counts where its origin is. */
export function roomOf({ objects }: Scene): Box3 {
  const room = new Box3();
  for (const object of objects) room.union(worldBounds(object)).expandByPoint(new Vector3(...object.body.position));
  return room;
}

/** A ball that has fallen past everything, or gone far off, would only gather energy and swamp the plots. */
export function isLost(world: World, { body, radius, from }: Ball, room: Box3): boolean {
  const state = world.state(body);
  const position = new Vector3(...state.position);
  const reach = room.clone().expandByPoint(from);
  const size = reach.getSize(new Vector3());
  const down = new Vector3(...world.settings().gravity).normalize();
  const halfDepth = (Math.abs(size.x * down.x) + Math.abs(size.y * down.y) + Math.abs(size.z * down.z)) / 2;
  const depth = position.clone().sub(reach.getCenter(new Vector3())).dot(down) - halfDepth;
  const hasFallen = depth > 4 * radius && down.dot(new Vector3(...state.velocity)) > 0;
  return hasFallen || reach.distanceToPoint(position) > 4 * size.length();
}
