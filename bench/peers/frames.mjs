// Vectors as [x, y, z], rotations as [x, y, z, w], and frames as { position, rotation }.
export const WORLD = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

export const plus = (a, b) => a.map((x, i) => x + b[i]);
const minus = (a, b) => a.map((x, i) => x - b[i]);
export const times = (a, b) => a.map((x, i) => x * b[i]);

const inverse = ([x, y, z, w]) => [-x, -y, -z, w];
const compose = ([x, y, z, w], [i, j, k, r]) => [
  w * i + x * r + y * k - z * j,
  w * j + y * r + z * i - x * k,
  w * k + z * r + x * j - y * i,
  w * r - x * i - y * j - z * k,
];
export const rotate = (q, v) => compose(compose(q, [...v, 0]), inverse(q)).slice(0, 3);

export function fromEuler(angles) {
  const [sx, sy, sz] = angles.map((a) => Math.sin(a / 2));
  const [cx, cy, cz] = angles.map((a) => Math.cos(a / 2));
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz + sx * sy * cz,
    cx * cy * cz - sx * sy * sz,
  ];
}

// A frame at `anchor` with x along `axis`, both given in the world, as seen from a body.
export function frameWithin({ position, rotation }, anchor, axis) {
  const turn = axis[0] > -1 + 1e-9 ? [0, -axis[2], axis[1], 1 + axis[0]] : [0, 1, 0, 0];
  const frame = turn.map((x) => x / Math.hypot(...turn));
  return { position: rotate(inverse(rotation), minus(anchor, position)), rotation: compose(inverse(rotation), frame) };
}

// Where a body is after `time` seconds at its first velocity and spin, turning about its origin.
export function coasted({ position, rotation, velocity, spin }, time) {
  const rate = Math.hypot(...spin);
  const sine = rate > 0 ? Math.sin((rate * time) / 2) / rate : 0;
  const turn = [...spin.map((w) => w * sine), Math.cos((rate * time) / 2)];
  return { position: position.map((x, i) => x + velocity[i] * time), rotation: compose(turn, rotation) };
}
