// Draws a game. It reads the rules' state and never changes it.

import {
  DirectionalLight,
  Group,
  MathUtils,
  MeshBasicMaterial,
  Quaternion,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { fruitNames, insideJar, type Jar, radiusOf } from "../rules/fruits.ts";
import { type Fruit, type Game, isFalling, reloadTicks, warningTicks } from "../rules/game.ts";
import { JarCamera } from "./camera.ts";
import type { Mood } from "./faces.ts";
import { FruitMeshes } from "./fruit-meshes.ts";
import { Guide } from "./guide.ts";
import { drawJar } from "./jars.ts";
import { JellyMeshes } from "./jelly-meshes.ts";
import { fruitLights } from "./lights.ts";
import { nod, portrait } from "./portraits.ts";
import { Splashes } from "./splashes.ts";

export interface Frame {
  game: Game;
  /** From the last tick but one to the last, 0 to 1. */
  fraction: number;
  aim: [x: number, z: number];
  /** s on the wall clock, for blinking; 0 keeps every eye open. */
  time: number;
}

export const portraitSize = 176;

export class JarView {
  readonly camera = new JarCamera();
  readonly splashes = new Splashes();
  /** One for each kind, side by side. */
  readonly portraits: HTMLCanvasElement;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly fruits = new FruitMeshes();
  private readonly jellies = new JellyMeshes(this.fruits);
  private readonly guide = new Guide();
  private readonly line = new MeshBasicMaterial();
  private readonly jars = new Map<Jar, Group>();
  private readonly sun = new DirectionalLight("#fff");
  /** What turns with the camera, so that the light always falls from the player's left. */
  private readonly turntable = new Group();
  private lastPicture = "";
  private readonly pose = {
    position: new Vector3(),
    rotation: new Quaternion(),
    faceRotation: new Quaternion(),
    scale: new Vector3(),
  };

  /** Throws without WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    const sitters = fruitNames.map((_, kind) => ({
      kind,
      x: (kind + 0.5) * portraitSize,
      y: 72,
      radius: kind === 0 ? 56 : 62,
    }));
    this.portraits = portrait(this.renderer, this.fruits, [portraitSize * sitters.length, portraitSize], sitters);

    canvas.addEventListener("webglcontextrestored", () => {
      this.lastPicture = "";
    });
    this.renderer.shadowMap.enabled = true;
    this.sun.castShadow = true;
    this.sun.shadow.radius = 4;
    Object.assign(this.sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12, near: 1, far: 70 });
    this.sun.target.position.y = 8;
    this.turntable.add(fruitLights(), this.sun, this.sun.target);
    this.scene.add(this.turntable, this.fruits, this.jellies, this.guide, this.splashes);
  }

  draw({ game, fraction, aim, time }: Frame): void {
    const moods = game.fruits.map((fruit) => moodOf(fruit, game, time));
    const { clientWidth, clientHeight } = this.renderer.domElement;
    const view = [clientWidth, clientHeight, devicePixelRatio, this.camera.yaw.toFixed(4), this.splashes.count];
    // A jar at rest is not drawn again, which spares a phone's battery while the player thinks.
    const picture = [
      game.record.seed,
      Object.values(game.jar),
      game.tick,
      game.drops,
      fraction,
      aim,
      moods,
      view,
    ].join();
    if (picture === this.lastPicture && this.splashes.count === 0) return;
    this.lastPicture = picture;

    this.stage(game);
    this.fruits.empty();
    this.jellies.empty();
    for (const [index, fruit] of game.fruits.entries()) {
      const { position, rotation, scale } = this.pose;
      position.fromArray(fruit.previous.position).lerp(new Vector3(...fruit.position), fraction);
      rotation.fromArray(fruit.previous.rotation).slerp(new Quaternion(...fruit.rotation), fraction);
      scale.setScalar(fruit.radius);
      const mood = moods[index] ?? "easy";
      if (fruit.jelly) this.jellies.place(fruit.jelly, fruit.kind, mood, this.pose, fraction);
      else this.place(fruit.kind, fruit.radius, mood);
    }
    this.hold(game, aim);
    this.renderer.render(this.scene, this.camera);
  }

  private stage(game: Game): void {
    const { clientWidth, clientHeight, width, height } = this.renderer.domElement;
    const density = Math.min(devicePixelRatio, 2);
    if (width !== Math.floor(clientWidth * density) || height !== Math.floor(clientHeight * density)) {
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, density);
    }
    const flat = game.jar.mode === "classic";
    this.camera.jar = game.jar;
    if (flat) this.camera.yaw = 0;
    this.camera.frame(clientWidth / clientHeight);
    this.turntable.rotation.y = this.camera.yaw;
    this.showJar(game.jar);
    // The flat jar only wants the sun's shadows, on its back wall.
    this.sun.intensity = flat ? 0 : 0.7;
    this.sun.position.fromArray(flat ? [-1.6, 10.4, 35] : [-3, 40, 2]);
    this.line.color.set(game.inDanger ? "#e3173f" : "#f0a08e");
  }

  private showJar(jar: Jar): void {
    if (!this.jars.has(jar)) {
      const drawing = drawJar(jar, this.line);
      this.jars.set(jar, drawing);
      this.turntable.add(drawing);
    }
    for (const [each, drawing] of this.jars) drawing.visible = each === jar;
  }

  /** The next fruit grows in the hand while the last one falls. */
  private hold(game: Game, aim: [x: number, z: number]): void {
    const growth = game.over ? 0 : MathUtils.smoothstep(game.ticksSinceDrop, reloadTicks - 10, reloadTicks);
    this.guide.visible = growth > 0;
    if (growth === 0) return;
    const radius = radiusOf(game.held);
    const [x, z] = insideJar(game.jar, radius, ...aim);
    this.pose.position.set(x, game.jar.dropHeight, z);
    this.guide.show(this.pose.position, radius, game.landing(x, z).height, this.camera.quaternion);
    this.pose.rotation.identity();
    this.place(game.held, radius * growth, "easy");
  }

  /** In the flat jar a face rolls with its fruit. In the round one it would be lost, so it looks at the player. */
  private place(kind: number, radius: number, mood: Mood): void {
    const { rotation, faceRotation, scale } = this.pose;
    const flat = this.camera.jar.mode === "classic";
    faceRotation.copy(flat ? rotation : this.camera.quaternion);
    if (flat) rotation.multiply(nod);
    scale.setScalar(radius);
    this.fruits.place(kind, mood, this.pose);
  }
}

function moodOf(fruit: Fruit, game: Game, time: number): Mood {
  if (game.over || fruit.overLine >= warningTicks) return "worried";
  if (isFalling(fruit) || fruit.swelling > 0) return "gasping";
  const phase = ((fruit.body % 997) * 0.618) % 1;
  return time > 0 && (time / (4 + 3 * phase) + phase) % 1 < 0.025 ? "blinking" : "easy";
}
