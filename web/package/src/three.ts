export { colorFromCss } from "./three/colors.js";
export { type DebrisLook, DebrisMeshes } from "./three/debris-meshes.js";
export { geometryFromShape, shapeFromGeometry } from "./three/geometry.js";
export { SceneMeshes, type SceneMeshOptions } from "./three/scene-meshes.js";
export { SkinnedRagdoll, type SkinnedRagdollOptions } from "./three/skinned-ragdoll.js";
export { SoftMesh } from "./three/soft-mesh.js";
export { Synchronizer } from "./three/synchronizer.js";
