// The fruits' skins, painted on maps that wrap a sphere: x is longitude, and y runs from the stalk down.

import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import type { FruitName } from "../rules/fruits.ts";
import { randomAt } from "../rules/random.ts";

export type Pen = CanvasRenderingContext2D;

const width = 512;
const height = 256;

/** The colours of each skin from the stalk down. The middle one is also that of its juice. */
export const skinColors: Record<FruitName, [string, string, string]> = {
  cherry: ["#e8314f", "#c9143a", "#8e0b2c"],
  strawberry: ["#ff8a7a", "#fb4a55", "#ec2c48"],
  grapes: ["#b183ee", "#9159d9", "#6d3bb8"],
  lemon: ["#fff07a", "#ffe23d", "#f7c91e"],
  orange: ["#ffb13b", "#ff9016", "#f4720c"],
  apple: ["#ff9447", "#ee3530", "#c91d28"],
  pear: ["#a3cf3f", "#c9df55", "#ecdf66"],
  peach: ["#ff8fa3", "#ffb3b4", "#ffe0b8"],
  pineapple: ["#d9cf42", "#ffc72e", "#f5a31f"],
  melon: ["#93cc7a", "#9ed58a", "#7fbe6c"],
  watermelon: ["#4cc15f", "#38b054", "#238f44"],
};

const patterns: Partial<Record<FruitName, (pen: Pen) => void>> = {
  strawberry(pen) {
    for (let row = 1; row < 8; row++) {
      const y = (row + 0.4) * (height / 8.6);
      const count = Math.round(12 * Math.sin((y / height) * Math.PI));
      for (let seed = 0; seed < count; seed++) spot(pen, ((seed + row / 2) / count) * width, y, 3, 5.5, "#ffeeb0");
    }
  },
  lemon: (pen) => speckle(pen, 260, 1.6, "#e0a80040"),
  orange: (pen) => speckle(pen, 420, 1.7, "#d6550050"),
  apple(pen) {
    for (let streak = 0; streak < 46; streak++) {
      spot(pen, randomAt(1, streak) * width, 45 + 45 * randomAt(2, streak), 1.6, 42, "#ffc45c26");
    }
  },
  pear: (pen) => speckle(pen, 240, 1.2, "#7d7a1c66"),
  peach(pen) {
    for (const x of [80, 80 + width / 2]) {
      for (const [across, color] of [
        [14, "#f8708a20"],
        [7, "#f8708a30"],
        [2, "#e85c7a90"],
      ] as const) {
        spot(pen, x, 40, across / 2, 120, color);
      }
    }
  },
  pineapple(pen) {
    const cell = width / 12;
    for (let line = -6; line < 18; line++) {
      for (const lean of [-1, 1])
        stroke(pen, 3, "#c47a12", [
          [line * cell, 0],
          [line * cell + lean * height, height],
        ]);
    }
    for (let row = 2; row < 11; row++) {
      for (let column = 0; column < 12; column++) {
        spot(pen, (column + ((row + 1) % 2) / 2) * cell, (row * cell) / 2, 2.2, 3.2, "#b5690f");
      }
    }
  },
  melon(pen) {
    // A jittered net, whose knots repeat after one turn so that it has no seam.
    const [columns, rows] = [26, 15];
    const knot = (column: number, row: number): [number, number] => [
      ((column + 0.8 * randomAt(row, column % columns)) * width) / columns,
      ((row + 0.8 * randomAt(row + rows, column % columns) - 0.4) * height) / rows,
    ];
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column < columns; column++) {
        stroke(pen, 2, "#eef8d5", [knot(column + 1, row), knot(column, row), knot(column, row + 1)]);
      }
    }
  },
  watermelon(pen) {
    for (let stripe = 0; stripe < 10; stripe++) {
      const zigzag = Array.from({ length: 23 }, (_, bend): [number, number] => [
        (stripe + 0.5) * (width / 10) + (bend % 2 ? 1 : -1) * (1.5 + 4 * randomAt(stripe, bend)),
        (bend * height) / 22,
      ]);
      stroke(pen, 15, "#14602f", zigzag);
    }
  },
};

export function paintSkin(name: FruitName): CanvasTexture {
  const texture = paint(width, height, (pen) => {
    const gradient = pen.createLinearGradient(0, 0, 0, height);
    for (const [index, color] of skinColors[name].entries()) gradient.addColorStop(0.1 + index * 0.38, color);
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, width, height);
    patterns[name]?.(pen);
  });
  texture.wrapS = RepeatWrapping;
  return texture;
}

/** A texture of twice the size that `draw` works in, to be sharp on dense screens. */
export function paint(across: number, down: number, draw: (pen: Pen) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: across * 2, height: down * 2 });
  // The hint keeps the canvas off the graphics card, from which it would only have to be read back.
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as Pen;
  pen.scale(2, 2);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  draw(pen);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** An ellipse that looks the same at any latitude, also across the seam. */
function spot(pen: Pen, x: number, y: number, across: number, down: number, color: string): void {
  const stretch = 1 / Math.max(Math.sin((y / height) * Math.PI), 0.2);
  pen.fillStyle = color;
  for (const turn of [-width, 0, width]) {
    pen.beginPath();
    pen.ellipse(x + turn, y, across * stretch, down, 0, 0, 2 * Math.PI);
    pen.fill();
  }
}

function speckle(pen: Pen, count: number, radius: number, color: string): void {
  for (let dot = 0; dot < count; dot++) {
    const y = (Math.acos(2 * randomAt(3, dot) - 1) / Math.PI) * height;
    spot(pen, randomAt(4, dot) * width, y, radius, radius, color);
  }
}

function stroke(pen: Pen, thickness: number, color: string, points: [number, number][]): void {
  pen.lineWidth = thickness;
  pen.strokeStyle = color;
  pen.beginPath();
  for (const turn of [-width, 0]) {
    for (const [index, [x, y]] of points.entries()) pen[index === 0 ? "moveTo" : "lineTo"](x + turn, y);
  }
  pen.stroke();
}
