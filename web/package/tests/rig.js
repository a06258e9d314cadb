// A skinned figure laid out as a Mixamo character is after Blender and GLTFLoader: its bones are in centimetres and point
// along their own y, under an armature that is scaled by 0.01 and turned from z up. Its names have lost their colons.
import {
  Bone,
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  Quaternion,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from "three";

const fingers = (side, x) =>
  ["Thumb", "Index", "Middle"].flatMap((finger, k) =>
    [1, 2, 3, 4].map((joint) => [
      `${side}Hand${finger}${joint}`,
      joint === 1 ? `${side}Hand` : `${side}Hand${finger}${joint - 1}`,
      [(0.79 + 0.03 * joint) * x, 1.43, 0.02 - 0.02 * k],
    ]),
  );

const limbs = (side, x) => [
  [`${side}Eye`, "Head", [0.03 * x, 1.66, 0.09]],
  [`${side}Shoulder`, "Spine2", [0.06 * x, 1.44, -0.02]],
  [`${side}Arm`, `${side}Shoulder`, [0.19 * x, 1.43, -0.03]],
  [`${side}ArmTwist`, `${side}Arm`, [0.33 * x, 1.43, -0.03]],
  [`${side}ForeArm`, `${side}Arm`, [0.47 * x, 1.43, -0.04]],
  [`${side}Hand`, `${side}ForeArm`, [0.74 * x, 1.43, -0.02]],
  ...fingers(side, x),
  [`${side}UpLeg`, "Hips", [0.09 * x, 0.93, 0]],
  [`${side}Leg`, `${side}UpLeg`, [0.095 * x, 0.52, 0.01]],
  [`${side}Foot`, `${side}Leg`, [0.1 * x, 0.09, -0.03]],
  [`${side}ToeBase`, `${side}Foot`, [0.1 * x, 0.01, 0.09]],
  [`${side}Toe_End`, `${side}ToeBase`, [0.1 * x, 0.01, 0.18]],
];

/** Name, parent, and place in m. */
const joints = [
  ["Hips", "", [0, 1, 0]],
  ["Spine", "Hips", [0, 1.1, -0.01]],
  ["Spine1", "Spine", [0, 1.21, -0.02]],
  ["Spine2", "Spine1", [0, 1.33, -0.03]],
  ["Neck", "Spine2", [0, 1.49, -0.03]],
  ["Head", "Neck", [0, 1.58, 0]],
  ["HeadTop_End", "Head", [0, 1.78, 0.03]],
  ["Ponytail", "Head", [0, 1.68, -0.1]],
  ...limbs("Left", 1),
  ...limbs("Right", -1),
];

/** Its skin has one vertex at each bone. */
export function riggedFigure() {
  const armature = new Group().rotateX(Math.PI / 2);
  armature.scale.setScalar(0.01);
  const bones = {};
  for (const [name, parent, place] of joints) {
    const bone = Object.assign(new Bone(), { name: `mixamorig${name}` });
    const tip = joints.find((joint) => joint[1] === name)?.[2];
    bone.position.fromArray(place);
    bone.scale.setScalar(0.01);
    if (tip)
      bone.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...tip).sub(bone.position).normalize());
    (bones[parent] ?? armature).attach(bone);
    bones[name] = bone;
  }

  const geometry = new BufferGeometry();
  const each = (values) => joints.flatMap(([, , place], index) => values(place, index));
  geometry.setAttribute(
    "position",
    new Float32BufferAttribute(
      each((place) => place),
      3,
    ),
  );
  geometry.setAttribute(
    "skinIndex",
    new Uint16BufferAttribute(
      each((_, index) => [index, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new Float32BufferAttribute(
      each(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const mesh = new SkinnedMesh(geometry);
  const model = new Group().add(armature, mesh);
  model.updateMatrixWorld();
  mesh.bind(new Skeleton(Object.values(bones)));
  return { model, mesh, bones };
}

/** Where three.js draws each vertex, in the scene. */
export function skinOf({ model, mesh }) {
  model.updateMatrixWorld();
  return joints.map((_, index) => mesh.localToWorld(mesh.getVertexPosition(index, new Vector3())));
}

/** The bone's own rotation, when it is turned from rest by an angle about an axis of the scene. */
export function turned(bone, axis, angle) {
  const own = new Vector3(...axis).applyQuaternion(bone.getWorldQuaternion(new Quaternion()).invert());
  return bone.quaternion.clone().multiply(new Quaternion().setFromAxisAngle(own, angle));
}
