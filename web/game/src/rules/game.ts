// The rules. They know no page and no renderer, and use only arithmetic that every browser rounds alike.

import { type BodyId, type Pose, simulationVersion, type Vec3, type World } from "hazumi";
import { fromBase64, toBase64 } from "./base64.ts";
import { ticksPerSecond } from "./clock.ts";
import {
  fruitNames,
  insideJar,
  type Jar,
  jarOf,
  latestEdition,
  type Mode,
  pointsFor,
  radiusOf,
  watermelon,
} from "./fruits.ts";
import { createJar, fruitBody } from "./jar.ts";
import { Jelly } from "./jelly.ts";
import { dealtKind, randomAt } from "./random.ts";
import { aimSteps, type GameRecord, type SavedFruit, type SavedGame } from "./record.ts";

export const swellTicks = 6;
/** Between drops; long enough for the last fruit to fall clear of the next. */
export const reloadTicks = 27;
/** A falling fruit is over the line for less than this. */
export const warningTicks = 36;
export const losingTicks = 130;

/** Upward; it carries a fruit less than the width of a cherry. */
const maxLeapSpeed = 8;

/** Fruits this close are touching, as the engine may leave a hair between resting bodies. */
export const touchingGap = 0.02;

export interface Fruit extends Pose {
  body: BodyId;
  /** In Jelly, once it has swollen to its full size. Its body is then its stone. */
  jelly?: Jelly;
  kind: number;
  /** Less than its kind's while it swells. */
  radius: number;
  /** A tick ago, for drawing between ticks. */
  previous: Pose;
  swelling: number;
  overLine: number;
}

export interface Merge {
  /** Of the two that merged. */
  kind: number;
  position: Vec3;
  points: number;
}

export class Game {
  readonly world: World;
  readonly jar: Jar;
  readonly record: GameRecord;
  fruits: Fruit[] = [];
  tick = 0;
  score = 0;
  drops = 0;
  /** The largest kind that has been in the jar. */
  largest = 0;
  over = false;
  /** Nothing will happen before the next drop, so there is no need to step. */
  resting = false;
  private lastDropTick: number;
  private poses = new Float64Array();

  static start(mode: Mode, seed: number, edition = latestEdition): Game {
    const empty = { moves: [], tick: 0, score: 0, largest: 0, over: false, fruits: [] };
    return new Game({ mode, edition, seed, simulationVersion, ...empty });
  }

  /** Throws if a game of Jelly has a `world` that is damaged. */
  static resume(saved: SavedGame): Game {
    // A lost game is only looked at, so its record stays as it was.
    if (saved.over) return new Game(saved);
    return new Game({
      ...saved,
      simulationVersion: saved.simulationVersion === simulationVersion ? simulationVersion : 0,
      moves: [...saved.moves, { type: "resume", tick: saved.tick }],
    });
  }

  private constructor({ tick, score, largest, over, fruits, world, ...record }: SavedGame) {
    this.jar = jarOf(record.mode, record.edition);
    this.world = createJar(this.jar);
    this.record = record;
    this.tick = tick;
    this.score = score;
    this.largest = largest;
    this.over = over;
    const drops = record.moves.filter((move) => move.type === "drop");
    this.drops = drops.length;
    this.lastDropTick = drops.at(-1)?.tick ?? -reloadTicks;
    if (world !== undefined) this.world.loadState(fromBase64(world));
    for (const fruit of fruits) world === undefined ? this.add(fruit) : this.adopt(fruit);
  }

  get held(): number {
    return dealtKind(this.record.seed, this.drops);
  }

  get next(): number {
    return dealtKind(this.record.seed, this.drops + 1);
  }

  get ticksSinceDrop(): number {
    return this.tick - this.lastDropTick;
  }

  get canDrop(): boolean {
    return !this.over && this.ticksSinceDrop >= reloadTicks;
  }

  get inDanger(): boolean {
    return this.fruits.some((fruit) => fruit.overLine >= warningTicks);
  }

  /** The speed of the hardest blow in the last tick. Soft bodies make no hits, so it is by how much one was slowed. */
  get hardestBlow(): number {
    const stops = this.fruits.map(({ jelly, body, position, previous }) =>
      jelly ? this.world.state(body).velocity[1] - (position[1] - previous.position[1]) * ticksPerSecond : 0,
    );
    return Math.max(0, ...this.world.hits().map((hit) => hit.speed), ...stops);
  }

