// The parts of Rapier's world and of its module that apps most often reach through `useRapier`.
import type { BodyId, QueryHit } from "../../index.js";
import { CoefficientCombineRule } from "../core/options.js";
import { type Vector, vec3, vectorOf } from "../core/values.js";
import type { RapierCollider, RapierRigidBody } from "./body-handles.js";
import { ImpulseJoint, JointData, jointDefOf, MotorModel } from "./joint-handle.js";
import { colliderOf, type Owners } from "./owners.js";

class Ray {
  constructor(
    public origin: Vector,
    public dir: Vector,
  ) {}

  pointAt(time: number): Vector {
    return vectorOf(vec3(this.origin).addScaledVector(vec3(this.dir), time).toArray());
  }
}

class Vector3 {
  constructor(
    public x: number,
    public y: number,
    public z: number,
  ) {}
}

class Quaternion {
  constructor(
    public x: number,
    public y: number,
    public z: number,
    public w: number,
  ) {}
}

const QueryFilterFlags = {
  EXCLUDE_FIXED: 1,
  EXCLUDE_KINEMATIC: 2,
  EXCLUDE_DYNAMIC: 4,
  EXCLUDE_SENSORS: 8,
  EXCLUDE_SOLIDS: 16,
  ONLY_DYNAMIC: 3,
  ONLY_KINEMATIC: 5,
  ONLY_FIXED: 6,
} as const;

export const rapier = {
  Ray,
  Vector3,
  Quaternion,
  JointData,
  MotorModel,
  QueryFilterFlags,
  CoefficientCombineRule,
  RigidBodyType: { Dynamic: 0, Fixed: 1, KinematicPositionBased: 2, KinematicVelocityBased: 3 },
} as const;

export interface RayHit {
  collider: RapierCollider;
  /** In lengths of the ray's `dir` */
  timeOfImpact: number;
  normal: Vector;
}

type RayFilter = [
  flags?: number,
  groups?: number,
  excludeCollider?: RapierCollider | null,
  excludeBody?: RapierRigidBody | null,
  predicate?: (collider: RapierCollider) => boolean,
];

export class RapierWorld {
  readonly #owners: Owners;

  constructor(owners: Owners) {
    this.#owners = owners;
  }

  /** Setting one of its components changes the world's gravity too. */
  get gravity(): Vector {
    return new Proxy(vectorOf(this.#world.settings().gravity), {
      set: (gravity, axis, value) => {
        Reflect.set(gravity, axis, value);
        this.gravity = gravity;
        return true;
      },
    });
  }

  set gravity(gravity: Vector) {
    this.#world.setSettings({ gravity });
    this.#owners.simulation.invalidate();
  }

  get timestep(): number {
    return this.#world.settings().deltaTime;
  }

  getRigidBody(handle: number): RapierRigidBody | undefined {
    return this.#world.contains(handle as BodyId) ? this.#owners.of(handle as BodyId).handle : undefined;
  }

  forEachRigidBody(visit: (body: RapierRigidBody) => void): void {
    for (const id of this.#world.bodies()) {
      const body = this.getRigidBody(id);
      if (body) visit(body);
    }
  }

  createImpulseJoint(data: JointData, body1: RapierRigidBody, body2: RapierRigidBody, _wakeUp?: boolean): ImpulseJoint {
    const id = this.#world.addJoint({ ...jointDefOf(data), a: body2.id, b: body1.id });
    this.#owners.simulation.invalidate();
    return new ImpulseJoint(this.#owners, () => id);
  }

  removeImpulseJoint(joint: ImpulseJoint, _wakeUp?: boolean): void {
    if (joint.isValid()) this.#world.removeJoint(joint.id);
    this.#owners.simulation.invalidate();
  }

  /** If `solid` is false, the ray passes out of what it starts in. */
  castRay(ray: Ray, maxTime: number, solid: boolean, ...filter: RayFilter): RayHit | null {
    const nearest = this.#world.castRay(...this.#cast(ray, maxTime, solid, filter));
    if (!nearest) return null;
    return this.#accepted(ray, [nearest], filter)[0] ?? this.#all(ray, maxTime, solid, filter)[0] ?? null;
  }

  castRayAndGetNormal(ray: Ray, maxTime: number, solid: boolean, ...filter: RayFilter): RayHit | null {
    return this.castRay(ray, maxTime, solid, ...filter);
  }

  /** The nearest first, until `visit` returns false. */
  intersectionsWithRay(
    ray: Ray,
    maxTime: number,
    solid: boolean,
    visit: (hit: RayHit) => boolean,
    ...filter: RayFilter
  ): void {
    this.#all(ray, maxTime, solid, filter).every((hit) => visit(hit) !== false);
  }

  get #world() {
    return this.#owners.simulation.world;
  }

  #cast({ origin, dir }: Ray, maxTime: number, solid: boolean, [flags, , , excludeBody]: RayFilter) {
    const sensors = !((flags ?? 0) & QueryFilterFlags.EXCLUDE_SENSORS);
    return [
      { origin, direction: dir, maxDistance: maxTime * vec3(dir).length() },
      { sensors, mayLeave: !solid, ignore: excludeBody?.id },
    ] as const;
  }

  #all(ray: Ray, maxTime: number, solid: boolean, filter: RayFilter): RayHit[] {
    return this.#accepted(ray, this.#world.allHits(...this.#cast(ray, maxTime, solid, filter)), filter);
  }

  #accepted(ray: Ray, hits: QueryHit[], filter: RayFilter): RayHit[] {
    return hits.flatMap(({ feature, distance, normal }) => {
      const collider = colliderOf(this.#owners.of(feature.body), feature.part)?.handle;
      if (!collider || !passes(collider, filter)) return [];
      return { collider, timeOfImpact: distance / vec3(ray.dir).length(), normal: vectorOf(normal) };
    });
  }
}

function passes(collider: RapierCollider, [flags, groups, excludeCollider, , predicate]: RayFilter): boolean {
  if (flags) {
    const { EXCLUDE_FIXED, EXCLUDE_KINEMATIC, EXCLUDE_DYNAMIC, EXCLUDE_SOLIDS } = QueryFilterFlags;
    const body = collider.parent();
    const kind = !body || body.isFixed() ? EXCLUDE_FIXED : body.isDynamic() ? EXCLUDE_DYNAMIC : EXCLUDE_KINEMATIC;
    if (flags & (collider.isSensor() ? kind : kind | EXCLUDE_SOLIDS)) return false;
  }
  if (typeof groups === "number") {
    const own = collider.collisionGroups();
    if (!((groups >>> 16) & own && (own >>> 16) & groups)) return false;
  }
  return collider !== excludeCollider && (predicate?.(collider) ?? true);
}
