// Codecs for vectors, rotations and handles.
import type { BodyId, CharacterId, JointId, Pose, Quat, SoftBodyId, Vec3 } from "../types/values.js";
import { type Codec, double, expected, float, isList, isObject, layOut, struct, uint32 } from "./codec.js";

function vector<T>(name: string, real: Codec<number>, keys: string[]): Codec<T> {
  const step = real.size;
  return {
    name,
    ...layOut(Object.fromEntries(keys.map((key) => [key, real]))),
    read(heap, at) {
      const result = [real.read(heap, at), real.read(heap, at + step), real.read(heap, at + 2 * step)];
      if (keys.length === 4) result.push(real.read(heap, at + 3 * step));
      return result as T;
    },
    write(heap, at, value) {
      if (!isObject(value) || (isList(value) && value.length !== keys.length)) {
        throw expected(`${keys.length} numbers`, value);
      }
      for (let index = 0; index < keys.length; ++index) {
        real.write(heap, at + index * step, value[isList(value) ? index : (keys[index] as string)]);
      }
    },
  };
}

export const vec3 = vector<Vec3>("HazumiVec3", float, ["x", "y", "z"]);
export const position = vector<Vec3>("HazumiPosition", double, ["x", "y", "z"]);
export const quat = vector<Quat>("HazumiQuat", float, ["x", "y", "z", "w"]);
export const pose = struct<Pose>("HazumiPose", { position, rotation: quat }, "hazumiDefaultPose");

const noTriangle = 2 ** 32 - 1;

export const triangle: Codec<number | undefined> = {
  ...uint32,
  read: (heap, at) => (uint32.read(heap, at) === noTriangle ? undefined : uint32.read(heap, at)),
};

// A handle is one safe integer: 31 bits of generation, 20 of index and 2 that tell what it names.
const kinds = ["body", "joint", "character", "snapshot"] as const;
const indexRange = 2 ** 20;

/** A world has at most a million characters. Soft bodies have the indices of that kind from there on. */
const firstSoftIndex = 1_000_000;

export type Kind = (typeof kinds)[number] | "softBody";

export function makeHandle(kind: Kind, serial: number): number {
  if (kind === "softBody") return makeHandle("character", serial + firstSoftIndex);
  return serial * kinds.length + kinds.indexOf(kind);
}

export function kindOf(handle: unknown): Kind | undefined {
  const kind = Number.isSafeInteger(handle) ? kinds[(handle as number) % kinds.length] : undefined;
  const isSoft = kind === "character" && Math.floor((handle as number) / kinds.length) % indexRange >= firstSoftIndex;
  return isSoft ? "softBody" : kind;
}

/** The null id reads as undefined, which the caller's type admits where it can happen. */
function id<T>(name: string, kind: Kind): Codec<T> {
  return {
    name,
    ...layOut({ index: uint32, generation: uint32 }),
    read(heap, at) {
      const generation = uint32.read(heap, at + 4);
      return (generation === 0 ? undefined : makeHandle(kind, generation * indexRange + uint32.read(heap, at))) as T;
    },
    write(heap, at, value) {
      const isNull = value === null || value === undefined;
      if (!isNull && kindOf(value) !== kind) throw expected(`the id of a ${kind}`, value);
      const serial = isNull
        ? 0
        : Math.floor((value as number) / kinds.length) - (kind === "softBody" ? firstSoftIndex : 0);
      heap.view.setUint32(at, serial % indexRange, true);
      heap.view.setUint32(at + 4, Math.floor(serial / indexRange), true);
    },
  };
}

/** The engine ends a message with an object's index and generation. JavaScript knows that object by its handle. */
export function withHandle(message: string): string {
  return message.replace(
    / \((body|joint|character) (\d+):(\d+)(?=(, with userData \d+)?\)$)/,
    (_, kind: Kind, index, generation) =>
      ` (${kind} ${makeHandle(kind, Number(generation) * indexRange + Number(index))}`,
  );
}

export const bodyId = id<BodyId>("HazumiBodyId", "body");
export const jointId = id<JointId>("HazumiJointId", "joint");
export const characterId = id<CharacterId>("HazumiCharacterId", "character");
export const softBodyId = id<SoftBodyId>("HazumiSoftBodyId", "softBody");

/** A query's hit begins with its body's id, which is null if nothing was found. */
export function orNothing<T>(hit: Codec<T>): Codec<T | undefined> {
  return { ...hit, read: (heap, at) => (bodyId.read(heap, at) === undefined ? undefined : hit.read(heap, at)) };
}
