// Surfaces that make motion readable: a line on a box's edges, a band round a ball, and a metre grid on the ground.

import { type BufferGeometry, DoubleSide, FrontSide, MeshStandardMaterial, Vector3 } from "three";

export type Marking = "none" | "edges" | "band" | "spokes";

// In the shader, `local` runs from -1 to 1 across the shape, and `place` is in the world.
const markings: Record<Marking, string> = {
  none: "",
  edges: `
    vec3 pixel = fwidth(local) + 1e-7;
    vec3 inset = (1.0 - abs(local)) / pixel + 1e9 * abs(facing);
    float edge = 1.0 - smoothstep(0.3, 1.3, min(inset.x, min(inset.y, inset.z)));
    diffuseColor.rgb *= 1.0 - 0.3 * edge * (1.0 - smoothstep(0.15, 0.6, length(pixel)));`,
  band: `
    float blur = fwidth(local.x);
    float band = 1.0 - smoothstep(0.16 - blur, 0.16 + blur, abs(local.x));
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.95, 0.92, 0.85), 0.5 * band * (1.0 - smoothstep(0.1, 0.4, blur)));`,
  spokes: `
    float blur = fwidth(local.x);
    float spoke = (1.0 - smoothstep(0.09 - blur, 0.09 + blur, abs(local.x))) * step(0.99, abs(facing.y));
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.95, 0.92, 0.85), 0.5 * spoke * step(abs(local.z), 0.8));`,
};

const grid = `
  vec2 span = fwidth(place.xz) + 1e-7;
  vec2 toLine = abs(fract(place.xz - 0.5) - 0.5) / span;
  float line = (1.0 - min(min(toLine.x, toLine.y), 1.0)) * (1.0 - smoothstep(0.03, 0.25, length(span)));
  diffuseColor.rgb *= 1.0 - 0.13 * line * step(0.9, upward);`;

const varyings = "varying vec3 local, facing, place; varying float upward;";

export interface Finish {
  opacity: number;
  marking: Marking;
  /** The grid only suits what stands still. */
  gridded: boolean;
}

/** For an InstancedMesh of that geometry. */
export function surfaceMaterial(geometry: BufferGeometry, { opacity, marking, gridded }: Finish): MeshStandardMaterial {
  const transparent = opacity < 1;
  const material = new MeshStandardMaterial({
    roughness: gridded ? 0.9 : 0.5,
    opacity,
    transparent,
    depthWrite: !transparent,
    // Scenery may be an open surface.
    side: gridded && marking === "none" && !transparent ? DoubleSide : FrontSide,
  });
  geometry.computeBoundingBox();
  const centre = geometry.boundingBox?.getCenter(new Vector3());
  const size = geometry.boundingBox?.getSize(new Vector3()).addScalar(1e-9);

  material.customProgramCacheKey = () => `${marking} ${gridded}`;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { centre: { value: centre }, size: { value: size } });
    shader.vertexShader = `${varyings} uniform vec3 centre, size;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&
      local = 2.0 * (position - centre) / size;
      facing = normal;
      place = (instanceMatrix * vec4(position, 1.0)).xyz;
      upward = normalize(mat3(instanceMatrix) * normal).y;`,
    );
    shader.fragmentShader = `${varyings}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&\n${markings[marking]}\n${gridded ? grid : ""}`,
    );
  };
  return material;
}
