// A collider: one part of its body's shape, from a component or fitted to a mesh.
import { Matrix4, type Mesh, type Object3D } from "three";
import type { Input, Shape } from "../../index.js";
import type { Piece } from "../core/mass.js";
import { type ColliderOptions, inheritedKeys, materialOf, type RigidBodyAutoCollider } from "../core/options.js";
import { isCollapsed, matrixWithin, placementOf } from "../core/placement.js";
import { fitTo, type Outline, shapeOf } from "../core/shapes.js";
import { changes, filterOf, pick, same } from "../core/values.js";
import { type BodyOwner, type ColliderOwner, type ColliderState, RapierCollider } from "../handles/body-handles.js";

/** A body, as its colliders need it. */
export interface Carrier extends BodyOwner {
  /** Brings its shape into line with its colliders, at once. */
  reshape(): void;
}

export class Collider implements ColliderOwner {
  readonly handle: RapierCollider = new RapierCollider(this);
  object: Object3D | undefined;
  props: object = {};
  placement = placementOf(new Matrix4());
  /** Its object may stand elsewhere in its body than `placement` says. */
  isMoved = false;
  #given: ColliderState = {};
  #own: ColliderState = {};
  #made: { outline: Outline; shape: Input<Shape> } | undefined;

  constructor(readonly body: Carrier) {}

  get options(): ColliderState {
    return this.optionsWithin(this.body.options);
  }

  /** A prop that has changed overrules the handle's setters. One that has not, does not. */
  take(props: ColliderState): void {
    const given = pick(props, [...inheritedKeys, "mass", "shape", "args"]);
    this.#own = { ...this.#own, ...changes(this.#given, given) };
    this.#given = given;
    this.props = props;
  }

  change(options: ColliderState): void {
    const old = this.#own;
    this.#own = { ...old, ...options };
    try {
      if (!same(old, this.#own)) this.body.reshape();
    } catch (error) {
      this.#own = old;
      throw error;
    }
  }

  optionsWithin(body: ColliderOptions): ColliderState {
    const own = pick(this.#own, Object.keys(this.#own) as (keyof ColliderState)[]);
    const inherited = pick(body, inheritedKeys);
    if (own.mass !== undefined || own.density !== undefined) inherited.massProperties = undefined;
    return { ...inherited, ...own };
  }

  get isPresent(): boolean {
    return this.#own.enabled !== false && !isCollapsed(this.placement.scale);
  }

  pieceWithin(body: ColliderOptions): Piece {
    const options = this.optionsWithin(body);
    const outline = { shape: options.shape, args: options.args } as Outline;
    if (!this.#made || !same(this.#made.outline, outline)) this.#made = { outline, shape: shapeOf(outline) };
    const { position, quaternion, scale } = this.placement;
    return {
      part: {
        shape: this.#made.shape,
        position: position.toArray(),
        rotation: quaternion.toArray(),
        scale: scale.toArray(),
        material: materialOf(options),
        filter: filterOf((options.collisionGroups ?? -1) & (options.solverGroups ?? -1)),
        sensor: options.sensor ?? false,
      },
      weight: pick(options, ["density", "mass", "massProperties"]),
    };
  }
}

/** What a MeshCollider asks for the meshes below its object. The object of a body of their own has `false`. */
export const meshColliders = new WeakMap<Object3D, RigidBodyAutoCollider>();

export interface Search {
  root: Object3D;
  kind: RigidBodyAutoCollider;
  includeInvisible: boolean;
  /** Instances stand at their bodies, wherever their mesh is. */
  isInstanced: boolean;
}

/** The colliders of a body's meshes. They are fitted once, so that a mesh may be animated without reshaping its body. */
export class FittedColliders {
  #found = new Map<Collider, { mesh: Mesh; geometry: unknown; kind: RigidBodyAutoCollider }>();

  constructor(readonly body: Carrier) {}

  get list(): Collider[] {
    return [...this.#found.keys()];
  }

  /** Whether one of the meshes has left the tree, or has another geometry. */
  get isOutdated(): boolean {
    return [...this.#found.values()].some(({ mesh, geometry }) => mesh.geometry !== geometry || !mesh.parent);
  }

  fit(search: Search): void {
    const old = [...this.#found];
    this.#found = new Map();
    const visit = (object: Object3D, kind: RigidBodyAutoCollider) => {
      const mesh = object as Mesh;
      if (kind && mesh.isMesh && mesh.geometry.getAttribute("position")?.count) {
        const { geometry } = mesh;
        const kept = old.find(([, was]) => was.mesh === mesh && was.geometry === geometry && was.kind === kind);
        this.#found.set(kept?.[0] ?? this.#colliderOf(mesh, kind, search), { mesh, geometry, kind });
      }
      for (const child of object.children) {
        const asked = meshColliders.get(child);
        if (asked !== false && (child.visible || search.includeInvisible)) visit(child, asked ?? kind);
      }
    };
    visit(search.root, search.kind);
  }

  #colliderOf(mesh: Mesh, kind: Exclude<RigidBodyAutoCollider, false>, { root, isInstanced }: Search): Collider {
    const { center, ...outline } = fitTo(mesh.geometry, kind);
    const matrix = isInstanced ? new Matrix4() : matrixWithin(mesh, root);
    const collider = new Collider(this.body);
    collider.object = mesh;
    collider.placement = placementOf(matrix.multiply(new Matrix4().makeTranslation(center)));
    collider.take(outline);
    return collider;
  }
}
