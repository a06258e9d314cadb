// The soft dark under whatever is near the ground. The undersides of things are drawn from below, darker the lower
// they are, into a small picture. That is blurred, and the ground's material looks it up.

import type { Scene as Description } from "hazumi";
import {
  MeshDepthMaterial,
  OrthographicCamera,
  type Scene,
  ShaderMaterial,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { worldBounds } from "./looks.ts";

/** Meshes in this layer darken the ground. */
export const contactLayer = 1;
const pixels = 256;
/** With more objects than this, drawing them all once more would cost too much. */
const mostObjects = 1500;

const blurShader = {
  vertexShader: "varying vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }",
  // A Gaussian of about two texels. Each tap lies between two texels, and so reads both.
  fragmentShader: `
    uniform sampler2D source; uniform vec3 texel; varying vec2 at;
    float pair(float away) { return texture2D(source, at + away * texel.xy).r + texture2D(source, at - away * texel.xy).r; }
    void main() { gl_FragColor = vec4(0.2 * texture2D(source, at).r + 0.3 * pair(1.41) + 0.1 * pair(3.29)); }`,
};

/** For a fragment at `place` in the world. It declares `contact`, from 0 to 1. */
export const contactLookup = {
  uniforms: "uniform sampler2D contactMap; uniform vec4 contactArea; uniform float contactGain;",
  code: `
    vec2 spot = (place.xz - contactArea.xz) / contactArea.w;
    float inReach = (1.0 - smoothstep(0.8, 1.0, max(abs(spot.x), abs(spot.y))))
      * step(abs(place.y - contactArea.y), 1e-3 * contactArea.w);
    float contact = inReach * min(1.0, contactGain * textureLod(contactMap, 0.5 + 0.5 * spot, 0.0).r);`,
};

export class ContactShadows {
  private readonly picture = new WebGLRenderTarget(pixels, pixels);
  private readonly halfBlurred = new WebGLRenderTarget(pixels, pixels, { depthBuffer: false });
  /** The area is the picture's centre on the ground, and half its width. */
  readonly uniforms = {
    contactMap: { value: this.picture.texture },
    contactArea: { value: new Vector4(0, 0, 0, 1) },
    contactGain: { value: 0 },
  };
  enabled = true;
  private readonly camera = new OrthographicCamera();
  private readonly depth = new MeshDepthMaterial();
  private readonly blurring = { source: { value: this.picture.texture }, texel: { value: new Vector3() } };
  private readonly blur = new FullScreenQuad(
    new ShaderMaterial({ ...blurShader, uniforms: this.blurring, depthTest: false }),
  );
  private ground: { top: number; thickness: number } | undefined;

  constructor() {
    this.camera.rotation.x = Math.PI / 2;
    this.camera.layers.set(contactLayer);
  }

  /** The ground is a plane, or else the widest fixed box. */
  findGround({ objects }: Description): void {
    let widest = 0;
    this.ground = undefined;
    if (objects.length > mostObjects) return;
    for (const object of objects) {
      const { shape, motion, position } = object.body;
      if (motion !== "fixed" || (shape.type !== "plane" && shape.type !== "box")) continue;
      const bounds = worldBounds(object);
      const size = bounds.getSize(new Vector3());
      const area = shape.type === "plane" ? Infinity : size.x * size.z;
      if (area <= widest) continue;
      widest = area;
      this.ground =
        shape.type === "plane"
          ? { top: position[1] + shape.offset[1], thickness: Infinity }
          : { top: bounds.max.y, thickness: size.y };
    }
  }

  /** Covers `reach` metres each way from the centre. */
  render(renderer: WebGLRenderer, bodies: Scene, centre: Vector3, reach: number): void {
    const { ground, camera, uniforms } = this;
    uniforms.contactGain.value = 0;
    if (!ground || !this.enabled) return;
    const texel = (2 * reach) / pixels;
    const height = 12 * texel;
    // From inside the ground, so that its own underside is not seen and that of a sunken body is.
    const depth = Math.min(ground.thickness / 2, height / 4);
    const { x, z } = centre.clone().divideScalar(texel).round().multiplyScalar(texel);
    camera.position.set(x, ground.top - depth, z);
    Object.assign(camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: depth + height });
    camera.updateProjectionMatrix();
    uniforms.contactArea.value.set(x, ground.top, z, reach);
    uniforms.contactGain.value = (depth + height) / height;

    bodies.overrideMaterial = this.depth;
    renderer.setRenderTarget(this.picture);
    renderer.render(bodies, camera);
    bodies.overrideMaterial = null;
    this.blurInto(renderer, this.halfBlurred, this.picture, 1, 0);
    this.blurInto(renderer, this.picture, this.halfBlurred, 0, 1);
    renderer.setRenderTarget(null);
  }

  private blurInto(
    renderer: WebGLRenderer,
    to: WebGLRenderTarget,
    from: WebGLRenderTarget,
    x: number,
    y: number,
  ): void {
    this.blurring.source.value = from.texture;
    this.blurring.texel.value.set(x / pixels, y / pixels, 0);
    renderer.setRenderTarget(to);
    this.blur.render(renderer);
  }
}
