// A character's face, which looks the way that it walks.

import type { BodyId, CharacterDef, CharacterId, World } from "hazumi";
import { type BufferGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry, TorusGeometry, Vector3 } from "three";
import { ink } from "./palette.ts";

const ball = new SphereGeometry(1, 14, 10);
const smile = new TorusGeometry(0.3, 0.05, 6, 14, 0.7 * Math.PI).rotateZ(1.15 * Math.PI).rotateX(-0.1);
const white = new MeshStandardMaterial({ color: "#fff", roughness: 0.3 });
const dark = new MeshStandardMaterial({ color: ink, roughness: 0.2 });

/** Slower than this, it keeps looking where it did. */
const minTurningSpeed = 0.3; // m/s
const turningRate = 14; // 1/s

export class Face extends Group {
  private time = 0;

  /** It is modelled on a head of radius 1 that looks along +z. */
  constructor(
    private readonly character: CharacterId,
    { radius, height }: CharacterDef,
  ) {
    super();
    const head = new Group();
    const part = (geometry: BufferGeometry, material: MeshStandardMaterial, at: number[], size: number[]) => {
      const mesh = new Mesh(geometry, material);
      mesh.position.fromArray(at);
      mesh.scale.fromArray(size);
      head.add(mesh);
    };
    for (const side of [-1, 1]) {
      part(ball, white, [0.36 * side, 0.12, 0.84], [0.28, 0.34, 0.2]);
      part(ball, dark, [0.35 * side, 0.12, 0.99], [0.14, 0.18, 0.09]);
    }
    part(smile, dark, [0, -0.25, 0.96], [1, 1, 1]);
    head.position.y = height - radius;
    head.scale.setScalar(radius);
    this.add(head);
  }

  update(world: World): void {
    const { body, velocity, ground } = world.state(this.character);
    this.position.fromArray(world.interpolatedPose(body).position);
    const walk = new Vector3(...velocity).sub(groundVelocity(world, ground, this.position)).setY(0);
    const elapsed = Math.abs(world.time() - this.time);
    this.time = world.time();
    if (walk.length() > minTurningSpeed) this.rotation.y += turnToward(this.rotation.y, walk, turningRate * elapsed);
  }
}

function groundVelocity(world: World, ground: BodyId | undefined, point: Vector3): Vector3 {
  if (ground === undefined || !world.contains(ground)) return new Vector3();
  const { velocity, angularVelocity, centerOfMass } = world.state(ground);
  const arm = point.clone().sub(new Vector3(...centerOfMass));
  return new Vector3(...angularVelocity).cross(arm).add(new Vector3(...velocity));
}

/** rad about y, the short way from a heading toward a direction. What is left of it falls as exp(-eagerness). */
export function turnToward(heading: number, direction: Vector3, eagerness: number): number {
  const whole = Math.atan2(direction.x, direction.z) - heading;
  return Math.atan2(Math.sin(whole), Math.cos(whole)) * -Math.expm1(-eagerness);
}
