// The light, the air and the camera that every scene is shown with.

import type { Scene as Description } from "hazumi";
import {
  Box3,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { worldBounds } from "./looks.ts";
import { sky } from "./palette.ts";

export const noWebGl = "The 3D view needs WebGL 2, which this browser does not have or has switched off.";

/** A scene's camera is set for a view of about this shape. A narrower view sees more above and below. */
const intendedAspect = 1.35;
const toSun = new Vector3(-0.55, 0.8, 0.42).normalize();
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
  private fieldOfView = Math.PI / 4;
  private readonly sun = new DirectionalLight("#fff6e8", 1.9);
  private readonly haze = new Fog(sky);

  constructor() {
    super();
    this.background = new Color(sky);
    this.fog = this.haze;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    this.sun.shadow.radius = 3;
    this.sun.shadow.intensity = 1;
    const fill = new DirectionalLight("#fff", 0.75);
    fill.position.set(0.6, 0.1, 1);
    this.add(this.sun, this.sun.target, fill, new HemisphereLight("#e6eeff", "#d8cdc4", 2.05));
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  /** Takes the scene's camera, or else one that sees all that can move. */
  frame({ camera, objects, characters }: Description): void {
    this.fieldOfView = camera?.fieldOfView ?? Math.PI / 4;
    if (camera) {
      this.camera.position.fromArray(camera.position);
      this.target.fromArray(camera.target);
      return;
    }
    const moving = objects.filter(({ body }) => body.motion !== "fixed");
    const bounds = new Box3().setFromPoints(characters.map(({ character }) => new Vector3(...character.position)));
    for (const object of moving.length > 0 ? moving : objects) bounds.union(worldBounds(object));
    const radius = bounds.getSize(new Vector3()).length() / 2 || 3;
    bounds.getCenter(this.target).y -= radius * 0.3;
    this.camera.position
      .set(0.5, 0.42, 0.9)
      .setLength(radius * 3.4)
      .add(this.target);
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
