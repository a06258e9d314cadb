// Shows where the held fruit will land: a line of dots, and a ring the size of the fruit.

import {
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Quaternion,
  RingGeometry,
  SphereGeometry,
  type Vector3,
} from "three";

const spacing = 0.55;
/** Enough for the tallest jar. */
const count = 32;

export class Guide extends Group {
  private readonly dots: InstancedMesh;
  private readonly ghost = new Group();

  constructor() {
    super();
    // It shows through the fruit in front, or the back of the round jar could not be aimed at.
    const paint = (color: string, opacity: number) =>
      new MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false });
    this.dots = new InstancedMesh(new SphereGeometry(0.07, 8, 6), paint("#4a2a1e", 0.4), count);
    for (let dot = 0; dot < count; dot++) this.dots.setMatrixAt(dot, new Matrix4().setPosition(0, -dot * spacing, 0));
    this.dots.frustumCulled = false;
    this.ghost.add(
      new Mesh(new RingGeometry(0, 0.93, 40), paint("#fff", 0.45)),
      new Mesh(new RingGeometry(0.93, 1, 40), paint("#4a2a1e", 0.4)),
    );
    this.add(this.dots, this.ghost);
    this.renderOrder = this.ghost.renderOrder = 2;
  }

  /** `landing` is the height of the fruit's centre when it first touches something. */
  show({ x, y, z }: Vector3, radius: number, landing: number, facing: Quaternion): void {
    this.position.set(x, 0, z);
    this.dots.position.y = y - radius - spacing / 2;
    this.dots.count = Math.max(0, Math.ceil((this.dots.position.y - landing - radius) / spacing));
    this.ghost.position.y = landing;
    this.ghost.scale.setScalar(radius);
    this.ghost.quaternion.copy(facing);
  }
}
