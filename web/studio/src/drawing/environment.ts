// The surroundings that light a scene and show in its metal and glass: a sky, a floor and two soft lamps.

import {
  Color,
  CubeTexture,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  PMREMGenerator,
  SRGBColorSpace,
  Vector3,
} from "three";
import { highSky, sky } from "./palette.ts";

export const toSun = new Vector3(-0.55, 0.8, 0.42).normalize();

/** Texels along a side of the cube, for each roughness from a mirror's to chalk's. */
const sizes = [64, 32, 16, 8];

const zenith = new Color(0.5, 0.62, 0.86);
const horizon = new Color(1.05, 1.02, 0.98);
const nearFloor = new Color(0.5, 0.5, 0.51);
const farFloor = new Color(0.16, 0.17, 0.2);

/** The direction of each, its radius in rad, and its radiance. */
const lamps = [
  { toward: toSun, radius: 0.3, light: new Color(4, 3.7, 3.2) },
  { toward: new Vector3(0.75, 0.35, 0.55).normalize(), radius: 0.32, light: new Color(2.6, 2.7, 3) },
];

function radiance(direction: Vector3): Color {
  const { y } = direction;
  const light = y >= 0 ? horizon.clone().lerp(zenith, Math.sqrt(y)) : farFloor.clone().lerp(nearFloor, Math.sqrt(-y));
  for (const lamp of lamps) {
    light.lerp(lamp.light, 1 - MathUtils.smoothstep(direction.angleTo(lamp.toward), 0.75 * lamp.radius, lamp.radius));
  }
  return light;
}

/** Through the middle of each texel of a cube's six faces. three.js mirrors x when it looks a direction up. */
function cubeDirections(size: number): Vector3[] {
  return Array.from({ length: 6 * size * size }, (_, index) => {
    const [u = 0, v = 0] = [index, Math.floor(index / size)].map((at) => (2 * (at % size) + 1) / size - 1);
    const faces = [
      [-1, -v, -u],
      [1, -v, u],
      [-u, 1, v],
      [-u, -1, -v],
      [-u, -v, 1],
      [u, -v, -1],
    ];
    return new Vector3().fromArray(faces[Math.floor(index / size / size)] ?? []).normalize();
  });
}

/** The mean radiance about a direction, weighted by GGX's lobe and the cosine. At roughness 1 that is diffuse light. */
function blurredBy(roughness: number): (direction: Vector3) => Color {
  const samples = cubeDirections(roughness < 0.3 ? 12 : 8).map((toward) => {
    const solidAngle = Math.max(...toward.toArray().map(Math.abs)) ** 3;
    return { toward, solidAngle, light: radiance(toward) };
  });
  // A lobe that is narrower than the samples are apart would show them as spots.
  const width = Math.max(roughness ** 4, 0.006);
  return (direction) => {
    let [r, g, b, total] = [0, 0, 0, 0];
    for (const { toward, solidAngle, light } of samples) {
      const cosine = toward.dot(direction);
      if (cosine <= 0) continue;
      const spread = ((1 + cosine) / 2) * (width - 1) + 1;
      const weight = (solidAngle * cosine) / (spread * spread);
      r += weight * light.r;
      g += weight * light.g;
      b += weight * light.b;
      total += weight;
    }
    return new Color(r / total, g / total, b / total);
  };
}

function cubeOf(size: number, light: (direction: Vector3) => Color): CubeTexture {
  const texels = Uint16Array.from(
    cubeDirections(size).flatMap((toward) => [...light(toward), 1].map(DataUtils.toHalfFloat)),
  );
  const length = texels.length / 6;
  const faces = Array.from(
    { length: 6 },
    (_, face) => new DataTexture(texels.slice(face * length, (face + 1) * length), size, size),
  );
  return new CubeTexture(faces);
}

let environment: CubeTexture | undefined;

/** It comes already blurred for each roughness. three.js would do that at 256 texels, which stalls a weak device. */
export function sharedEnvironment(): CubeTexture {
  if (environment) return environment;
  const [sharp, ...mipmaps] = sizes.map((size, level) =>
    cubeOf(size, level === 0 ? radiance : blurredBy(PMREMGenerator.lodToRoughness(level, sizes.length - 1))),
  );
  // three.js counts the levels by `mipmaps`, which here lacks the first, so one more goes at the end.
  mipmaps.push(cubeOf(4, blurredBy(1)));
  const settings = { mipmaps, type: HalfFloatType, generateMipmaps: false, isPMREMTexture: true, needsUpdate: true };
  environment = Object.assign(sharp as CubeTexture, settings);
  return environment;
}

/** What is behind the scene, from the bottom of the view to its top. Up to the horizon it is the haze's colour. */
export function createBackdrop(): DataTexture {
  const rows = 32;
  const texels = Array.from({ length: rows }, (_, row) => {
    const { r, g, b } = new Color(sky)
      .lerp(new Color(highSky), MathUtils.smoothstep(row / rows, 0.6, 1.15))
      .convertLinearToSRGB();
    return [r, g, b, 1].map((share) => Math.round(255 * share));
  });
  const texture = new DataTexture(new Uint8Array(texels.flat()), 1, rows);
  return Object.assign(texture, { colorSpace: SRGBColorSpace, magFilter: LinearFilter, needsUpdate: true });
}
