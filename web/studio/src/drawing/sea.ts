// The top of a box of fluid that has waves, raised by the formula that the engine floats things on.

import type { BodyId, SceneObject, World } from "hazumi";
import { type BufferAttribute, DoubleSide, Mesh, MeshStandardMaterial, PlaneGeometry, Vector3 } from "three";
import { opacityOf } from "./looks.ts";

const segments = 96;

/** Such an object is drawn as a Sea, and not as its box. */
export function hasWaves({ body, simulated }: SceneObject): boolean {
  return simulated && body.shape.type === "box" && (body.fluid?.waves.length ?? 0) > 0;
}

export class Sea extends Mesh<PlaneGeometry, MeshStandardMaterial> {
  private readonly level: number;

  constructor(
    private readonly object: SceneObject,
    private readonly body: BodyId,
  ) {
    const { shape, scale } = object.body;
    const [size, offset] = shape.type === "box" ? [shape.size, shape.offset] : [[], []];
    const { x, y, z } = new Vector3(...size).multiply(new Vector3(...scale));
    const centre = new Vector3(...offset).multiply(new Vector3(...scale));
    const look = { color: object.color || "#3d8fb8", opacity: opacityOf(object), roughness: 0.15 };
    super(
      new PlaneGeometry(x, z, segments, segments).rotateX(-Math.PI / 2).translate(centre.x, 0, centre.z),
      new MeshStandardMaterial({ ...look, transparent: true, depthWrite: false, side: DoubleSide }),
    );
    this.level = centre.y + Math.abs(y) / 2;
    this.receiveShadow = true;
    this.frustumCulled = false;
  }

  update(world: World): void {
    if (!world.contains(this.body)) return;
    world.copyPose(this.body, this);
    const gravity = Math.hypot(...world.settings().gravity);
    const waves = (this.object.body.fluid?.waves ?? []).map(({ direction: [x, , z], amplitude, length, phase }) => {
      const k = (2 * Math.PI) / length;
      const perMetre = k / Math.hypot(x, z);
      return { x: x * perMetre, z: z * perMetre, amplitude, phase: phase - Math.sqrt(gravity * k) * world.time() };
    });
    const { position, normal } = this.geometry.attributes as Record<"position" | "normal", BufferAttribute>;
    for (let i = 0; i < position.count; ++i) {
      let [height, slopeX, slopeZ] = [this.level, 0, 0];
      for (const { x, z, amplitude, phase } of waves) {
        const angle = x * position.getX(i) + z * position.getZ(i) + phase;
        const slope = amplitude * Math.cos(angle);
        height += amplitude * Math.sin(angle);
        slopeX += slope * x;
        slopeZ += slope * z;
      }
      position.setY(i, height);
      normal.setXYZ(i, -slopeX, 1, -slopeZ);
    }
    position.needsUpdate = normal.needsUpdate = true;
  }

  /** A click goes through to what is in the water. */
  override raycast(): void {}

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
