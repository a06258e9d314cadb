// What stands in the courtyard.
import type { BodyDef, BodyId, Input, Vec3, World } from "hazumi";

/** A material's id is its place in this list. */
export const surfaces = ["stone", "grass", "paving", "ice", "wood", "springboard", "earth"] as const;
export type Surface = (typeof surfaces)[number];
export const madeOf = (surface: Surface) => ({ id: surfaces.indexOf(surface) });

export const layers = { plain: 1, hooked: 2 };
/** The lawn has so many cells of 1 m along each side. */
export const cells = 36;

/** The number of the lawn's cell at a point. */
export const cellAt = (x: number, z: number) => Math.floor(z + cells / 2) * cells + Math.floor(x + cells / 2);

const box = (...size: Vec3) => ({ type: "box", size }) as const;

export class Level {
  /** Of each body that is drawn as its shape. */
  readonly colors = new Map<BodyId, string>();
  readonly lawn: BodyId;
  readonly gate: BodyId;
  readonly springboard: BodyId;
  readonly fence: BodyId;
  readonly barrels: BodyId[];
  readonly crates: BodyId[];
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.lawn = this.#addLawn();
    this.#addMasonry();
    this.#addMachines();
    const hooked = { motion: "fixed", filter: { layers: layers.hooked } } as const;
    this.gate = this.#add("#59c7f3", { ...hooked, shape: box(3, 2.6, 0.1), position: [0, 1.3, -6] });
    const board = { ...hooked, material: madeOf("springboard") };
    this.springboard = this.#add("#f3a712", { ...board, shape: box(1.6, 0.12, 1.6), position: [-6, 0.06, -2.5] });

    const planks = Array.from({ length: 9 }, (_, i) => ({ shape: box(0.3, 1.5, 0.05), position: [0.36 * i, 0.75, 0] }));
    const fence = { shape: { type: "compound", parts: planks }, motion: "fixed", position: [4.5, 0, -1] } as const;
    this.fence = this.#add("#b5824c", { ...fence, material: madeOf("wood") });

    const barrel = { shape: { type: "cylinder", radius: 0.3, height: 0.9 }, mass: 30 } as const;
    this.barrels = [
      [3.5, 0.45, 2],
      [-3.5, 0.45, -10],
    ].map((position) => this.#add("#cf4420", { ...barrel, position }));
    const crate = { shape: box(0.5, 0.5, 0.5), mass: 10, material: madeOf("wood") };
    this.crates = [
      [-1.2, 0.25, 9.5],
      [4.5, 0.25, 2.6],
      [5.1, 0.25, 2.5],
      [4.8, 0.75, 2.55],
      [-9, 2.25, -4],
    ].map((position) => this.#add("#d9a866", { ...crate, position }));
  }

  #add(color: string, def: Input<BodyDef>): BodyId {
    const body = this.#world.addBody(def);
    this.colors.set(body, color);
    return body;
  }

  #addLawn(): BodyId {
    const side = cells + 1;
    const heights = Array.from({ length: side * side }, (_, i) => {
      const [x, z] = [(i % side) - cells / 2, Math.floor(i / side) - cells / 2];
      return 1.6 * Math.max(0, 1 - ((x - 12) ** 2 + (z + 12) ** 2) / 36) ** 2;
    });
    const cellMaterials = Array.from({ length: cells * cells }, (_, i) => {
      const [x, z] = [(i % cells) + 0.5 - cells / 2, Math.floor(i / cells) + 0.5 - cells / 2];
      if (Math.hypot(x - 11, z - 9) < 3.6) return madeOf("ice").id;
      return madeOf(Math.abs(x) < 2 ? "paving" : "grass").id;
    });
    const slippery = { staticFriction: 0.03, dynamicFriction: 0.03, frictionCombine: "minimum" } as const;
    const materials = surfaces.map((surface) => ({ ...madeOf(surface), ...(surface === "ice" ? slippery : {}) }));
    const well = [cellAt(-13, 12), cellAt(-12, 12), cellAt(-13, 13), cellAt(-12, 13)];
    return this.#world.addBody({
      shape: { type: "terrain", columns: side, rows: side, heights, materials, cellMaterials, holes: well },
      motion: "fixed",
    });
  }

  #addMasonry(): void {
    const block = (size: Vec3, position: Vec3, color = "#f0e6d2") =>
      this.#add(color, { shape: box(...size), position, motion: "fixed" });
    for (const side of [-1, 1]) {
      block([cells + 2, 6, 1], [0, 1, (side * (cells + 1)) / 2], "#d99a78");
      block([1, 6, cells], [(side * (cells + 1)) / 2, 1, 0], "#d99a78");
      block([5, 3, 0.6], [side * 4, 1.5, -6]); // beside the gate
      block([0.3, 1.2, 3], [-4.5 + side * 0.8, 0.6, 6]); // a tunnel, to crouch in
    }
    block([3, 0.4, 0.6], [0, 2.8, -6]);
    block([1.9, 0.2, 3], [-4.5, 1.3, 6]);
    block([4, 2, 4], [-9.5, 1, -4]); // a terrace, and its stairs
    for (let step = 1; step < 10; ++step) block([2, 0.2 * step, 0.35], [-10, 0.1 * step, 1.325 - 0.35 * step]);
  }

  /** A turntable, and a ball that swings across the path. */
  #addMachines(): void {
    const table = { shape: { type: "prism", sides: 8, radius: 2.2, height: 0.2 }, position: [-10, 0.1, 6] } as const;
    this.#add("#29a19c", { ...table, motion: "kinematic", angularVelocity: [0, 0.8, 0], material: madeOf("wood") });
    this.#add("#d8cfbf", { shape: box(0.3, 0.3, 3.4), position: [0, 6.15, -4.5], motion: "fixed" });
    this.#add("#d8cfbf", { shape: box(0.3, 3, 0.3), position: [0, 4.5, -6], motion: "fixed" });
    const parts = [
      { shape: { type: "sphere", radius: 0.55 }, position: [0, -5, 0] },
      { shape: { type: "capsule", radius: 0.03, height: 4.4 }, position: [0, -2.3, 0] },
    ] as const;
    const swung = [0, 0, Math.sin(0.4), Math.cos(0.4)];
    const ball = this.#add("#4a5163", {
      shape: { type: "compound", parts },
      position: [0, 6, -3],
      rotation: swung,
      mass: 400,
    });
    this.#world.addJoint({ type: "hinge", a: ball, anchor: [0, 6, -3], axis: [0, 0, 1] });
  }
}
