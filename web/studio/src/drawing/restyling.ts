// Carries edits of an object's colour, opacity and size over to the model that it is drawn as.

import type { SceneObject } from "hazumi";
import { colorFromCss } from "hazumi/three";
import { type Material, Mesh, type Object3D, Vector3 } from "three";
import { shapeBounds } from "./looks.ts";

/** A file's own materials, for each mesh that wears edited copies of them. */
const ownMaterials = new WeakMap<Mesh, Material | Material[]>();

/** Puts the file's own materials back. */
export function unpaint(model: Object3D): void {
  model.traverse((mesh) => {
    if (!(mesh instanceof Mesh) || !ownMaterials.has(mesh)) return;
    for (const copy of [mesh.material].flat()) copy.dispose();
    mesh.material = ownMaterials.get(mesh);
    ownMaterials.delete(mesh);
  });
}

/** What an object has as it was `imported` is no edit, and leaves the file's materials as they are. */
export function paint(model: Object3D, object: SceneObject, imported: SceneObject | undefined): void {
  unpaint(model);
  const color = object.color === imported?.color ? undefined : colorFromCss(object.color);
  const { opacity } = object;
  const fades = opacity !== (imported?.opacity ?? 1);
  if (!color && !fades) return;
  const edited = (material: Material) =>
    Object.assign(
      material.clone(),
      color && { color, map: null, vertexColors: false },
      fades && { opacity, transparent: true, depthWrite: false },
    );
  model.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    ownMaterials.set(mesh, mesh.material);
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(edited) : edited(mesh.material);
  });
}

/** Stretches a model that fitted the `imported` object's shape, to fit the edited one's. */
export function resize(model: Object3D, { body }: SceneObject, { body: imported }: SceneObject): void {
  const [now, before] = [body, imported].map(({ shape, scale }) => {
    const bounds = shapeBounds(shape);
    const factors = new Vector3(...scale);
    return {
      size: bounds.getSize(new Vector3()).addScalar(1e-6).multiply(factors),
      centre: bounds.getCenter(new Vector3()).multiply(factors),
    };
  });
  if (!now || !before) return;
  model.scale.copy(now.size).divide(before.size);
  model.position.copy(now.centre).sub(before.centre.multiply(model.scale));
}
