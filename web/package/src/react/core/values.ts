// Plain values: comparing them, and turning them from one library's form into the other's.
import { Euler, Quaternion, Vector3 } from "three";
import type { Filter, Input, Quat, Vec3, Vec3Like } from "../../index.js";

export type Vector = { x: number; y: number; z: number };
export type Rotation = Vector & { w: number };

export const vectorOf = ([x, y, z]: Vec3): Vector => ({ x, y, z });
export const rotationOf = ([x, y, z, w]: Quat): Rotation => ({ x, y, z, w });

export const vec3 = ({ x, y, z }: Vector = { x: 0, y: 0, z: 0 }) => new Vector3(x, y, z);
export const quat = ({ x, y, z, w }: Rotation = { x: 0, y: 0, z: 0, w: 1 }) => new Quaternion(x, y, z, w);
export const euler = ({ x, y, z }: Vector = { x: 0, y: 0, z: 0 }) => new Euler(x, y, z);

export const vectorFrom = (value: Vec3Like) => ("x" in value ? vec3(value) : new Vector3().fromArray(value));

/** Packs groups from 0 to 15 into one number: those that a collider is in, and those that it meets (by default all). */
export function interactionGroups(memberships: number | number[], filters?: number | number[]): number {
  const bitsOf = (groups: number | number[]) => [groups].flat().reduce((bits, group) => bits | (1 << group), 0);
  return (bitsOf(memberships) << 16) + (filters === undefined ? 0xffff : bitsOf(filters));
}

/** Each group is the layer of the same number. The 48 further layers are always met. */
export function filterOf(groups = -1): Input<Filter> {
  return { layers: groups >>> 16, mask: groups | ~0xffff };
}

/** Whether two values hold the same data. Props are written anew in each render, so identity says too little. */
export function same(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || ArrayBuffer.isView(a)) {
    const [first, second] = [a as unknown[], b as unknown[]];
    return first.length === second.length && first.every((item, index) => same(item, second[index]));
  }
  const [first, second] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...a, ...b }).every((key) => typeof first[key] === "function" || same(first[key], second[key]));
}

/** A copy of a three.js vector or rotation, which its owner may go on changing. Any other value is returned as it is. */
export function frozen<T>(value: T): T {
  const isMath = ["isVector3", "isQuaternion", "isEuler"].some((flag) => flag in Object(value));
  return isMath ? ((value as Vector3).clone() as T) : value;
}

/** The entries with these keys that have a value. */
export function pick<T extends object, Key extends keyof T>(source: T, keys: readonly Key[]): Partial<Pick<T, Key>> {
  const result: Partial<Pick<T, Key>> = {};
  for (const key of keys) if (source[key] !== undefined) result[key] = frozen(source[key]);
  return result;
}

export function omit<T extends object, Key extends PropertyKey>(source: T, keys: readonly Key[]): Omit<T, Key> {
  return Object.fromEntries(Object.entries(source).filter(([key]) => !keys.includes(key as Key))) as Omit<T, Key>;
}

/** The entries of `now` that differ from those of `before`. One that has gone is there too, as undefined. */
export function changes<T extends object>(before: T, now: T): Partial<T> {
  const result: Partial<T> = {};
  for (const key of Object.keys({ ...before, ...now }) as (keyof T)[]) {
    if (!same(before[key], now[key])) result[key] = now[key];
  }
  return result;
}
