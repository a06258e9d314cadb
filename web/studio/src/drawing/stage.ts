// The light, the air and the camera that every scene is shown with.

import type { Scene as Description } from "hazumi";
import {
  type Box3,
  DirectionalLight,
  Fog,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { ContactShadows } from "./contact-shadows.ts";
import { createBackdrop, sharedEnvironment, toSun } from "./environment.ts";
import { boundsOfAction } from "./framing.ts";
import { sky } from "./palette.ts";

export const noWebGl = "The 3D view needs WebGL 2, which this browser does not have or has switched off.";

/** A scene's camera is set for a view of about this shape. A narrower view sees more above and below. */
const intendedAspect = 1.35;
const shadowPixels = 2048;

/** Undefined without WebGL. */
export function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer | undefined {
  const context = canvas.getContext("webgl2", { antialias: true, powerPreference: "high-performance" });
  if (!context) return undefined;
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = NeutralToneMapping;
  return renderer;
}

export class Stage extends Scene {
  readonly camera = new PerspectiveCamera();
  /** What the camera looks at. */
  readonly target = new Vector3();
  readonly contactShadows = new ContactShadows();
  private fieldOfView = Math.PI / 4;
  private readonly sun = new DirectionalLight("#fff1dc", 1.9);
  private readonly haze = new Fog(sky);

  constructor() {
    super();
    this.background = createBackdrop();
    this.fog = this.haze;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    this.sun.shadow.radius = 4;
    this.environment = sharedEnvironment();
    this.environmentIntensity = 0.85;
    this.add(this.sun, this.sun.target);
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  /** Takes the scene's camera, or else one that sees all that can move. */
  frame(scene: Description): void {
    const { camera } = scene;
    this.fieldOfView = camera?.fieldOfView ?? Math.PI / 4;
    this.target.fromArray(camera?.target ?? [0, 0, 0]);
    this.camera.position.fromArray(camera?.position ?? [0.5, 0.42, 0.9]);
    if (!camera) this.fit(boundsOfAction(scene));
  }

  /** Looks at a box from the same side as now, and from where all of it is seen. */
  fit(bounds: Box3): void {
    const radius = bounds.getSize(new Vector3()).length() / 2 || 3;
    this.camera.position.sub(this.target).setLength((1.35 * radius) / Math.sin(this.fieldOfView / 2));
    this.camera.position.add(bounds.getCenter(this.target));
  }

  render(renderer: WebGLRenderer, bodies: Scene): void {
    this.contactShadows.render(renderer, bodies, this.target, this.distance);
    renderer.render(this, this.camera);
  }

  /** Fits the lens, the haze and the shadows to the camera's distance, so that any size of scene looks alike. */
  focus(aspect: number): void {
    const { camera, distance, sun } = this;
    const halfHeight = Math.tan(this.fieldOfView / 2) * Math.max(1, intendedAspect / Math.max(aspect, 0.8));
    camera.fov = MathUtils.radToDeg(2 * Math.atan(halfHeight));
    Object.assign(camera, { aspect, near: distance / 50, far: distance * 40 });
    camera.lookAt(this.target);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    Object.assign(this.haze, { near: distance * 1.4, far: distance * 6 });

    const reach = distance * 1.1;
    const texel = (2 * reach) / shadowPixels;
    // Moving by whole texels keeps the shadows' edges from crawling as the camera follows a car.
    const facing = sun.shadow.camera.quaternion;
    const centre = this.target.clone().applyQuaternion(facing.clone().invert()).divideScalar(texel).round();
    sun.target.position.copy(centre.multiplyScalar(texel).applyQuaternion(facing));
    sun.position.copy(sun.target.position).addScaledVector(toSun, 2 * reach);
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 5 * reach,
    });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = 2.5 * texel;
  }
}
