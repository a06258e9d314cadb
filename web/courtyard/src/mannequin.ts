// A figure of 1.75 m that faces +z, as a skinned mesh, and its animation. A game would load both from a file.
import {
  Bone,
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  MeshStandardMaterial,
  Quaternion,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Triple = readonly [number, number, number];
/** A bone stands at `at` in a T. Its flesh is a capsule between two points, by default from there. */
type Piece = { name: string; parent?: string; at: Triple; from?: Triple; to: Triple; radius: number; wears: number };

const [skin, shirt, trousers] = [0, 1, 2];

const limbs = (side: string, x: number): Piece[] => [
  { name: `${side}Arm`, parent: "Chest", at: [0.2 * x, 1.42, 0], to: [0.48 * x, 1.42, 0], radius: 0.052, wears: shirt },
  {
    name: `${side}Forearm`,
    parent: `${side}Arm`,
    at: [0.48 * x, 1.42, 0],
    to: [0.72 * x, 1.42, 0],
    radius: 0.04,
    wears: skin,
  },
  {
    name: `${side}Hand`,
    parent: `${side}Forearm`,
    at: [0.74 * x, 1.42, 0],
    to: [0.83 * x, 1.42, 0],
    radius: 0.042,
    wears: skin,
  },
  {
    name: `${side}Thigh`,
    parent: "Hips",
    at: [0.095 * x, 0.92, 0],
    to: [0.095 * x, 0.52, 0],
    radius: 0.075,
    wears: trousers,
  },
  {
    name: `${side}Shin`,
    parent: `${side}Thigh`,
    at: [0.095 * x, 0.5, 0],
    to: [0.095 * x, 0.12, 0],
    radius: 0.056,
    wears: trousers,
  },
  {
    name: `${side}Foot`,
    parent: `${side}Shin`,
    at: [0.095 * x, 0.08, 0],
    from: [0.095 * x, 0.048, -0.02],
    to: [0.095 * x, 0.048, 0.14],
    radius: 0.046,
    wears: shirt,
  },
];

const pieces: Piece[] = [
  { name: "Hips", at: [0, 0.98, 0], from: [-0.06, 0.96, 0], to: [0.06, 0.96, 0], radius: 0.115, wears: trousers },
  { name: "Spine", parent: "Hips", at: [0, 1.08, 0], from: [0, 1.1, 0], to: [0, 1.24, 0], radius: 0.125, wears: shirt },
  {
    name: "Chest",
    parent: "Spine",
    at: [0, 1.28, 0],
    from: [-0.07, 1.37, 0],
    to: [0.07, 1.37, 0],
    radius: 0.125,
    wears: shirt,
  },
  {
    name: "Head",
    parent: "Chest",
    at: [0, 1.54, 0],
    from: [0, 1.61, 0.012],
    to: [0, 1.65, 0],
    radius: 0.1,
    wears: skin,
  },
  ...limbs("Left", 1),
  ...limbs("Right", -1),
];

function fleshOf(piece: Piece, bone: number, color: Color): BufferGeometry {
  const from = new Vector3(...(piece.from ?? piece.at));
  const way = new Vector3(...piece.to).sub(from);
  const geometry = new CapsuleGeometry(piece.radius, way.length(), 6, 14)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way.clone().normalize()))
    .translate(...from.addScaledVector(way, 0.5).toArray());
  const each = (values: number[]) =>
    Array.from({ length: geometry.getAttribute("position").count }, () => values).flat();
  return geometry
    .setAttribute("skinIndex", new BufferAttribute(new Uint16Array(each([bone, 0, 0, 0])), 4))
    .setAttribute("skinWeight", new BufferAttribute(new Float32Array(each([1, 0, 0, 0])), 4))
    .setAttribute("color", new BufferAttribute(new Float32Array(each(color.toArray())), 3));
}

export function makeMannequin(shirtColor: string): SkinnedMesh {
  const colors = ["#e2b48c", shirtColor, "#3b4252"].map((css) => new Color(css));
  const geometry = mergeGeometries(pieces.map((piece, index) => fleshOf(piece, index, colors[piece.wears] as Color)));
  const mesh = new SkinnedMesh(geometry, new MeshStandardMaterial({ vertexColors: true, roughness: 0.8 }));
  const bones = pieces.map(({ name, parent, at }) => {
    const bone = new Bone();
    bone.name = name;
    bone.position.set(...at);
    (parent === undefined ? mesh : mesh.getObjectByName(parent))?.attach(bone);
    return bone;
  });
  mesh.updateMatrixWorld();
  mesh.bind(new Skeleton(bones));
  mesh.castShadow = true;
  mesh.frustumCulled = false;
  return mesh;
}

export interface Gait {
  /** rad; a stride is a whole turn. */
  phase: number;
  /** 0 stands, and 1 runs. */
  pace: number;
  crouches?: boolean;
  carries?: boolean;
}

export function animate(mesh: SkinnedMesh, { phase, pace, crouches = false, carries = false }: Gait): void {
  const turn = (name: string, ...angles: [number, number, number]) =>
    mesh.skeleton.getBoneByName(name)?.rotation.set(...angles);
  const bend = crouches ? 1.25 : 0;
  mesh.skeleton.getBoneByName("Hips")?.position.setY(0.99 - 0.84 * (1 - Math.cos(bend)));
  turn("Spine", 0.1 * pace + 0.4 * bend, 0, 0);
  turn("Chest", 0.3 * bend, -0.2 * pace * Math.sin(phase), 0);
  for (const [side, x] of [
    ["Left", 1],
    ["Right", -1],
  ] as const) {
    const swing = x * pace * Math.sin(phase);
    turn(`${side}Arm`, carries ? -1.1 : 0.8 * swing, 0, -1.3 * x);
    turn(`${side}Forearm`, 0, -x * (0.25 + (carries ? 0.2 : pace)), 0);
    turn(`${side}Thigh`, -bend - 0.2 * pace - 0.7 * swing, 0, 0);
    turn(`${side}Shin`, 2 * bend + 0.7 * pace * (1 + x * Math.cos(phase)), 0, 0);
    turn(`${side}Foot`, -bend, 0, 0);
  }
}
