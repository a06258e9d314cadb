// Model files drawn with their own materials. The engine has read their shapes; three.js only reads their looks.

import { Synchronizer } from "hazumi/three";
import { Group, Light, LoadingManager, Mesh, MeshStandardMaterial, type Object3D, Texture } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import type { Run } from "../simulation/run.ts";
import { findFile, type Look, type Source } from "../simulation/source.ts";
import { bodyColors, scenery } from "./palette.ts";

interface Holder {
  group: Group;
  /** A glTF node brings its own scale. A whole file takes its object's. */
  scaled: boolean;
}

export class Models {
  /** Files that could not be drawn as they are, and why. Their objects are drawn as their shapes. */
  readonly warnings: string[] = [];
  private readonly root = new Group();
  private readonly holders = new Map<string, Holder>();
  private readonly manager = new LoadingManager();
  private readonly blobs: string[] = [];
  private synchronizer: Synchronizer | undefined;

  /** `onTexture` is called when a picture arrives late. */
  static async load(files: Source["files"], looks: Look[], onTexture = () => {}): Promise<Models> {
    const models = new Models(files);
    models.manager.onLoad = onTexture;
    for (const file of new Set(looks.map((look) => look.file))) {
      const own = looks.filter((look) => look.file === file);
      await models.add(file, own).catch((error) => models.warnings.push(`${file} is drawn plain: ${error.message}`));
    }
    models.root.traverse((object) => {
      object.castShadow = object.receiveShadow = object instanceof Mesh;
      if (object instanceof Light) object.visible = false;
    });
    return models;
  }

  private constructor(private readonly files: Source["files"]) {
    // A file's references lead to the files that came with it, and never to the network.
    this.manager.setURLModifier((url) => {
      if (/^(data|blob):/.test(url)) return url;
      const bytes = findFile(files, url) ?? findFile(files, decodeURI(url));
      if (!bytes) this.warnings.push(`"${url}" was not opened with the model, so it is left out.`);
      const blob = URL.createObjectURL(new Blob(bytes ? [bytes] : []));
      this.blobs.push(blob);
      return blob;
    });
  }

  draws(object: string): boolean {
    return this.holders.has(object);
  }

  /** Ties the models to the bodies of a run, and returns what to draw. */
  follow({ world, scene, ids }: Run): Object3D {
    this.synchronizer = new Synchronizer(world);
    for (const { group } of this.holders.values()) group.visible = false;
    for (const [index, { name, body }] of scene.objects.entries()) {
      const holder = this.holders.get(name);
      if (!holder) continue;
      holder.group.visible = true;
      holder.group.position.fromArray(body.position);
      holder.group.quaternion.fromArray(body.rotation);
      if (holder.scaled) holder.group.scale.fromArray(body.scale);
      const id = ids.bodies[index];
      if (id !== undefined) this.synchronizer.add(id, holder.group);
    }
    return this.root;
  }

  update(): void {
    this.synchronizer?.update();
  }

  dispose(): void {
    for (const blob of this.blobs) URL.revokeObjectURL(blob);
    this.root.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      object.geometry.dispose();
      for (const material of [object.material].flat()) {
        for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
        material.dispose();
      }
    });
  }

  private async add(file: string, looks: Look[]): Promise<void> {
    const bytes = findFile(this.files, file);
    if (!bytes) return;
    const gltf = /\.(gltf|glb)$/i.test(file)
      ? await new GLTFLoader(this.manager).parseAsync(bytes.buffer, "")
      : undefined;
    if (gltf && looks.some((look) => look.node)) return this.addLevel(gltf, looks);
    // A file with no materials looks better in the studio's own.
    const whole = gltf?.parser.json.materials ? gltf.scene : /\.obj$/i.test(file) ? this.readObj(bytes) : undefined;
    if (whole) for (const look of looks) this.hold(look.object, true).add(whole.clone());
  }

  /** Each body's node leaves the file's tree, where it stands, for a holder that follows the body. */
  private addLevel(gltf: GLTF, looks: Look[]): void {
    const nodes = new Map<number | undefined, Object3D>();
    gltf.scene.traverse((object) => nodes.set(gltf.parser.associations.get(object)?.nodes, object));
    paintBareMeshes(gltf, new Set(looks.filter((look) => look.node?.moves).map((look) => nodes.get(look.node?.index))));
    this.root.add(gltf.scene);
    for (const { object, node } of looks) {
      const found = nodes.get(node?.index);
      if (!node || !found?.getObjectByProperty("isMesh", true)) continue;
      const group = this.hold(object, false);
      group.position.fromArray(node.start.position);
      group.quaternion.fromArray(node.start.rotation);
      group.attach(found);
    }
  }

  private readObj(bytes: Uint8Array): Object3D | undefined {
    const text = new TextDecoder().decode(bytes);
    const library = findFile(this.files, /^mtllib\s+(.*\S)/m.exec(text)?.[1] ?? "");
    if (!library) return undefined;
    const materials = new MTLLoader(this.manager).parse(new TextDecoder().decode(library), "");
    return new OBJLoader(this.manager).setMaterials(materials).parse(text);
  }

  private hold(object: string, scaled: boolean): Group {
    const group = new Group();
    this.holders.set(object, { group, scaled });
    this.root.add(group);
    return group;
  }
}

/** glTF's default material is white metal, which would show white on white. So such meshes get the studio's colours. */
function paintBareMeshes({ scene, parser }: GLTF, movers: Set<Object3D | undefined>): void {
  let painted = 0;
  const paint = (object: Object3D, inherited: string) => {
    const color = movers.has(object) ? (bodyColors[painted++ % bodyColors.length] ?? inherited) : inherited;
    if (object instanceof Mesh && parser.associations.get(object.material)?.materials === undefined) {
      const { flatShading, vertexColors } = object.material;
      if (!vertexColors) object.material = new MeshStandardMaterial({ color, flatShading, roughness: 0.6 });
    }
    for (const child of object.children) paint(child, color);
  };
  paint(scene, scenery);
}
