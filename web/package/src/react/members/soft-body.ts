// The rope, cloth or solid of a <SoftBody>, which lends its geometry to the mesh in it.
import type { BufferGeometry, Mesh, Object3D } from "three";
import type { Fields, Mesh as MeshShape, SoftBodyDef, SoftBodyId, Vec3Like } from "../../index.js";
import { shapeFromGeometry } from "../../three/geometry.js";
import { SoftMesh } from "../../three/soft-mesh.js";
import { matrixWithin } from "../core/placement.js";
import type { Member, Simulation } from "../core/simulation.js";
import { same, vectorFrom } from "../core/values.js";
import type { BodyRef } from "./joint.js";
import { naming } from "./naming.js";

export interface SoftBodyHandle {
  /** For the calls of `usePhysics().world`. Undefined until its mesh and the bodies that it is tied to are there. */
  readonly id: SoftBodyId | undefined;
}

type Def = Omit<Fields<SoftBodyDef>, "position" | "points" | "triangles" | "userData"> & {
  /** Of a rope, in its mesh's axes */
  points?: readonly Vec3Like[];
};

export interface SoftOptions extends Omit<Def, "ties"> {
  /** Points that go where a body takes them */
  ties?: readonly { point: number; body: BodyRef }[];
}

interface HeldSoftBody {
  readonly id: SoftBodyId;
  /** What it was made from. It is made anew if this changes. */
  readonly recipe: object;
  readonly wind: SoftOptions["wind"];
  readonly mesh: Mesh;
  /** The mesh's own geometry. */
  readonly source: BufferGeometry;
  readonly surface: SoftMesh;
}

export class SoftBody implements Member<HeldSoftBody> {
  held: HeldSoftBody | undefined;
  object: Object3D | undefined;
  wanted: { options: SoftOptions; placing: object } = { options: {}, placing: {} };
  readonly handle: SoftBodyHandle;
  readonly #simulation: Simulation;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    const ready = () => {
      if (!this.held && simulation.members.has(this)) this.sync();
      return this.held;
    };
    this.handle = {
      get id() {
        return ready()?.id;
      },
    };
  }

  sync(): void {
    const simulation = this.#simulation;
    const { held } = this;
    const { wind, ties = [], ...options } = this.wanted.options;
    const mesh = this.object?.getObjectByProperty("isMesh", true) as Mesh | undefined;
    if (!mesh || !ties.every(({ body }) => body.current?.isValid())) {
      simulation.watchful.add(this);
      return;
    }
    simulation.watchful.delete(this);
    const def = { ...options, ties: ties.map(({ point, body }) => ({ point, body: body.current?.id })) };
    const recipe = { def, placing: this.wanted.placing, hasAir: !!wind };
    naming("SoftBody", this.object, () => {
      if (held?.mesh !== mesh || mesh.geometry !== held.surface.geometry || !same(held.recipe, recipe)) {
        if (held) this.erase(held);
        simulation.hold(this, undefined);
        simulation.hold(this, this.#make(mesh, { ...def, wind }, recipe));
      } else if (wind && !same(held.wind, wind)) {
        simulation.world.setWind(held.id, wind);
        simulation.hold(this, { ...held, wind });
      }
    });
  }

  erase({ id }: HeldSoftBody): void {
    if (this.#simulation.world.contains(id)) this.#simulation.world.removeSoftBody(id);
  }

  /** The borrowed geometry is in the world's axes, and its bounds change in every frame. */
  link({ mesh, surface }: HeldSoftBody): void {
    Object.assign(mesh, { geometry: surface.geometry, matrixWorldAutoUpdate: false, frustumCulled: false });
    mesh.matrixWorld.identity();
    this.#simulation.painters.add(this.#paint);
  }

  unlink({ mesh, source, surface }: HeldSoftBody): void {
    if (mesh.geometry === surface.geometry) mesh.geometry = source;
    mesh.matrixWorldAutoUpdate = true;
    surface.geometry.dispose();
    this.#simulation.painters.delete(this.#paint);
  }

  #make(mesh: Mesh, def: Def, recipe: object): HeldSoftBody {
    const { world } = this.#simulation;
    const source = mesh.geometry;
    const toWorld = matrixWithin(mesh);
    const isRope = (def.type ?? "rope") === "rope";
    const placed = isRope ? undefined : (shapeFromGeometry(source.clone().applyMatrix4(toWorld)) as MeshShape);
    const points = placed?.vertices ?? def.points?.map((point) => vectorFrom(point).applyMatrix4(toWorld));
    const id = world.addSoftBody({ ...def, type: def.type ?? "rope", points, triangles: placed?.indices });
    const surface = new SoftMesh(world, id);
    if (!isRope) {
      // Copies, since freeing a geometry frees its attributes too.
      for (const [name, attribute] of Object.entries(source.attributes)) {
        if (!surface.geometry.hasAttribute(name)) surface.geometry.setAttribute(name, attribute.clone());
      }
      surface.geometry.groups = source.groups;
    }
    return { id, recipe, wind: def.wind, mesh, source, surface };
  }

  readonly #paint = () => {
    const { id, surface } = this.held as HeldSoftBody;
    surface.update();
    if (surface.visible && !this.#simulation.world.state(id).asleep) this.#simulation.isStirring = true;
  };
}
