import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { BodyId, World } from "../index.js";

type Place = { object: Object3D } | { mesh: InstancedMesh; index: number; scale: Vector3 };

const matrix = new Matrix4();
const hidden = new Matrix4().makeScale(0, 0, 0);
const pose = { position: new Vector3(), quaternion: new Quaternion() };

/** Keeps three.js objects and instances where their bodies are. Poses are written as they are in the world. */
export class Synchronizer {
  readonly #world: World;
  readonly #places: Place[] = [];
  readonly #bodies: BodyId[] = [];
  #poses = new Float64Array();

  constructor(world: World) {
    this.#world = world;
  }

  /** The object follows the body, and keeps its own scale. */
  add(body: BodyId, object: Object3D): void {
    this.#world.copyPose(body, object);
    this.#follow(body, { object });
  }

  /** One instance of the mesh follows the body, at the body's present scale unless another is given. */
  addInstance(body: BodyId, mesh: InstancedMesh, index: number, scale?: Vector3): void {
    const place = { mesh, index, scale: scale ?? new Vector3(...this.#world.describe(body).scale) };
    this.#world.copyPose(body, pose);
    setInstance(place, matrix.compose(pose.position, pose.quaternion, place.scale));
    this.#follow(body, place);
  }

  /** Nothing follows the body any more. What did stays where it is. */
  remove(body: BodyId): void {
    for (let at = this.#bodies.indexOf(body); at >= 0; at = this.#bodies.indexOf(body, at)) this.#drop(at);
  }

  /** Call it after `advance` or `step`. What followed a body that has been removed is hidden and forgotten. */
  update(): void {
    try {
      this.#world.copyPoses(this.#bodies, this.#poses);
    } catch {
      this.#hideRemoved();
      this.#world.copyPoses(this.#bodies, this.#poses);
    }
    for (let at = 0; at < this.#places.length; ++at) {
      const place = this.#places[at] as Place;
      const target = "object" in place ? place.object : pose;
      target.position.fromArray(this.#poses, 7 * at);
      target.quaternion.fromArray(this.#poses, 7 * at + 3);
      if ("mesh" in place) setInstance(place, matrix.compose(pose.position, pose.quaternion, place.scale));
    }
  }

  #follow(body: BodyId, place: Place): void {
    this.#bodies.push(body);
    this.#places.push(place);
    if (this.#poses.length < 7 * this.#bodies.length) this.#poses = new Float64Array(14 * this.#bodies.length);
  }

  #drop(at: number): void {
    this.#bodies[at] = this.#bodies.at(-1) as BodyId;
    this.#places[at] = this.#places.at(-1) as Place;
    this.#bodies.pop();
    this.#places.pop();
  }

  #hideRemoved(): void {
    for (let at = this.#bodies.length - 1; at >= 0; --at) {
      if (this.#world.contains(this.#bodies[at])) continue;
      const place = this.#places[at] as Place;
      if ("object" in place) place.object.visible = false;
      else setInstance(place, hidden);
      this.#drop(at);
    }
  }
}

function setInstance({ mesh, index }: { mesh: InstancedMesh; index: number }, value: Matrix4): void {
  mesh.setMatrixAt(index, value);
  mesh.instanceMatrix.needsUpdate = true;
  // three.js works the bounds out again when it next needs them, for culling or a ray.
  mesh.boundingSphere = null;
  mesh.boundingBox = null;
}
