// The materials of a scene's finishes. None needs a texture or a further pass, so all cost about the same to draw.
import { type BufferGeometry, InstancedBufferAttribute, type Material, MeshStandardMaterial, Vector3 } from "three";
import type { Finish } from "../../index.js";

const surfaces = {
  matte: { roughness: 0.6 },
  metal: { roughness: 0.24, metalness: 1 },
  glass: { roughness: 0.06 },
  wood: { roughness: 0.55 },
};

/** How much glass hides when it is seen head on, unless the object has an opacity of its own. */
const glassOpacity = 0.35;

// Glass reflects in full however clear it is, and hides more toward its rim, as Fresnel's equations say.
const glass = `
  float rim = pow(1.0 - saturate(dot(normal, geometryViewDir)), 3.0);
  float cover = mix(diffuseColor.a, min(1.0, 3.0 * diffuseColor.a), rim);
  vec3 glint = totalSpecular * min(2.0, 8.0 * diffuseColor.a);
  diffuseColor.a = saturate(cover + max(glint.r, max(glint.g, glint.b)));
  outgoingLight = (totalDiffuse * cover + glint) / max(diffuseColor.a, 1e-3);`;

// The object is cut from a trunk that lies along its longest side. `timber` is in metres, with x along the trunk.
const timber = `
  vec3 stretch = vec3(1.0);
  float piece = 0.0;
  #ifdef USE_INSTANCING
    stretch = vec3(length(instanceMatrix[0].xyz), length(instanceMatrix[1].xyz), length(instanceMatrix[2].xyz));
    piece = float(gl_InstanceID);
  #endif
  timber = position * stretch;
  vec3 sides = extent * stretch;
  if (sides.y > max(sides.x, sides.z)) timber = timber.yzx;
  else if (sides.z > sides.x) timber = timber.zxy;
  timber += vec3(7.3 * piece, 0.4 + fract(0.618 * piece), 0.7 * fract(0.377 * piece) - 0.2);`;

// Growth rings, bent by slow waves. Each set fades out before it is finer than a pixel.
const grain = `
  float bend = sin(1.3 * timber.x + 2.0 * sin(3.1 * timber.z)) + 0.5 * sin(2.9 * timber.x + 4.3 * timber.y);
  float radius = length(timber.yz) + 0.035 * bend + 0.02 * timber.x;
  float rings = 9.0 * radius + 0.6 * sin(11.0 * radius);
  float fibres = 41.0 * radius + 2.0 * sin(17.0 * radius);
  float late = pow(0.5 + 0.5 * sin(6.283 * rings), 3.0) - 0.31;
  float shade = 0.3 * late * (1.0 - smoothstep(0.2, 0.6, fwidth(rings)))
    + 0.07 * sin(6.283 * fibres) * (1.0 - smoothstep(0.2, 0.6, fwidth(fibres))) + 0.08 * sin(9.0 * radius);
  diffuseColor.rgb *= 1.0 - shade * vec3(0.9, 1.15, 1.35);`;

/** Metal and glass show the three.js scene's `environment`, and are dull without one. */
export function finishMaterial(opacity: number, finish: Finish): Material {
  const cover = finish === "glass" && opacity >= 1 ? glassOpacity : opacity;
  const transparent = cover < 1;
  const material = new MeshStandardMaterial({
    ...surfaces[finish],
    opacity: cover,
    transparent,
    depthWrite: !transparent,
  });
  material.customProgramCacheKey = () => finish;
  material.onBeforeCompile = (shader) => {
    if (finish === "glass")
      shader.fragmentShader = shader.fragmentShader.replace("#include <opaque_fragment>", `${glass}\n$&`);
    if (finish !== "wood") return;
    shader.vertexShader = `varying vec3 timber; attribute vec3 extent;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&${timber}`,
    );
    shader.fragmentShader = `varying vec3 timber;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&${grain}`,
    );
  };
  return material;
}

/** Tells wood's shader the size of a shape, which many shapes that share one material cannot do by a uniform. */
export function addExtent(geometry: BufferGeometry, instances: number): void {
  geometry.computeBoundingBox();
  const size = geometry.boundingBox?.getSize(new Vector3()).toArray() ?? [];
  geometry.setAttribute("extent", new InstancedBufferAttribute(new Float32Array(size), 3, false, instances));
}
