import { type BatchedMesh, type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { BodyId, World } from "../index.js";

type Instance = { mesh: InstancedMesh | BatchedMesh; index: number; scale: Vector3 };
type Place = { object: Object3D } | Instance;

/** The way from the world's axes to those of an object. None stands for no change. */
type Frame = { fromWorld: Matrix4; turn: Quaternion } | undefined;

const identity = new Matrix4();
const matrix = new Matrix4();
const hidden = new Matrix4().makeScale(0, 0, 0);
const pose = { position: new Vector3(), quaternion: new Quaternion() };

/** Keeps three.js objects and instances where their bodies are, however their parents are moved, turned or scaled. */
export class Synchronizer {
  readonly #world: World;
  readonly #root: Object3D | undefined;
  readonly #places: Place[] = [];
  readonly #bodies: BodyId[] = [];
  readonly #bodyOf = new Map<Object3D, BodyId>();
  /** What followed bodies that broke, which a rollback may bring back. */
  #broken: { body: BodyId; place: Place }[] = [];
  /** Of the parents that this update has met. */
  readonly #frames = new Map<Object3D, Frame>();
  #poses = new Float64Array();

  /** The world's axes are those of `root`, so that moving it moves the whole picture. By default they are the scene's. */
  constructor(world: World, root?: Object3D) {
    this.#world = world;
    this.#root = root;
  }

  /** The object follows the body, and keeps its own scale. */
  add(body: BodyId, object: Object3D): void {
    if (!object.matrixAutoUpdate) object.matrix.decompose(object.position, object.quaternion, object.scale);
    this.#follow(body, { object });
    this.#bodyOf.set(object, body);
  }

  /** One instance of the mesh follows the body, at the body's present scale unless another is given. */
  addInstance(body: BodyId, mesh: InstancedMesh | BatchedMesh, index: number, scale?: Vector3): void {
    this.#follow(body, { mesh, index, scale: scale ?? new Vector3(...this.#world.describe(body).scale) });
  }

  /** Nothing follows the body any more. What did stays where it is. */
  remove(body: BodyId): void {
    for (let at = this.#bodies.indexOf(body); at >= 0; at = this.#bodies.indexOf(body, at)) this.#drop(at);
    this.#broken = this.#broken.filter((entry) => entry.body !== body);
  }

  /**
   * Call it after `advance` or `step`. What followed a body that has been removed is hidden and forgotten. If the body
   * broke, it is shown again when a rollback makes it whole.
   */
  update(): void {
    this.#showMended();
    try {
      this.#world.copyPoses(this.#bodies, this.#poses);
    } catch {
      this.#hideRemoved();
      this.#world.copyPoses(this.#bodies, this.#poses);
    }
    this.#frames.clear();
    for (let at = 0; at < this.#places.length; ++at) {
      const place = this.#places[at] as Place;
      const frame = this.#frameAround(place);
      pose.position.fromArray(this.#poses, 7 * at);
      pose.quaternion.fromArray(this.#poses, 7 * at + 3);
      put(place, frame);
    }
  }

  #follow(body: BodyId, place: Place): void {
    this.#frames.clear();
    this.#placeAlone(body, place);
    this.#bodies.push(body);
    this.#places.push(place);
    if (this.#poses.length < 7 * this.#bodies.length) this.#poses = new Float64Array(14 * this.#bodies.length);
  }

  #placeAlone(body: BodyId, place: Place): void {
    const frame = this.#frameAround(place);
    this.#world.copyPose(body, pose);
    put(place, frame);
  }

  #frameAround(place: Place): Frame {
    return this.#frameOf("object" in place ? place.object.parent : place.mesh);
  }

  /** three.js's own `matrixWorld` is as old as the last render, and a parent may follow a body too. */
  #frameOf(object: Object3D | null): Frame {
    if (!object || object === this.#root) return undefined;
    if (this.#frames.has(object)) return this.#frames.get(object);

    const body = this.#bodyOf.get(object);
    if (this.#world.contains(body)) this.#placeAlone(body as BodyId, { object });
    if (object.matrixAutoUpdate) object.updateMatrix();
    let frame = this.#frameOf(object.parent);
    if (!object.matrix.equals(identity)) {
      const turn = new Quaternion();
      object.matrix.decompose(new Vector3(), turn, new Vector3());
      const fromWorld = object.matrix.clone().invert();
      turn.invert();
      frame = frame
        ? { fromWorld: fromWorld.multiply(frame.fromWorld), turn: turn.multiply(frame.turn) }
        : { fromWorld, turn };
    }
    this.#frames.set(object, frame);
    return frame;
  }

  #drop(at: number): void {
    const place = this.#places[at] as Place;
    if ("object" in place && this.#bodyOf.get(place.object) === this.#bodies[at]) this.#bodyOf.delete(place.object);
    this.#bodies[at] = this.#bodies.at(-1) as BodyId;
    this.#places[at] = this.#places.at(-1) as Place;
    this.#bodies.pop();
    this.#places.pop();
  }

  #showMended(): void {
    this.#broken = this.#broken.filter(({ body, place }) => {
      if (!this.#world.contains(body)) return true;
      this.#follow(body, place);
      if ("object" in place) {
        place.object.visible = true;
        this.#bodyOf.set(place.object, body);
      }
      return false;
    });
  }

  #hideRemoved(): void {
    const origins = new Set(this.#world.debris().map((piece) => piece.origin));
    for (let at = this.#bodies.length - 1; at >= 0; --at) {
      if (this.#world.contains(this.#bodies[at])) continue;
      const [body, place] = [this.#bodies[at] as BodyId, this.#places[at] as Place];
      if (origins.has(body)) this.#broken.push({ body, place });
      this.#drop(at);
      if ("object" in place) place.object.visible = false;
      else setInstance(place, hidden);
    }
  }
}

/** Gives the place the world pose that `pose` holds. */
function put(place: Place, frame: Frame): void {
  if ("mesh" in place) {
    matrix.compose(pose.position, pose.quaternion, place.scale);
    setInstance(place, frame ? matrix.premultiply(frame.fromWorld) : matrix);
    return;
  }
  const { object } = place;
  object.position.copy(frame ? pose.position.applyMatrix4(frame.fromWorld) : pose.position);
  object.quaternion.copy(frame ? pose.quaternion.premultiply(frame.turn) : pose.quaternion);
  if (!object.matrixAutoUpdate) object.updateMatrix();
}

function setInstance({ mesh, index }: Instance, value: Matrix4): void {
  mesh.setMatrixAt(index, value);
  if ("instanceMatrix" in mesh) mesh.instanceMatrix.needsUpdate = true;
  // three.js works the bounds out again when it next needs them, for culling or a ray.
  mesh.boundingSphere = null;
  mesh.boundingBox = null;
}
