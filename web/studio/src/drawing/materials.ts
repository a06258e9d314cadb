// Surfaces that make motion readable: a line on a box's edges, a band round a ball, and metre tiles on the ground.

import { type BufferGeometry, DoubleSide, type Material, Vector3 } from "three";
import { type ContactShadows, contactLookup } from "./contact-shadows.ts";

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
  float tile = mod(floor(place.x) + floor(place.z), 2.0) * (1.0 - smoothstep(0.1, 0.6, length(span)));
  diffuseColor.rgb *= 1.0 + (0.16 * line - 0.045 * tile) * step(0.99, upward);`;

const contact = `${contactLookup.code}
  diffuseColor.rgb *= 1.0 - 0.7 * contact * step(0.99, upward);`;

const varyings = "varying vec3 local, facing, place; varying float upward;";

export interface Marks {
  marking: Marking;
  /** Tiles only suit what stands still. */
  tiled?: boolean;
  /** For scenery, which may be the ground. */
  contactShadows?: ContactShadows | undefined;
}

/** A copy of a material with marks on it, for an InstancedMesh of that geometry. */
export function markedMaterial(
  base: Material,
  geometry: BufferGeometry,
  { marking, tiled, contactShadows }: Marks,
): Material {
  const material = base.clone();
  // Scenery may be an open surface.
  if (contactShadows && marking === "none" && !base.transparent) material.side = DoubleSide;
  geometry.computeBoundingBox();
  const centre = geometry.boundingBox?.getCenter(new Vector3());
  const size = geometry.boundingBox?.getSize(new Vector3()).addScalar(1e-9);

  const key = [base.customProgramCacheKey(), marking, tiled, Boolean(contactShadows)].join();
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    base.onBeforeCompile(shader, renderer);
    Object.assign(shader.uniforms, { centre: { value: centre }, size: { value: size } }, contactShadows?.uniforms);
    shader.vertexShader = `${varyings} uniform vec3 centre, size;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&
      local = 2.0 * (position - centre) / size;
      facing = normal;
      place = (instanceMatrix * vec4(position, 1.0)).xyz;
      upward = normalize(mat3(instanceMatrix) * normal).y;`,
    );
    shader.fragmentShader = `${varyings} ${contactLookup.uniforms}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&\n${markings[marking]}\n${tiled ? grid : ""}\n${contactShadows ? contact : ""}`,
    );
  };
  return material;
}
