// What a point of the screen aims at. The guide's line always passes through the pointer.

import { Plane, type Ray, Sphere, Vector3 } from "three";
import type { Jar } from "../rules/fruits.ts";
import { type Fruit, isFalling } from "../rules/game.ts";

/**
 * The place that `ray` points at: a fruit, or else the floor, or else the jar's mouth. Between the floor and the mouth
 * nothing tells the depth, so it is halfway back.
 */
export function aimAlong(ray: Ray, jar: Jar, fruits: Fruit[]): [x: number, z: number] {
  const seen = jar.mode === "3d" ? (onFruit(ray, jar, fruits) ?? onFloor(ray, jar) ?? inMouth(ray, jar)) : undefined;
  const { x, z } = seen ?? halfwayBack(ray);
  return [x, z];
}

/** The ray's nearest point to the centre, not its point on the skin, from which a drop would glance off forward. */
function onFruit(ray: Ray, jar: Jar, fruits: Fruit[]): Vector3 | undefined {
  let nearest: Vector3 | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const fruit of fruits) {
    if (isFalling(fruit) || fruit.position[1] > jar.height) continue;
    const centre = new Vector3(...fruit.position);
    const distance = ray.intersectSphere(new Sphere(centre, fruit.radius), new Vector3())?.distanceTo(ray.origin);
    if (distance !== undefined && distance < least) [nearest, least] = [centre, distance];
  }
  return nearest && ray.closestPointToPoint(nearest, new Vector3());
}

/** The table in front of the jar counts too, so that a finger need not cover the spot. */
function onFloor(ray: Ray, jar: Jar): Vector3 | undefined {
  const point = atHeight(ray, 0);
  return point && (isInside(point, jar) || point.dot(ray.origin) > 0) ? point : undefined;
}

function inMouth(ray: Ray, jar: Jar): Vector3 | undefined {
  const point = atHeight(ray, jar.height);
  return point && isInside(point, jar) ? point : undefined;
}

/** On the upright plane through the jar's axis that faces the camera. */
function halfwayBack(ray: Ray): Vector3 {
  return ray.intersectPlane(new Plane(ray.origin.clone().setY(0).normalize()), new Vector3()) ?? new Vector3();
}

function atHeight(ray: Ray, y: number): Vector3 | null {
  return ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -y), new Vector3());
}

function isInside({ x, z }: Vector3, jar: Jar): boolean {
  return Math.hypot(x, z) <= jar.halfWidth;
}
