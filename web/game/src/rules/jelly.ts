// A squashy fruit: a soft solid around a stone. Soft bodies have no axis locks, so its front and back are tied to the
// stone, which has. The stone is as large as the fruit, for the guide to find, and collides with nothing.

import type { BodyId, Quat, SoftBodyId, Vec3, World } from "hazumi";
import { droppedKinds, radiusOf } from "./fruits.ts";
import { fruitMass } from "./jar.ts";

/** The gap that the flesh keeps from all else. A fruit that falls the whole jar then needs no more substeps. */
export const peel = 0.06;

const stoneShare = 0.1;

/** Young's modulus times the radius. A small fruit is the denser, and has to bear the large ones. */
const firmness = 900;

/** A ball of radius 1: an octahedron whose triangles are quartered twice. The first two points are on the z axis. */
export const skin = quartered(
  quartered({
    points: [
      [0, 0, 1],
      [0, 0, -1],
      [1, 0, 0],
      [0, 1, 0],
      [-1, 0, 0],
      [0, -1, 0],
    ],
    triangles: [2, 3, 4, 5].flatMap((point): Triangle[] => {
      const next = point === 5 ? 2 : point + 1;
      return [
        [0, point, next],
        [1, next, point],
      ];
    }),
  }),
);

export class Jelly {
  /** The x, y and z of each point of the skin, and the same a tick ago. */
  points = new Float32Array(3 * skin.points.length);
  previous = new Float32Array(3 * skin.points.length);
  readonly softBody: SoftBodyId;
  private readonly world: World;

  /** Needs `await loadSoftEngine()` before the world is made. */
  static make(world: World, kind: number, position: Vec3, velocity: Vec3): { body: BodyId; jelly: Jelly } {
    const radius = radiusOf(kind);
    const mass = fruitMass(kind);
    const stone = { shape: { type: "sphere", radius }, mass: stoneShare * mass, filter: { mask: 0 } } as const;
    const body = world.addBody({ ...stone, position, velocity });
    const softBody = world.addSoftBody({
      type: "solid",
      position,
      velocity,
      points: skin.points.flat().map((part) => part * (radius - peel)),
      triangles: skin.triangles.flat(),
      ties: [0, 1].map((point) => ({ point, body })),
      mass: (1 - stoneShare) * mass,
      radius: peel,
      stiffness: firmness / radius,
      damping: 0.2,
      // Even, so that there are nodes on the axis. The smallest cell sets the substep of the whole jar.
      resolution: kind < droppedKinds ? 2 : 4,
      material: { staticFriction: 0.2, dynamicFriction: 0.2 },
    });
    return { body, jelly: new Jelly(world, softBody) };
  }

  constructor(world: World, softBody: SoftBodyId) {
    this.world = world;
    this.softBody = softBody;
    world.copyPoints(softBody, this.points);
    this.previous.set(this.points);
  }

  /** After each step. */
  read(): void {
    [this.points, this.previous] = [this.previous, this.points];
    this.world.copyPoints(this.softBody, this.points);
  }

  /** How far it reaches from `centre` along the unit direction (x, y). */
  reach(centre: Vec3, x: number, y: number): number {
    let most = 0;
    for (let at = 0; at < this.points.length; at += 3) {
      const along = ((this.points[at] as number) - centre[0]) * x + ((this.points[at + 1] as number) - centre[1]) * y;
      most = Math.max(most, along);
    }
    return most + peel;
  }

  /** The turn about z that fits its skin best. The skin's points at rest sum to zero, so its centre does not matter. */
  rotation(): Quat {
    let [cosine, sine] = [0, 0];
    for (const [index, [restX, restY]] of skin.points.entries()) {
      const [x, y] = [this.points[3 * index] as number, this.points[3 * index + 1] as number];
      cosine += restX * x + restY * y;
      sine += restX * y - restY * x;
    }
    // The half angle bisects (1, 0) and (cosine, sine).
    const w = cosine + Math.sqrt(cosine * cosine + sine * sine);
    const length = Math.sqrt(w * w + sine * sine);
    return length > 0 ? [0, 0, sine / length, w / length] : [0, 0, 1, 0];
  }
}

type Triangle = [number, number, number];

interface Ball {
  points: Vec3[];
  triangles: Triangle[];
}

function quartered(ball: Ball): Ball {
  const points = [...ball.points];
  const middles = new Map<string, number>();
  const middle = (a: number, b: number) => {
    const key = `${Math.min(a, b)} ${Math.max(a, b)}`;
    if (!middles.has(key)) {
      const [p, q] = [points[a] as Vec3, points[b] as Vec3];
      const [x, y, z] = [p[0] + q[0], p[1] + q[1], p[2] + q[2]];
      const length = Math.sqrt(x * x + y * y + z * z);
      middles.set(key, points.push([x / length, y / length, z / length]) - 1);
    }
    return middles.get(key) as number;
  };
  const triangles = ball.triangles.flatMap(([a, b, c]): Triangle[] => {
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    return [
      [a, ab, ca],
      [b, bc, ab],
      [c, ca, bc],
      [ab, bc, ca],
    ];
  });
  return { points, triangles };
}
