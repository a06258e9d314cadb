// The rules of the courtyard: what a shot does, and rewinding. It knows no page.
import type { BodyId, Input, QueryHit, Ray, Snapshot, Vec3, World } from "hazumi";
import { fatalWounds, Guard, type GuardState } from "./guard.ts";
import { Hero, type HeroState, type Intent } from "./hero.ts";
import { cellAt, cells, Level, layers, madeOf } from "./level.ts";

export type Orders = Intent & { shot?: Input<Ray> & { direction: Vec3 } };

/** All of the game that is not in the world. */
interface State {
  hero: HeroState;
  guards: GuardState[];
  /** Counts the changes of shapes, so that the view knows when to build them again. */
  edits: number;
  /** The last shot's end, or blast. */
  flash?: { point: Vec3; radius: number; step: number };
}

const stepsKept = 600;
const shotImpulse = 45; // N s

export class Game {
  readonly world: World;
  readonly level: Level;
  readonly hero: Hero;
  readonly guards: Guard[];
  state: State;
  readonly #past: { snapshot: Snapshot; state: State }[] = [];

  constructor(world: World) {
    this.world = world;
    this.level = new Level(world);
    this.hero = new Hero(world);
    this.guards = (
      [
        [3.5, 6],
        [0, -11],
        [8.5, 2.5],
      ] as const
    ).map((center) => new Guard(world, center));
    const guards = this.guards.map(() => ({ walked: 0, daze: 0, wounds: 0 }));
    this.state = { hero: { phase: 0, hasSecondJump: false }, guards, edits: 0 };

    // The gate stops all but the hero, and the springboard throws things back.
    const { gate, springboard } = this.level;
    world.setContactHooks({
      layers: layers.hooked,
      filterPair: (a, b) => !([a, b].includes(gate) && [a, b].includes(this.hero.body)),
      changeContact(contact) {
        if (contact.a.body === springboard || contact.b.body === springboard) contact.restitution = 0.9;
      },
    });
  }

  get guardsStanding(): number {
    return this.state.guards.filter((guard) => guard.wounds < fatalWounds).length;
  }

  /** `ordersNow` is asked before each step. */
  advance(seconds: number, ordersNow: () => Orders): void {
    this.world.advance(seconds, { before: () => this.#step(ordersNow()) });
  }

  /** Goes back by so many steps, as far as it can. */
  rewind(steps: number): void {
    const undone = this.#past.splice(Math.max(0, this.#past.length - steps));
    if (!undone[0]) return;
    this.world.restore(undone[0].snapshot);
    this.state = undone[0].state;
    for (const { snapshot } of undone) this.world.removeSnapshot(snapshot);
  }

  #step(orders: Orders): void {
    const oldest = this.#past.length === stepsKept ? this.#past.shift() : undefined;
    this.#past.push({ snapshot: this.world.save(oldest?.snapshot), state: structuredClone(this.state) });

    this.hero.step(this.state.hero, orders, this.level.crates);
    if (orders.shot) {
      const ignoreAll = [this.hero.body, this.level.gate, this.state.hero.held?.body ?? this.hero.body];
      const hit = this.world.castRay(orders.shot, { ignoreAll });
      if (hit) this.#strike(hit, orders.shot.direction);
    }
    const { deltaTime } = this.world.settings();
    for (const [index, guard] of this.guards.entries()) guard.step(this.state.guards[index] as GuardState, deltaTime);
  }

  #strike({ feature: { body, part }, point }: QueryHit, direction: Vec3): void {
    this.state.flash = { point, radius: 0.15, step: this.world.stepCount() };
    this.world.applyImpulse(
      body,
      direction.map((value) => value * shotImpulse),
      point,
    );
    this.#wound(body, 1);
    if (this.level.barrels.includes(body)) this.#explode(body);
    if (body !== this.level.fence) return;
    this.world.removePart(body, part);
    ++this.state.edits;
  }

  #wound(body: BodyId, wounds: number): void {
    const guard = this.state.guards[this.guards.findIndex(({ doll }) => doll.boneOf(body))];
    if (!guard) return;
    guard.wounds += wounds;
    guard.daze = 1;
  }

  #explode(barrel: BodyId): void {
    const world = this.world;
    const { position } = world.state(barrel);
    world.setEnabled(barrel, false);
    for (const { body } of world.overlaps({ type: "sphere", radius: 3 }, { position })) this.#wound(body, fatalWounds);
    world.applyPressureBlast({ center: position, radius: 7, impulsePerArea: 900, maxSpeed: 12 });
    this.state.flash = { point: position, radius: 2, step: world.stepCount() };
    this.#digCrater(Math.round(position[0]), Math.round(position[2]));
    ++this.state.edits;
  }

  #digCrater(x: number, z: number): void {
    const lawn = this.world.describe(this.level.lawn).shape;
    if (lawn.type !== "terrain" || Math.max(Math.abs(x), Math.abs(z)) >= cells / 2) return;
    const [column, row] = [x + cells / 2 - 1, z + cells / 2 - 1];
    const depths = [0.1, 0.2, 0.1, 0.2, 0.45, 0.2, 0.1, 0.2, 0.1];
    const heights = depths.map(
      (depth, i) => (lawn.heights[(row + Math.floor(i / 3)) * lawn.columns + column + (i % 3)] ?? 0) - depth,
    );
    const painted = [cellAt(x - 1, z - 1), cellAt(x, z - 1), cellAt(x - 1, z), cellAt(x, z)];
    this.world.editTerrain(this.level.lawn, { column, row, columns: 3, heights, painted, material: madeOf("earth") });
  }
}
