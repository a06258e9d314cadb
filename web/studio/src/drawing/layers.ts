// The inside of a step, as layers to draw over the view.

import type { Contact, DebugGeometry, StepTimes, Vec3 } from "hazumi";
import { Box3, Vector3 } from "three";
import { marks } from "./palette.ts";
import type { Sketch } from "./sketch.ts";

export interface Layer {
  /** The stage of the step that it shows. */
  stage: keyof StepTimes;
  name: string;
  color: string;
  explanation: string;
  draw(sketch: Sketch, geometry: DebugGeometry): void;
}

const vector = (parts: Vec3) => new Vector3(...parts);
const boxOf = ({ min, max }: { min: Vec3; max: Vec3 }) => new Box3(vector(min), vector(max));
const islandColors = [marks.purple, marks.teal, marks.orange, marks.blue, marks.green, marks.red];

export const layers: Layer[] = [
  {
    stage: "forces",
    name: "Force fields",
    color: marks.teal,
    explanation: "Regions that push whatever is inside.",
    draw: drawFields,
  },
  {
    stage: "broadPhase",
    name: "Bounding boxes",
    color: marks.blue,
    explanation: "Padded, so that a small move needs no new search.",
    draw(sketch, { bodies }) {
      // The box of an endless plane would only be lines to the horizon.
      const finite = bodies.map(boxOf).filter((box) => box.min.distanceTo(box.max) < 1000 * sketch.unit);
      for (const box of finite) sketch.box(box, "thin");
    },
  },
  {
    stage: "broadPhase",
    name: "Candidate pairs",
    color: marks.purple,
    explanation: "Bodies whose boxes overlap, and so might touch.",
    draw(sketch, { pairs }) {
      for (const { from, to } of pairs) sketch.line(vector(from), vector(to), "thin");
    },
  },
  {
    stage: "narrowPhase",
    name: "Contact points and normals",
    color: marks.ink,
    explanation: "Where shapes touch, and which way is apart.",
    draw(sketch, { contacts }) {
      for (const { point, normal } of contacts) {
        sketch.dot(vector(point));
        sketch.line(vector(point), vector(point).addScaledVector(vector(normal), sketch.unit));
      }
    },
  },
  {
    stage: "solver",
    name: "Contact forces",
    color: marks.orange,
    explanation: "Support and friction. Twice as long is four times as strong.",
    draw(sketch, { contacts }) {
      const forces = contacts.map(forceOf);
      const mean = forces.reduce((sum, force) => sum + force.length(), 0) / forces.length || 1;
      for (const [index, force] of forces.entries()) {
        const length = Math.min(2 * Math.sqrt(force.length() / mean), 12) * sketch.unit;
        sketch.arrow(vector((contacts[index] as Contact).point), force.setLength(length));
      }
    },
  },
  {
    stage: "solver",
    name: "Sticking and sliding",
    color: marks.green,
    explanation: "Green holds by static friction. Red slides, against its arrow.",
    draw(sketch, { contacts }) {
      for (const { point, sliding, frictionForce } of contacts) {
        sketch.pen(sliding ? marks.red : marks.green).dot(vector(point));
        if (sliding) sketch.arrow(vector(point), vector(frictionForce).setLength(2 * sketch.unit));
      }
    },
  },
  {
    stage: "solver",
    name: "Joints",
    color: marks.red,
    explanation: "From each body's centre to its anchor.",
    draw(sketch, { joints }) {
      for (const { from, to } of joints) {
        sketch.line(vector(from), vector(to));
        sketch.dot(vector(to));
      }
    },
  },
  {
    stage: "finish",
    name: "Sleeping islands",
    color: marks.purple,
    explanation: "Bodies at rest together. They cost nothing until woken.",
    draw(sketch, { bodies }) {
      const islands = new Map<number, Box3>();
      for (const body of bodies.filter(({ island }) => island !== 0)) {
        islands.set(body.island, boxOf(body).union(islands.get(body.island) ?? new Box3()));
        sketch.pen(colorOfIsland(body.island)).dot(vector(body.centerOfMass));
      }
      for (const [island, box] of islands) sketch.pen(colorOfIsland(island)).box(box, "bold");
    },
  },
];

function colorOfIsland(island: number): string {
  return islandColors[island % islandColors.length] ?? marks.purple;
}

/** On the upper of the two bodies, so that the forces in a stack all point one way. */
function forceOf({ normal, normalForce, frictionForce }: Contact): Vector3 {
  return vector(frictionForce)
    .addScaledVector(vector(normal), normalForce)
    .multiplyScalar(normal[1] < 0 ? -1 : 1);
}

/** Arrows on a lattice in each field's box. */
function drawFields(sketch: Sketch, { fields, bodies }: DebugGeometry): void {
  for (const { body, center, direction, strength } of fields) {
    const carrier = bodies.find((each) => each.body === body);
    const size = carrier ? boxOf(carrier).getSize(new Vector3()) : new Vector3().setScalar(10 * sketch.unit);
    size.clampScalar(0, 50 * sketch.unit);
    const isCentral = vector(direction).lengthSq() === 0;
    for (let cell = 0; cell < 27; cell++) {
      const place = new Vector3(cell % 3, Math.floor(cell / 3) % 3, Math.floor(cell / 9)).subScalar(1);
      const offset = (isCentral ? place.normalize() : place).multiply(size).multiplyScalar(0.3);
      const span = (isCentral ? offset.clone().negate() : vector(direction)).setLength(size.length() / 12);
      span.multiplyScalar(Math.sign(strength));
      sketch.arrow(offset.add(vector(center)).addScaledVector(span, -0.5), span);
    }
  }
}
