// The eleven fruits and their jar. The unit of length is the width of a cherry.

export const fruitNames = [
  "cherry",
  "strawberry",
  "grapes",
  "lemon",
  "orange",
  "apple",
  "pear",
  "peach",
  "pineapple",
  "melon",
  "watermelon",
] as const;

export type FruitName = (typeof fruitNames)[number];

/** Classic is flat, on the engine's axis locks. 3D has a round jar. */
export const modes = ["classic", "3d"] as const;
export type Mode = (typeof modes)[number];

/** A fruit's kind is its place in `fruitNames`. */
export const watermelon = fruitNames.length - 1;

/** Only the smallest kinds are dropped. */
export const droppedKinds = 5;

/**
 * The floor is at y = 0, and the jar's axis is y. The round jar is the narrower: at the flat one's width it has so much
 * room that watermelons vanish as fast as fruit is dropped, and even careless play hardly ever ends.
 */
export const jar = { halfWidth: { classic: 6.5, "3d": 5 }, height: 15 } as const;

/** The height of the held fruit's centre. */
export const dropHeight = 16.8;

export function radiusOf(kind: number): number {
  // A loop, because Math.pow may round differently from one browser to the next.
  let radius = 0.5;
  for (let size = 0; size < kind; size++) radius *= 1.22;
  return radius;
}

/** The score for merging two of a kind: the triangular numbers 1, 3, 6, … 66. */
export function pointsFor(kind: number): number {
  return ((kind + 1) * (kind + 2)) / 2;
}

/** The point nearest to (x, z) at which a fruit of that radius is clear of the wall. */
export function insideJar(mode: Mode, radius: number, x: number, z: number): [x: number, z: number] {
  const reach = jar.halfWidth[mode] - radius;
  const depth = mode === "classic" ? 0 : z;
  const distance = Math.sqrt(x * x + depth * depth);
  const scale = distance > reach ? reach / distance : 1;
  return [x * scale, depth * scale];
}
