// Draws every body's shape and every joint in lines, from what the engine holds and not from the props.
import { useThree } from "@react-three/fiber";
import { useEffect } from "react";
import { type BufferGeometry, EdgesGeometry, Group, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { BodyId } from "../../index.js";
import { geometryFromShape } from "../../three/geometry.js";
import { type Stage, useStage } from "./context.js";

const colors = {
  awake: 0xff4f9a,
  asleep: 0x8a6fa8,
  kinematic: 0x38b6ff,
  fixed: 0xd99a2b,
  sensor: 0x3ddc84,
  joint: 0xffffff,
};
type Look = keyof typeof colors;

class Outlines extends Group {
  override name = "physics debug";
  readonly #stage: Stage;
  readonly #materials = Object.fromEntries(
    Object.entries(colors).map(([look, color]) => [look, new LineBasicMaterial({ color, toneMapped: false })]),
  ) as Record<Look, LineBasicMaterial>;
  readonly #joints = this.#linesOf("joint");
  #bodies = new Map<BodyId, { form: unknown; lines: LineSegments; look: Look }>();
  /** By the shape, as text: instances share theirs. */
  readonly #geometries = new Map<string, BufferGeometry>();

  constructor(stage: Stage) {
    super();
    this.#stage = stage;
    this.#joints.frustumCulled = false;
  }

  update(): void {
    const { simulation, owners, history } = this.#stage;
    const { world } = simulation;
    const old = this.#bodies;
    this.#bodies = new Map();
    let isChanged = false;
    for (const id of world.bodies()) {
      const form = owners.known.get(id)?.form ?? history.jumps;
      const known = old.get(id);
      isChanged ||= known?.form !== form;
      const entry = known?.form === form ? known : { form, ...this.#outline(id) };
      this.#bodies.set(id, entry);
      world.copyPose(id, entry.lines);
      entry.lines.material = this.#materials[entry.look === "awake" && world.state(id).asleep ? "asleep" : entry.look];
    }
    if (isChanged || old.size !== this.#bodies.size) this.#sweep();
    this.#drawJoints();
  }

  free(): void {
    this.#bodies.clear();
    this.#sweep();
    this.#joints.geometry.dispose();
    for (const material of Object.values(this.#materials)) material.dispose();
  }

  #linesOf(look: Look, geometry?: BufferGeometry): LineSegments {
    const lines = new LineSegments(geometry, this.#materials[look]);
    lines.raycast = () => {};
    return lines;
  }

  #outline(id: BodyId): { lines: LineSegments; look: Look } {
    const { shape, scale, motion, sensor } = this.#stage.simulation.world.describe(id);
    const key = JSON.stringify(shape, (_, value) => (typeof value === "bigint" ? 0 : value));
    if (!this.#geometries.has(key)) this.#geometries.set(key, new EdgesGeometry(geometryFromShape(shape)));
    const look = sensor ? "sensor" : motion === "dynamic" ? "awake" : motion;
    const lines = this.#linesOf(look, this.#geometries.get(key));
    lines.scale.set(...scale);
    return { lines, look };
  }

  /** Shows the present bodies, and frees the geometries of the others. */
  #sweep(): void {
    this.clear().add(this.#joints);
    const used = new Set<BufferGeometry>();
    for (const { lines } of this.#bodies.values()) {
      this.add(lines);
      used.add(lines.geometry);
    }
    for (const [key, geometry] of this.#geometries) {
      if (used.has(geometry)) continue;
      geometry.dispose();
      this.#geometries.delete(key);
    }
  }

  #drawJoints(): void {
    const { world } = this.#stage.simulation;
    const lines = world.statistics().joints > 0 ? world.debugGeometry().joints : [];
    const { geometry } = this.#joints;
    if (geometry.getAttribute("position")?.count !== 2 * lines.length) {
      geometry.dispose();
      geometry.deleteAttribute("position");
    }
    geometry.setFromPoints(lines.flatMap(({ from, to }) => [new Vector3(...from), new Vector3(...to)]));
  }
}

/** The lines are in the world's axes, so they hang from the scene and not from where <Physics> is. */
export function Debug() {
  const stage = useStage("debug");
  const scene = useThree((state) => state.scene);
  useEffect(() => {
    const outlines = new Outlines(stage);
    const paint = () => outlines.update();
    scene.add(outlines);
    stage.simulation.painters.add(paint);
    stage.simulation.invalidate();
    return () => {
      stage.simulation.painters.delete(paint);
      outlines.removeFromParent().free();
    };
  }, [stage, scene]);
  return null;
}
