// Draws the game, from behind its hero.
import type { BodyId, Vec3 } from "hazumi";
import { geometryFromShape, Synchronizer } from "hazumi/three";
import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Game } from "./game.ts";
import { cellAt, cells, type Surface, surfaces } from "./level.ts";
import { animate, makeMannequin } from "./mannequin.ts";

const lawnColors: Partial<Record<Surface, string>> = {
  grass: "#86b260",
  paving: "#c9c0b0",
  ice: "#cfe9f5",
  earth: "#6e5238",
};
const boom = 4; // m from the hero's shoulder to the camera
const lens = { type: "sphere", radius: 0.2 } as const;
const flashSteps = 12;

export class View {
  readonly #game: Game;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(55, 1, 0.1, 120);
  readonly #synchronizer: Synchronizer;
  readonly #meshes = new Map<BodyId, Mesh>();
  readonly #hero = makeMannequin("#e4572e");
  readonly #flash = new Mesh(new SphereGeometry(), new MeshBasicMaterial({ color: "#ffd479", transparent: true }));
  #edits = -1;

  constructor(canvas: HTMLCanvasElement, game: Game) {
    this.#game = game;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#synchronizer = new Synchronizer(game.world);
    this.#synchronizer.add(game.hero.body, this.#hero);
    this.#scene.add(this.#hero, this.#flash, ...game.guards.map((guard) => guard.mesh));
    this.#addLights();
    this.#addMesh(game.level.lawn, new MeshStandardMaterial({ vertexColors: true }));
    for (const [body, color] of game.level.colors) {
      const glassy = body === game.level.gate ? { transparent: true, opacity: 0.4 } : {};
      this.#addMesh(body, new MeshStandardMaterial({ color, ...glassy }));
    }
    game.world.prepareShape(lens);
  }

  /** Through the middle of the picture, from beside the hero. */
  sight(): { origin: Vec3; direction: Vec3 } {
    const direction = this.#camera.getWorldDirection(new Vector3());
    return { origin: this.#shoulder().toArray(), direction: direction.toArray() };
  }

  /** The angles are in rad. */
  draw(yaw: number, pitch: number): void {
    const { world, state, hero, guards, level } = this.#game;
    if (state.edits !== this.#edits) this.#reshape();
    this.#synchronizer.update();
    for (const guard of guards) guard.doll.update();
    const [x, , z] = world.state(hero.id).velocity;
    const [u, , w] = world.state(hero.id).drift ?? [0, 0, 0];
    const pace = Math.min(1, Math.hypot(x - u, z - w) / 5);
    animate(this.#hero, {
      phase: state.hero.phase,
      pace,
      crouches: hero.crouches,
      carries: state.hero.held !== undefined,
    });
    this.#showFlash();

    this.#camera.rotation.set(pitch, yaw, 0, "YXZ");
    const back = this.#camera.getWorldDirection(new Vector3()).negate();
    const ray = { origin: this.#shoulder(), direction: back, maxDistance: boom };
    const wall = world.castShape(lens, [0, 0, 0, 1], ray, { moving: false, ignore: level.gate, mayLeave: true });
    this.#camera.position.copy(ray.origin).addScaledVector(back, wall?.distance ?? boom);
    this.#render();
  }

  /** The point that the camera turns about. It stays on the hero's side of any wall. */
  #shoulder(): Vector3 {
    const neck = this.#hero.position.clone().setY(this.#hero.position.y + (this.#game.hero.crouches ? 0.9 : 1.55));
    const right = new Vector3(1, 0, 0).applyQuaternion(this.#camera.quaternion);
    const wall = this.#game.world.castRay({ origin: neck, direction: right, maxDistance: 0.8 }, { moving: false });
    return neck.addScaledVector(right, (wall?.distance ?? 0.8) - 0.25);
  }

  #showFlash(): void {
    const { flash } = this.#game.state;
    const age = flash ? (this.#game.world.stepCount() - flash.step) / flashSteps : 1;
    this.#flash.visible = age < 1;
    if (!flash) return;
    this.#flash.position.set(...flash.point);
    this.#flash.scale.setScalar(flash.radius * (0.4 + age));
    this.#flash.material.opacity = 1 - age;
  }

  #render(): void {
    const canvas = this.#renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    this.#renderer.render(this.#scene, this.#camera);
  }

  #addLights(): void {
    const sun = new DirectionalLight("#fff4e0", 2.2);
    sun.position.set(12, 24, 14);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.04;
    Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26, far: 60 });
    this.#scene.background = new Color("#cfe0ee");
    this.#scene.add(sun, new HemisphereLight("#dceaff", "#9c917c", 1.4));
  }

  #addMesh(body: BodyId, material: MeshStandardMaterial): void {
    const mesh = new Mesh(geometryFromShape(this.#game.world.describe(body).shape), material);
    mesh.receiveShadow = true;
    mesh.castShadow = !material.transparent;
    this.#meshes.set(body, mesh);
    this.#synchronizer.add(body, mesh);
    this.#scene.add(mesh);
  }

  /** For what shots change. */
  #reshape(): void {
    const { world, level, state } = this.#game;
    this.#edits = state.edits;
    for (const [body, mesh] of this.#meshes) {
      if (![level.lawn, level.fence, ...level.barrels].includes(body)) continue;
      const { shape, enabled } = world.describe(body);
      mesh.visible = enabled;
      mesh.geometry.dispose();
      mesh.geometry = geometryFromShape(shape);
      if (shape.type !== "terrain") continue;
      mesh.geometry = painted(mesh.geometry, (cell) => shape.materials[shape.cellMaterials[cell] ?? 0]?.id ?? 0);
    }
  }
}

/** The lawn, with each triangle in the colour of its cell. A faint check shows its slopes. */
function painted(lawn: BufferGeometry, idOf: (cell: number) => number): BufferGeometry {
  const geometry = lawn.toNonIndexed();
  const points = geometry.getAttribute("position");
  const colors = new BufferAttribute(new Float32Array(3 * points.count), 3);
  for (let first = 0; first < points.count; first += 3) {
    const middle = new Vector3();
    for (let corner = first; corner < first + 3; ++corner)
      middle.add(new Vector3().fromBufferAttribute(points, corner));
    const cell = cellAt(middle.x / 3, middle.z / 3);
    const shade = (cell + Math.floor(cell / cells)) % 2 === 0 ? 1 : 0.93;
    const { r, g, b } = new Color(lawnColors[surfaces[idOf(cell)] ?? "grass"]).multiplyScalar(shade);
    for (let corner = first; corner < first + 3; ++corner) colors.setXYZ(corner, r, g, b);
  }
  return geometry.setAttribute("color", colors);
}
