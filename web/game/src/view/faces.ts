// The fruits' faces. Each has its own at ease, and all share the ways they blink, gasp and worry.

import type { CanvasTexture } from "three";
import type { FruitName } from "../rules/fruits.ts";
import { type Pen, paint } from "./skins.ts";

export type Mood = "easy" | "blinking" | "gasping" | "worried";

const ink = "#3a1d1d";

// Faces are drawn in a square from -50 to 50, with y down. `side` is -1 for the left eye and 1 for the right.
const eyes = {
  round(pen: Pen, side: number, size = 7) {
    disc(pen, side * 21, -6, size, size * 1.15, ink);
    disc(pen, side * 21 - size * 0.3, -6 - size * 0.45, size * 0.38, size * 0.38, "#fff");
  },
  wide: (pen: Pen, side: number) => eyes.round(pen, side, 9.5),
  happy: (pen: Pen, side: number) => curve(pen, side * 21, -3, 7.5, -12),
  shut: (pen: Pen, side: number) => curve(pen, side * 21, -6, 7.5, 9),
  wink: (pen: Pen, side: number) => (side < 0 ? eyes.round(pen, side) : eyes.squeezed(pen, side)),
  squeezed: (pen: Pen, side: number) => line(pen, [side * 28, -12], [side * 16, -6], [side * 28, 0]),
  lashes(pen: Pen, side: number) {
    eyes.round(pen, side);
    line(pen, [side * 26, -10], [side * 32, -14]);
  },
  shades(pen: Pen, side: number) {
    pen.fillStyle = ink;
    pen.beginPath();
    pen.roundRect(side * 20 - 15, -16, 30, 20, [3, 3, 12, 12]);
    pen.fill();
    line(pen, [0, -12], [side * 40, -13]);
    disc(pen, side * 20 - 6, -9, 3.5, 2, "#fff9");
  },
  staring(pen: Pen, side: number) {
    disc(pen, side * 21, -6, 10, 11, "#fff");
    disc(pen, side * 20, -8, 5, 5.5, ink);
  },
  anxious(pen: Pen, side: number) {
    eyes.staring(pen, side);
    line(pen, [side * 13, -26], [side * 30, -20]);
  },
};

const mouths = {
  smile: (pen: Pen) => curve(pen, 0, 10, 8, 11),
  broad: (pen: Pen) => curve(pen, 0, 12, 15, 15),
  small: (pen: Pen) => disc(pen, 0, 14, 4, 4.5, ink),
  open: (pen: Pen) => disc(pen, 0, 17, 7, 9, ink),
  wobbly: (pen: Pen) => line(pen, [-13, 19], [-6.5, 14], [0, 19], [6.5, 14], [13, 19]),
  cat(pen: Pen) {
    for (const side of [-1, 1]) curve(pen, side * 5.5, 10, 5.5, 9);
  },
  laugh(pen: Pen) {
    pen.fillStyle = ink;
    pen.beginPath();
    pen.roundRect(-11, 7, 22, 17, [2, 2, 12, 12]);
    pen.fill();
    disc(pen, 0, 19.5, 6, 3.6, "#ff8593");
  },
  moustache(pen: Pen) {
    for (const side of [-1, 1]) disc(pen, side * 10, 11, 12, 5, ink, side * 0.25);
    curve(pen, 0, 20, 4, 4);
  },
};

type Face = [eyes: keyof typeof eyes, mouth: keyof typeof mouths];

const characters: Record<FruitName, Face> = {
  cherry: ["wide", "smile"],
  strawberry: ["lashes", "laugh"],
  grapes: ["wide", "cat"],
  lemon: ["squeezed", "small"],
  orange: ["happy", "laugh"],
  apple: ["wink", "smile"],
  pear: ["shut", "small"],
  peach: ["lashes", "cat"],
  pineapple: ["shades", "broad"],
  melon: ["round", "moustache"],
  watermelon: ["wide", "laugh"],
};

export function faceOf(name: FruitName, mood: Mood): Face {
  const [ownEyes, ownMouth] = characters[name];
  if (mood === "gasping") return ["staring", "open"];
  if (mood === "worried") return ["anxious", "wobbly"];
  return [mood === "blinking" && ownEyes !== "shades" ? "shut" : ownEyes, ownMouth];
}

export function paintFace([eye, mouth]: Face): CanvasTexture {
  return paint(128, 128, (pen) => {
    pen.setTransform(2.56, 0, 0, 2.56, 128, 128);
    pen.strokeStyle = ink;
    pen.lineWidth = 3.6;
    for (const side of [-1, 1]) {
      disc(pen, side * 33, 10, 8.5, 5.5, "#ff6f8590");
      eyes[eye](pen, side);
    }
    mouths[mouth](pen);
  });
}

function disc(pen: Pen, x: number, y: number, across: number, down: number, color: string, tilt = 0): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, across, down, tilt, 0, 2 * Math.PI);
  pen.fill();
}

function curve(pen: Pen, x: number, y: number, halfWidth: number, sag: number): void {
  pen.beginPath();
  pen.moveTo(x - halfWidth, y);
  pen.quadraticCurveTo(x, y + sag, x + halfWidth, y);
  pen.stroke();
}

function line(pen: Pen, ...points: [number, number][]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}
