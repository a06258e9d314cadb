// Vectors, rotations and handles. Units are metres, kilograms, seconds and radians, with y up.

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

/** Three numbers, or anything with x, y and z, such as a three.js Vector3. */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };
/** Four numbers, or anything with x, y, z and w. The engine normalises it. */
export type QuatLike =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

export interface Pose {
  /** m; by default the origin. */
  position: Vec3;
  /** By default none. */
  rotation: Quat;
}

/** What `copyPose` fills. A three.js Object3D is one. */
export interface PoseTarget {
  position: { set(x: number, y: number, z: number): unknown };
  quaternion: { set(x: number, y: number, z: number, w: number): unknown };
}

declare const kind: unique symbol;

/**
 * Names an object of one world. It is a number above 0, so it compares with === and is a key for a Map.
 * It stays stale once its object is removed.
 */
type Id<Kind> = number & { readonly [kind]: Kind };

export type BodyId = Id<"body">;
export type JointId = Id<"joint">;
export type CharacterId = Id<"character">;
export type SoftBodyId = Id<"softBody">;
/** A state that its world keeps in memory, until `removeSnapshot` or `dispose`. */
export type Snapshot = Id<"snapshot">;

/**
 * A value as a caller may give it: a field that is left out keeps its default, or in a change its present value,
 * and null unsets an optional field. Whatever the engine returns is valid input.
 */
export type Input<T> = T extends Vec3
  ? Vec3Like
  : T extends Quat
    ? QuatLike
    : T extends bigint
      ? bigint | number
      : T extends number | string | boolean | undefined
        ? T
        : T extends Float32Array
          ? ArrayLike<number> | readonly Vec3Like[]
          : T extends Uint32Array
            ? ArrayLike<number>
            : T extends readonly (infer Item)[]
              ? readonly Input<Item>[]
              : Fields<T> & Pick<T, keyof T & "type">;

/** Some of the fields of `T`, each as input. */
export type Fields<T> = {
  readonly [Key in keyof T]?: Input<T[Key]> | (undefined extends T[Key] ? null : never) | undefined;
};
