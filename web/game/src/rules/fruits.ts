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

/** Classic is flat, on the engine's axis locks. 3D has a round jar. Jelly has squashy fruit in the flat one. */
export const modes = ["classic", "3d", "jelly"] as const;
export type Mode = (typeof modes)[number];

/** A fruit's kind is its place in `fruitNames`. */
export const watermelon = fruitNames.length - 1;

/** Only the smallest kinds are dropped. */
export const droppedKinds = 5;

/** The floor is at y = 0, and the jar's axis is y. */
export interface Jar {
  /** The mode that it was made for. */
  mode: Exclude<Mode, "jelly">;
  halfWidth: number;
  /** Of the line that fruit must stay under. */
  height: number;
  /** Of the held fruit's centre. */
  dropHeight: number;
}

/** A game keeps the edition of the rules that it began under, so that stored games and links outlive a change. */
export const editions = [1, 2] as const;
export type Edition = (typeof editions)[number];
export const latestEdition: Edition = 2;

const flatJar: Jar = { mode: "classic", halfWidth: 6.5, height: 15, dropHeight: 16.8 };

/** A round jar holds far more than a flat one of its outline. The second is sized so that both games last as long. */
const roundJars: Record<Edition, Jar> = {
  1: { mode: "3d", halfWidth: 5, height: 15, dropHeight: 16.8 },
  2: { mode: "3d", halfWidth: 4, height: 10, dropHeight: 11.8 },
};

export function jarOf(mode: Mode, edition: Edition = latestEdition): Jar {
  return mode === "3d" ? roundJars[edition] : flatJar;
}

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
export function insideJar(jar: Jar, radius: number, x: number, z: number): [x: number, z: number] {
  const reach = jar.halfWidth - radius;
  const depth = jar.mode === "classic" ? 0 : z;
  const distance = Math.sqrt(x * x + depth * depth);
  const scale = distance > reach ? reach / distance : 1;
  return [x * scale, depth * scale];
}
