// Reads the texts of one scene as it is edited. What is slow about its models is done once, not at each keystroke.

import { decompose, type Fields, type Hull, type Mesh, type Scene, type SceneObject } from "hazumi";
import { parseScene } from "hazumi/scene";
import { importMesh } from "./meshes.ts";
import { findFile, type Look, lastPart, MissingFile, type Source } from "./source.ts";

export interface Reading {
  scene: Scene;
  looks: Look[];
}

const standIn = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };

export class SceneReader {
  private readonly meshes = new Map<string, Fields<Mesh> | Error>();
  private readonly pieces = new Map<string, Hull[]>();
  private originals: SceneObject[] | undefined;

  constructor(readonly source: Source) {}

  async read(text: string): Promise<Reading> {
    const { looks } = this.source;
    const scene = await this.parseWithModels(text);
    const modelled = scene.objects.filter(({ model, look }) => model !== "" && look.type === "mesh");
    for (const object of modelled) this.lendPieces(object);
    // An object of a glTF level keeps its node's look, whatever file its collider is in.
    const drawn = new Set(looks.map(({ object }) => object));
    const whole = modelled.flatMap(({ name, model }) => (drawn.has(name) ? [] : { object: name, file: model }));
    return { scene, looks: [...looks, ...whole] };
  }

  /** The objects as the importer made them, if the text came from a model file. */
  async imported(): Promise<SceneObject[]> {
    this.originals ??= this.source.looks.length > 0 ? (await this.parseWithModels(this.source.text)).objects : [];
    return this.originals;
  }

  /** The parser cannot wait for a file, so a first pass finds those that are not read yet. */
  private async parseWithModels(text: string): Promise<Scene> {
    const unread = new Set<string>();
    const scene = this.parse(text, unread);
    for (const path of unread) this.meshes.set(path, await importMesh(this.source.files, path).catch((error) => error));
    return unread.size > 0 ? this.parse(text, unread) : scene;
  }

  private parse(text: string, unread: Set<string>): Scene {
    const loadModel = (path: string) => {
      if (!findFile(this.source.files, path)) throw new MissingFile(lastPart(path));
      const mesh = this.meshes.get(path);
      if (mesh instanceof Error) throw mesh;
      if (!mesh) unread.add(path);
      return mesh ?? standIn;
    };
    return parseScene(text, { file: this.source.file, loadModel });
  }

  /** A world would work out the same convex pieces each time that it is given the model. */
  private lendPieces({ model, look, body, simulated }: SceneObject): void {
    const { shape } = body;
    if (!simulated || body.motion !== "dynamic" || shape.type !== "mesh" || shape.pieces.length > 0) return;
    if (look.type !== "mesh" || !isSame(shape.vertices, look.vertices) || !isSame(shape.indices, look.indices)) return;
    const key = JSON.stringify([model, shape.tolerance, shape.offset]);
    const { type: _, ...mesh } = shape;
    const pieces = this.pieces.get(key) ?? decompose(mesh);
    this.pieces.set(key, pieces);
    body.shape = { ...shape, pieces };
  }
}

function isSame(a: Float32Array | Uint32Array, b: Float32Array | Uint32Array): boolean {
  return a === b || (a.length === b.length && a.every((value: number, index: number) => value === b[index]));
}
