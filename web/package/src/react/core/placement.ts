// Where objects of the three.js tree stand, and which props move them.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { frozen } from "./values.js";

export interface Placement {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

export function copyOf({ position, quaternion, scale }: Placement): Placement {
  return { position: position.clone(), quaternion: quaternion.clone(), scale: scale.clone() };
}

/** The way from an object's axes to those of an ancestor, or of the world. It inverts nothing, so a scale may be 0. */
export function matrixWithin(object: Object3D | null, ancestor?: Object3D): Matrix4 {
  const matrix = new Matrix4();
  for (let link = object; link && link !== ancestor; link = link.parent) {
    if (link.matrixAutoUpdate) link.updateMatrix();
    matrix.premultiply(link.matrix);
  }
  return matrix;
}

export function placementOf(matrix: Matrix4): Placement {
  const placement = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };
  if (matrix.determinant() === 0) placement.position.setFromMatrixPosition(matrix);
  else matrix.decompose(placement.position, placement.quaternion, placement.scale);
  return placement;
}

/** A placement in the axes of `parent`, as the world sees it. */
export function inWorld(local: Placement, parent: Object3D | null): Placement {
  const matrix = matrixWithin(parent);
  const { quaternion, scale } = placementOf(matrix);
  return {
    position: local.position.clone().applyMatrix4(matrix),
    quaternion: quaternion.multiply(local.quaternion),
    scale: scale.multiply(local.scale),
  };
}

/** Whether it is scaled to nothing, as things are to hide them. */
export const isCollapsed = ({ x, y, z }: Vector3) => Math.min(Math.abs(x), Math.abs(y), Math.abs(z)) < 1e-6;

/** The props that place an object, with those such as `rotation-x`. */
export function placingProps(props: object): Record<string, unknown> {
  const entries = Object.entries(props).filter(([key]) => /^(position|rotation|quaternion|scale)(-|$)/.test(key));
  return Object.fromEntries(entries.map(([key, value]) => [key, frozen(value)]));
}
