// The things in a run that an entry of its text stands for.

import type { Scene, SceneCharacter, SceneObject, Vec3 } from "hazumi";
import { Box3, Vector3 } from "three";
import { toMicro } from "../common/numbers.ts";
import { shapeOf, worldBounds } from "../drawing/looks.ts";
import type { Run } from "../simulation/run.ts";
import type { Entry } from "../text/entries.ts";
import type { Piece } from "./handles.ts";

export type Thing = SceneObject | SceneCharacter;

export function isOf(entry: Entry, thing: Thing): boolean {
  return thing.origin.index === entry.index && "character" in thing === (entry.kind === "character");
}

export function thingsOf({ objects, characters }: Scene, entry: Entry): Thing[] {
  return [...objects, ...characters].filter((thing) => isOf(entry, thing));
}

export function pieceOf(thing: Thing): Piece {
  if ("body" in thing) return { ...thing.body, shape: shapeOf(thing) };
  const { radius, height, position } = thing.character;
  const shape = { type: "cylinder", radius, height, offset: [0, height / 2, 0] } as const;
  return { shape, position, rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
}

export function boundsOf(things: Thing[]): Box3 {
  const bounds = new Box3();
  for (const thing of things) {
    if ("body" in thing) {
      bounds.union(worldBounds(thing));
    } else {
      const { radius, height, position } = thing.character;
      bounds.union(
        new Box3(new Vector3(-radius, 0, -radius), new Vector3(radius, height, radius)).translate(
          new Vector3(...position),
        ),
      );
    }
  }
  return bounds;
}

/** Where a new shape of this height stands on what is already at the spot. With nothing there, the spot itself. */
export function restingPlace({ world }: Run, spot: Vector3, height: number): Vec3 {
  const [x, z] = [Math.round(spot.x), Math.round(spot.z)];
  const origin = new Vector3(x, spot.y + 100 * height, z);
  const hit = world.castShape({ type: "box", size: [height, height, height] }, [0, 0, 0, 1], { origin });
  const y = hit && hit.distance > 0 ? origin.y - hit.distance : spot.y;
  return [x + 0, toMicro(Math.ceil(y * 20 - 0.1) / 20), z + 0];
}
