// Model files drawn with their own materials. The engine has read their shapes; three.js only reads their looks.

import type { SceneObject } from "hazumi";
import { DebrisMeshes, Synchronizer } from "hazumi/three";
import { Group, Light, LoadingManager, type Material, Mesh, MeshStandardMaterial, type Object3D, Texture } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import type { Run } from "../simulation/run.ts";
import { type Files, findFile, type Look, lastPart } from "../simulation/source.ts";
import { withUnpacked } from "../simulation/unpacking.ts";
import { bodyColors, ground, scenery } from "./palette.ts";
import { paint, resize, unpaint } from "./restyling.ts";

interface Holder {
  /** It follows the body. */
  group: Group;
  /** Inside that, it takes the object's size. */
  fitting: Group;
  /** A glTF node brings its own scale. A whole file takes its object's. */
  isNode: boolean;
}

export class Models {
  /** What could not be drawn as its file has it, and why. */
  readonly warnings = new Set<string>();
  private readonly root = new Group();
  private readonly holders = new Map<string, Holder>();
  private readonly manager = new LoadingManager();
  private readonly blobs: string[] = [];
  private synchronizer: Synchronizer | undefined;
  private debris: DebrisMeshes | undefined;

  /** `imported` are the objects as the importer made them, which the models fit as they are. */
  static async load(files: Files, looks: Look[], imported: SceneObject[]): Promise<Models> {
    let plain = files;
    for (const file of new Set(looks.map((look) => look.file))) plain = await withUnpacked(plain, file);
    const models = new Models(plain, new Map(imported.map((object) => [object.name, object])));
    // Pictures arrive after their models. The manager tells when the last item is done, and this one holds it open.
    const arrived = new Promise<void>((done) => {
      models.manager.onLoad = done;
    });
    models.manager.itemStart("");
    for (const file of new Set(looks.map((look) => look.file))) {
      const own = looks.filter((look) => look.file === file);
      await models.add(file, own).catch((error) => models.warnings.add(`${file} is drawn plain: ${error.message}`));
    }
    models.manager.itemEnd("");
    await arrived;
    models.root.traverse((object) => {
      object.castShadow = object.receiveShadow = object instanceof Mesh;
      if (object instanceof Mesh) [object.material].flat().forEach(dropEmptyPictures);
      if (object instanceof Light) object.visible = false;
    });
    return models;
  }

  private constructor(
    private readonly files: Files,
    private readonly imported: Map<string, SceneObject>,
  ) {
    // A file's references lead to the files that came with it, and never to the network.
    this.manager.setURLModifier((url) => {
      if (/^(data|blob):/.test(url)) return url;
      const bytes = findFile(files, url) ?? findFile(files, decodeURI(url));
      if (!bytes) this.noteMissing(url);
      const blob = URL.createObjectURL(new Blob(bytes ? [bytes] : []));
      this.blobs.push(blob);
      return blob;
    });
  }

  /** An object with a finish is drawn as its shape, since the finish takes the place of the file's materials. */
  draws({ name, finish = "matte" }: SceneObject): boolean {
    return this.holders.has(name) && finish === "matte";
  }

  /** The name of the object that a mesh is drawn for. */
  ownerOf(mesh: Object3D): string | undefined {
    return [...this.holders].find(([, { group }]) => group.visible && group.getObjectById(mesh.id))?.[0];
  }

  /** Ties the models to the bodies of a run, and returns what to draw. */
  follow({ world, scene, ids }: Run): Object3D {
    this.synchronizer = new Synchronizer(world);
    this.debris?.removeFromParent().dispose();
    this.debris = new DebrisMeshes(world, (origin) => {
      const object = scene.objects[ids.bodies.indexOf(origin)];
      const outside = object && this.draws(object) && object.opacity > 0 && this.holders.get(object.name)?.group;
      return outside ? { outside } : undefined;
    });
    this.root.add(this.debris);
    for (const { group } of this.holders.values()) group.visible = false;
    for (const [index, object] of scene.objects.entries()) {
      const holder = this.holders.get(object.name);
      if (!holder || !this.draws(object)) continue;
      const { group, fitting, isNode } = holder;
      const imported = this.imported.get(object.name);
      group.visible = object.opacity > 0;
      group.position.fromArray(object.body.position);
      group.quaternion.fromArray(object.body.rotation);
      if (isNode && imported) resize(fitting, object, imported);
      if (!isNode) fitting.scale.fromArray(object.body.scale);
      paint(fitting, object, imported);
      const id = ids.bodies[index];
      if (id !== undefined) this.synchronizer.add(id, group);
    }
    return this.root;
  }

  update(): void {
    this.synchronizer?.update();
    this.debris?.update();
  }

  dispose(): void {
    for (const blob of this.blobs) URL.revokeObjectURL(blob);
    this.debris?.removeFromParent().dispose();
    unpaint(this.root);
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
    if (whole) for (const look of looks) this.hold(look.object, false).fitting.add(whole.clone());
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
      const { group, fitting } = this.hold(object, true);
      group.position.fromArray(node.start.position);
      group.quaternion.fromArray(node.start.rotation);
      fitting.attach(found);
    }
  }

  private readObj(bytes: Uint8Array): Object3D | undefined {
    const text = new TextDecoder().decode(bytes);
    const name = /^mtllib\s+(.*\S)/m.exec(text)?.[1];
    const library = findFile(this.files, name ?? "");
    if (name && !library) this.noteMissing(name);
    if (!library) return undefined;
    const materials = new MTLLoader(this.manager).parse(new TextDecoder().decode(library), "");
    return new OBJLoader(this.manager).setMaterials(materials).parse(text);
  }

  private hold(object: string, isNode: boolean): Holder {
    const fitting = new Group();
    const holder = { group: new Group().add(fitting), fitting, isNode };
    this.holders.set(object, holder);
    this.root.add(holder.group);
    return holder;
  }

  private noteMissing(path: string): void {
    this.warnings.add(`The model is drawn without ${lastPart(path)}. Drop or open that file to add it.`);
  }
}

/** A picture that is missing or cannot be read would turn its mesh black. */
function dropEmptyPictures(material: Material): void {
  for (const [key, value] of Object.entries(material)) {
    if (!(value instanceof Texture) || value.image) continue;
    Object.assign(material, { [key]: null });
    const { color } = material as MeshStandardMaterial;
    if (key === "map" && color.getHex() === 0) color.set(scenery);
  }
}

/** glTF's default material is white metal, which would show white on white. So such meshes get the studio's colours. */
function paintBareMeshes({ scene, parser }: GLTF, movers: Set<Object3D | undefined>): void {
  let painted = 0;
  const tint = (object: Object3D, inherited: string) => {
    const color = movers.has(object) ? (bodyColors[painted++ % bodyColors.length] ?? inherited) : inherited;
    if (object instanceof Mesh && parser.associations.get(object.material)?.materials === undefined) {
      const { flatShading, vertexColors } = object.material;
      if (!vertexColors) object.material = new MeshStandardMaterial({ color, flatShading, roughness: 0.6 });
    }
    for (const child of object.children) tint(child, color);
  };
  tint(scene, ground);
}
