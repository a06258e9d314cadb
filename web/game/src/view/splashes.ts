// The juice that flies from a merge. It is only drawn: the rules know nothing of it.

import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, SphereGeometry, Vector3 } from "three";
import { type FruitName, fruitNames, radiusOf } from "../rules/fruits.ts";
import { skinColors } from "./skins.ts";

const capacity = 400;
const lifetime = 0.55; // s

interface Droplet {
  position: Vector3;
  velocity: Vector3;
  color: Color;
  radius: number;
  age: number;
}

export class Splashes extends InstancedMesh {
  private droplets: Droplet[] = [];

  constructor() {
    super(new SphereGeometry(1, 10, 8), new MeshBasicMaterial(), capacity);
    this.frustumCulled = false;
    this.setColorAt(0, new Color());
    this.count = 0;
  }

  /** A ring of droplets that faces a camera in the direction `toCamera`. */
  burst(kind: number, centre: Vector3, toCamera: Vector3): void {
    const size = radiusOf(kind + 1);
    const colors = [...skinColors[fruitNames[kind] as FruitName], "#fff"];
    const count = Math.min(12 + kind * 3, capacity - this.droplets.length);
    for (let index = 0; index < count; index++) {
      const outward = new Vector3(0, 1, 0).cross(toCamera).normalize();
      outward.applyAxisAngle(toCamera, ((index + Math.random()) / count) * 2 * Math.PI);
      this.droplets.push({
        position: centre
          .clone()
          .addScaledVector(outward, size * 0.9)
          .addScaledVector(toCamera, 4),
        velocity: outward.multiplyScalar((4 + size * 2) * (0.5 + Math.random())),
        color: new Color(colors[index % colors.length]),
        radius: (0.1 + 0.05 * size) * (0.7 + Math.random()),
        age: 0,
      });
    }
  }

  advance(seconds: number): void {
    const matrix = new Matrix4();
    this.droplets = this.droplets.filter((droplet) => droplet.age + seconds < lifetime);
    for (const [index, droplet] of this.droplets.entries()) {
      droplet.age += seconds;
      droplet.velocity.multiplyScalar(Math.exp(-5 * seconds)).y -= 9 * seconds;
      droplet.position.addScaledVector(droplet.velocity, seconds);
      const radius = droplet.radius * (1 - (droplet.age / lifetime) ** 2);
      this.setMatrixAt(index, matrix.makeScale(radius, radius, radius).setPosition(droplet.position));
      this.setColorAt(index, droplet.color);
    }
    this.count = this.droplets.length;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