  /** Where the held fruit's centre would be when it first touches something, and the fruit that would be. */
  landing(x: number, z: number): { height: number; on: Fruit | undefined } {
    const { dropHeight } = this.jar;
    const radius = radiusOf(this.held);
    const [atX, atZ] = insideJar(this.jar, radius, x, z);
    // A shade smaller than the fruit, so that it slips past a wall that it is held against.
    const probe = { type: "sphere", radius: radius - 0.02 } as const;
    const hit = this.world.castShape(probe, [0, 0, 0, 1], { origin: [atX, dropHeight, atZ] });
    return { height: dropHeight - (hit?.distance ?? 0), on: this.fruitOf(hit?.feature.body) };
  }

  /** Lets go of the held fruit, as near to (x, z) as the jar allows. Returns false if there is none yet. */
  drop(x: number, z = 0): boolean {
    if (!this.canDrop) return false;
    const reach = this.jar.halfWidth;
    const whole = (value: number) => Math.round(Math.min(Math.max(value, -reach), reach) * aimSteps) + 0;
    const move = { type: "drop", tick: this.tick, x: whole(x), z: this.record.mode === "3d" ? whole(z) : 0 } as const;
    // Fruits dropped on one spot would balance in a tower, so each strays by a hair.
    const stray = (index: number) => (randomAt(~this.record.seed, 2 * this.drops + index) - 0.5) / aimSteps;
    const radius = radiusOf(this.held);
    const [atX, atZ] = insideJar(this.jar, radius, move.x / aimSteps + stray(0), move.z / aimSteps + stray(1));
    this.add({ ...atRest, kind: this.held, position: [atX, this.jar.dropHeight, atZ] });
    this.record.moves.push(move);
    this.drops++;
    this.lastDropTick = this.tick;
    this.resting = false;
    return true;
  }

  /** Moves on by one tick. */
  step(): Merge[] {
    if (this.over) return [];
    this.swell();
    this.world.step();
    this.tick++;
    this.readPoses();
    this.tameLeaps();
    const merges = this.touchingPairs().map(([a, b]) => this.merge(a, b));
    for (const fruit of this.fruits) {
      fruit.overLine = fruit.position[1] + reachOf(fruit, 0, 1) > this.jar.height ? fruit.overLine + 1 : 0;
      this.over ||= fruit.overLine >= losingTicks;
    }
    this.resting =
      this.canDrop &&
      merges.length === 0 &&
      this.fruits.every((fruit) => fruit.overLine === 0 && fruit.swelling === 0) &&
      this.world.statistics().awakeBodies === 0;
    return merges;
  }

  save(): SavedGame {
    const whole = this.record.mode === "jelly";
    const fruits = this.fruits.map(({ body, jelly, kind, swelling, overLine }): SavedFruit => {
      const { position, rotation, velocity, angularVelocity } = this.world.state(body);
      const ids = whole && { body, softBody: jelly?.softBody };
      return { kind, position, rotation, velocity, angularVelocity, swelling, overLine, ...ids };
    });
    const { tick, score, largest, over } = this;
    // Through JSON, which turns -0 into 0, so that a replay resumes from the very bits that storage gave back.
    const saved = JSON.parse(JSON.stringify({ ...this.record, tick, score, largest, over, fruits }));
    return whole ? { ...saved, world: toBase64(this.world.saveState()) } : saved;
  }

  dispose(): void {
    this.world.dispose();
  }

  private add({ kind, position, rotation, velocity, angularVelocity, swelling, overLine }: SavedFruit): void {
    const size = swollenShare(swelling);
    const state = { position, rotation, velocity, angularVelocity, scale: [size, size, size] };
    const body = this.world.addBody({ ...fruitBody(kind), ...state });
    const radius = radiusOf(kind) * size;
    this.largest = Math.max(this.largest, kind);
    const fruit = { body, kind, radius, position, rotation, previous: { position, rotation }, swelling, overLine };
    this.fruits.push(fruit);
    this.soften(fruit);
  }

  /** Takes on a fruit that came with a saved world. */
  private adopt({ kind, body, softBody, swelling, overLine }: SavedFruit): void {
    if (body === undefined) throw new Error("a fruit of a saved world has no body");
    const jelly = softBody === undefined ? undefined : new Jelly(this.world, softBody);
    const { position, rotation } = this.world.state(body);
    const pose = { position, rotation: jelly?.rotation() ?? rotation };
    const radius = radiusOf(kind) * swollenShare(swelling);
    this.fruits.push({ body, jelly, kind, radius, ...pose, previous: pose, swelling, overLine });
  }

  /** A soft body cannot be scaled. So a fruit of Jelly is rigid while it swells, and has made its room by the end. */
  private soften(fruit: Fruit): void {
    if (this.record.mode !== "jelly" || fruit.swelling > 0) return;
    const { position, velocity } = this.world.state(fruit.body);
    this.world.removeBody(fruit.body);
    Object.assign(fruit, Jelly.make(this.world, fruit.kind, position, velocity));
  }

  private fruitOf(body: BodyId | undefined): Fruit | undefined {
    return this.fruits.find((fruit) => fruit.body === body);
  }

