// A scene's text as a list of entries: its objects, groups and characters, each with all of its copies.

import type { Quat, Vec3 } from "hazumi";
import { Euler, Quaternion, Vector3 } from "three";
import { toMicro } from "../common/numbers.ts";
import { append, excerpt, inline, remove, setValue } from "./edits.ts";
import { type JsonNode, memberOf, nodeAt, type Path, parseTree, plainValue } from "./tree.ts";

export interface Entry {
  kind: "object" | "group" | "character";
  /** Its place among the objects, or among the characters. */
  index: number;
  name: string;
  path: Path;
  /** A number, a text or a list of those, by its path from the entry. */
  get<Value>(...keys: string[]): Value | undefined;
  has(...keys: string[]): boolean;
}

/** Where the objects are listed. Undefined if the file is one bare object. */
function listPath(root: JsonNode | undefined): Path | undefined {
  if (root?.kind === "list") return [];
  return ["version", "world", "objects", "joints"].some((key) => memberOf(root, key)) ? ["objects"] : undefined;
}

export function entriesOf(text: string): Entry[] {
  const root = parseTree(text);
  const entry = (node: JsonNode | undefined, path: Path, word: "object" | "character", index: number): Entry => {
    const get = <Value>(...keys: string[]) => plainValue(text, nodeAt(node, keys)) as Value | undefined;
    const has = (...keys: string[]) => nodeAt(node, keys) !== undefined;
    return { kind: has("objects") ? "group" : word, index, name: get<string>("name") || word + index, path, get, has };
  };
  const listed = (path: Path, word: "object" | "character") =>
    (nodeAt(root, path)?.members ?? []).map(({ value }, index) => entry(value, [...path, index], word, index));
  const objects = listPath(root);
  return objects
    ? [...listed(objects, "object"), ...listed(["characters"], "character")]
    : [entry(root, [], "object", 0)];
}

/** Euler angles in rad, whichever way the entry gives its rotation. */
export function anglesOf(entry: Entry): Vec3 {
  const quaternion = entry.get<Quat>("initQuat");
  if (!quaternion) return entry.get<Vec3>("initRot") ?? [0, 0, 0];
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...quaternion).normalize());
  return [x, y, z];
}

/** Keys that may not stand beside each other. */
const rivals: Record<string, string> = { initRot: "initQuat", weight: "density", fixed: "kinematic" };

/** Undefined takes the key away. */
export function setKey(text: string, entry: Entry, keys: string[], value: unknown): string {
  const { path } = entry;
  if (value === undefined) return remove(text, [...path, ...keys]);
  if (keys[0] === "initPos") return setValue(carryAnchors(text, entry, value as Vec3), [...path, ...keys], value);
  const rival = rivals[keys.at(-1) ?? ""];
  return setValue(rival ? remove(text, [...path, ...keys.slice(0, -1), rival]) : text, [...path, ...keys], value);
}

/** Anchors are given in the world, so an entry that moves takes along those that no other object shares. */
function carryAnchors(text: string, entry: Entry, position: Vec3): string {
  const root = parseTree(text);
  const shift = new Vector3(...position).sub(new Vector3(...(entry.get<Vec3>("initPos") ?? [0, 0, 0])));
  const isEntry = (name: unknown) => typeof name === "string" && `${name}.`.startsWith(`${entry.name}.`);
  let moved = text;
  for (const [index, { value: joint }] of (nodeAt(root, ["joints"])?.members ?? []).entries()) {
    const [a, b, anchor, anchorB] = ["a", "b", "anchor", "anchorB"].map((key) =>
      plainValue(text, nodeAt(joint, [key])),
    );
    const carry = (key: string, point: unknown = [0, 0, 0]) => {
      moved = setValue(
        moved,
        ["joints", index, key],
        new Vector3(...(point as Vec3)).add(shift).toArray().map(toMicro),
      );
    };
    if (memberOf(joint, "frames")) continue;
    if (isEntry(a) && (anchorB || !b || isEntry(b))) carry("anchor", anchor);
    if (isEntry(b) && anchorB) carry("anchorB", anchorB);
  }
  return moved;
}

/** `wanted`, or that with the first number that no entry has. */
export function freeName(text: string, wanted: string): string {
  const taken = new Set(entriesOf(text).map((entry) => entry.name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted.replace(/ \d+$/, "")} ${number}`;
  return name;
}

export function addObject(text: string, { physics, ...rest }: { physics: object; [key: string]: unknown }): string {
  return addText(text, `{\n  ${inline(rest).slice(2, -2)},\n  "physics": ${inline(physics)}\n}`);
}

export function duplicateEntry(text: string, entry: Entry, name: string, position: Vec3): string {
  const original = excerpt(text, nodeAt(parseTree(text), entry.path) as JsonNode);
  const copy = setValue(setValue(original, ["name"], name), ["initPos"], position);
  return entry.kind === "character" ? append(text, ["characters"], copy) : addText(text, copy);
}

/** Takes along the joints, ignored pairs and camera that name any of `bodies`, which the entry stands for. */
export function removeEntry(text: string, entry: Entry, bodies: Set<string>): string {
  if (entry.path.length === 0) return "[]\n";
  const root = parseTree(text);
  const names = (node: JsonNode | undefined) => bodies.has(plainValue(text, node) as string);
  const ties = (list: string, ends: Path) =>
    (nodeAt(root, [list])?.members ?? []).flatMap(({ value }, index) =>
      ends.some((end) => names(nodeAt(value, [end]))) ? [[list, index]] : [],
    );
  const follow = names(nodeAt(root, ["camera", "follow"])) ? [["camera", "follow"]] : [];
  // Later entries without names would be renumbered, and joints would then hold the wrong ones.
  const isLater = ({ path, index }: Entry) => path.at(-2) === entry.path.at(-2) && index > entry.index;
  const renumbered = entriesOf(text).filter(
    (other) => isLater(other) && !other.has("name") && text.includes(`"${other.name}`),
  );
  const named = renumbered.reduce((rest, other) => setKey(rest, other, ["name"], other.name), text);
  const paths: Path[] = [entry.path, ...ties("joints", ["a", "b"]), ...ties("ignore", [0, 1]), ...follow];
  return paths.reduceRight((rest, path) => remove(rest, path), named);
}

function addText(text: string, entry: string): string {
  const path = listPath(parseTree(text));
  return append(path ? text : `[\n  ${text.trim().replaceAll("\n", "\n  ")}\n]\n`, path ?? [], entry);
}
