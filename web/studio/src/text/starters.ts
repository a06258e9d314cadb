// The texts that new scenes begin with.

import type { BodyDef } from "hazumi";
import { rounded } from "../common/numbers.ts";
import { inline } from "./edits.ts";

const floor = `{
      "name": "floor", "initPos": [0, -0.5, 0],
      "physics": { "fixed": true, "shape": { "type": "box", "meta": { "size": [20, 1, 20] } } }
    }`;

function sceneOf(title: string, objects: string[], rest = ""): string {
  return `{
  // Lengths are in metres, masses in kilograms and angles in radians. y is up.
  "version": 1,
  "title": ${inline(title)},
  "objects": [
    ${[floor, ...objects].join(",\n    ")}
  ]${rest}
}
`;
}

const camera = `,\n  "camera": { "position": [5, 5, 10], "target": [0, 1.7, 0] }`;

const tower = `// "repeat" makes the copies.
    {
      "name": "block", "color": "#c8955c", "finish": "wood", "initPos": [0, 0.3, 0],
      "physics": { "shape": { "type": "box", "meta": { "size": [0.6, 0.6, 0.6] } } },
      "repeat": { "grid": [2, 5, 2], "spacing": [0.62, 0.6, 0.62] }
    }`;

const shot = `// It starts with a velocity, in metres a second.
    {
      "name": "ball", "color": "#c3cad4", "finish": "metal", "initPos": [-4, 1, 0], "initVel": [7, 3, 0],
      "physics": { "weight": 10, "shape": { "type": "sphere", "meta": { "radius": 0.4 } } }
    }`;

const ramp = `{
      "name": "ramp", "color": "#c8955c", "finish": "wood", "initPos": [-2, 0.8, 0], "initRot": [0, 0, -0.35],
      "physics": { "fixed": true, "shape": { "type": "box", "meta": { "size": [5, 0.15, 1.5] } } }
    },
    {
      "name": "marble", "color": "#29a19c", "finish": "glass", "initPos": [-3.8, 2.2, 0],
      "physics": { "weight": 3, "shape": { "type": "sphere", "meta": { "radius": 0.4 } } }
    },
    {
      "name": "domino", "color": "#e4572e", "initPos": [1.5, 0.5, 0],
      "physics": { "weight": 0.3, "shape": { "type": "box", "meta": { "size": [0.12, 1, 0.5] } } },
      "repeat": { "count": 6, "step": [0.6, 0, 0] }
    }`;

const bob = `{
      "name": "bob", "color": "#e9b949", "finish": "metal", "initPos": [-3, 3.8, 0],
      "physics": { "weight": 10, "shape": { "type": "sphere", "meta": { "radius": 0.4 } } }
    }`;

const rope = `,
  // A joint without "b" holds to the world, here at "anchorB".
  "joints": [{ "type": "rope", "a": "bob", "anchor": [-3, 3.8, 0], "anchorB": [0, 4, 0] }]`;

export const starters = [
  { name: "Empty floor", about: "Nothing yet.", objects: [], rest: "" },
  { name: "Tower", about: "Blocks, and a ball to knock them down.", objects: [tower, shot], rest: "" },
  { name: "Ramp", about: "A marble rolls into dominoes.", objects: [ramp], rest: "" },
  { name: "Pendulum", about: "A weight on a rope.", objects: [bob], rest: rope },
].map(({ name, about, objects, rest }) => ({ name, about, text: sceneOf(name, objects, rest + camera) }));

/** A model that falls on a floor, from where the importer would put it. */
export function lonelyModel(file: string, { position, scale }: BodyDef): string {
  const short = (vector: number[]) => inline(vector.map((value) => rounded(value, 6)));
  const model = `{
      "name": ${inline(file)}, "type": "model", "arg": ${inline(file)},
      "initPos": ${short(position)}, "initScale": ${short(scale)},
      "physics": {}
    }`;
  return sceneOf(file, [model]);
}