  private swell(): void {
    for (const fruit of this.fruits) {
      if (fruit.swelling === 0) continue;
      const size = swollenShare(--fruit.swelling);
      this.world.setScale(fruit.body, size);
      fruit.radius = radiusOf(fruit.kind) * size;
      this.soften(fruit);
    }
  }

  private readPoses(): void {
    if (this.poses.length < 7 * this.fruits.length) this.poses = new Float64Array(14 * this.fruits.length);
    const bodies = this.fruits.map((fruit) => fruit.body);
    this.world.copyPoses(bodies, this.poses);
    for (const [index, fruit] of this.fruits.entries()) {
      const at = (offset: number) => this.poses[7 * index + offset] as number;
      fruit.previous = { position: fruit.position, rotation: fruit.rotation };
      fruit.position = [at(0), at(1), at(2)];
      fruit.jelly?.read();
      fruit.rotation = fruit.jelly?.rotation() ?? [at(3), at(4), at(5), at(6)];
    }
  }

  /** A small fruit that is pinched between large ones would shoot up like a pip. */
  private tameLeaps(): void {
    for (const { body, position, previous } of this.fruits) {
      if ((position[1] - previous.position[1]) * ticksPerSecond < maxLeapSpeed / 2) continue;
      const [x, y, z] = this.world.state(body).velocity;
      if (y > maxLeapSpeed) this.world.setVelocity(body, [x, maxLeapSpeed, z]);
    }
  }

  /**
   * Pairs of equal fruits that touch, with no fruit in two. Hits find those that met and bounced apart within the
   * step, and distances find those that made no event: asleep, or made a moment ago.
   */
  private touchingPairs(): [Fruit, Fruit][] {
    const pairs: [Fruit, Fruit][] = [];
    const taken = new Set<Fruit>();
    const offer = (a: Fruit | undefined, b: Fruit | undefined) => {
      if (!a || !b || a.kind !== b.kind || taken.has(a) || taken.has(b)) return;
      taken.add(a).add(b);
      pairs.push([a, b]);
    };
    for (const hit of this.world.hits()) offer(this.fruitOf(hit.a.body), this.fruitOf(hit.b.body));
    const byKind = fruitNames.map((): Fruit[] => []);
    for (const fruit of this.fruits) {
      const equals = byKind[fruit.kind] as Fruit[];
      for (const other of equals) if (gapBetween(other, fruit) <= touchingGap) offer(other, fruit);
      equals.push(fruit);
    }
    return pairs;
  }

  private merge(a: Fruit, b: Fruit): Merge {
    const position = midway(a.position, b.position);
    // Half of the pair's mean velocity, so that a fruit that fell from high up does not drive the new one down.
    const velocity = midway(midway(this.world.state(a.body).velocity, this.world.state(b.body).velocity), [0, 0, 0]);
    for (const { body, jelly } of [a, b]) {
      if (jelly) this.world.removeSoftBody(jelly.softBody);
      this.world.removeBody(body);
    }
    this.fruits = this.fruits.filter((fruit) => fruit !== a && fruit !== b);
    if (a.kind !== watermelon) this.add({ ...atRest, kind: a.kind + 1, position, velocity, swelling: swellTicks });
    const points = pointsFor(a.kind);
    this.score += points;
    return { kind: a.kind, position, points };
  }
}

const atRest: Omit<SavedFruit, "kind" | "position"> = {
  rotation: [0, 0, 0, 1],
  velocity: [0, 0, 0],
  angularVelocity: [0, 0, 0],
  swelling: 0,
  overLine: 0,
};

/** A new fruit starts a little smaller than the two that made it. */
function swollenShare(ticksLeft: number): number {
  return 1 - (0.3 * Math.min(ticksLeft, swellTicks)) / swellTicks;
}

function midway(a: Vec3, b: Vec3): Vec3 {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2];
}

/** Negative where they overlap. */
export function gapBetween(a: Fruit, b: Fruit): number {
  const x = a.position[0] - b.position[0];
  const y = a.position[1] - b.position[1];
  const z = a.position[2] - b.position[2];
  const distance = Math.sqrt(x * x + y * y + z * z);
  const scale = 1 / Math.max(distance, 1e-9);
  return distance - reachOf(a, -x * scale, -y * scale) - reachOf(b, x * scale, y * scale);
}

/** From its centre, along a direction. Only a squashy fruit is not round, and that lies in the flat jar. */
export function reachOf({ jelly, position, radius }: Fruit, x: number, y: number): number {
  return jelly ? jelly.reach(position, x, y) : radius;
}

/** At more than 9 cherries a second. */
export function isFalling({ previous, position }: Fruit): boolean {
  return previous.position[1] - position[1] > 0.15;
}
