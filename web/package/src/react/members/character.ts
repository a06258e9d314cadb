// The character of a <Character>, and what its ref holds.
import type { Object3D } from "three";
import {
  type CharacterDef,
  type CharacterId,
  type CharacterState,
  type CharacterTouch,
  HazumiError,
  type Input,
  type Vec3Like,
} from "../../index.js";
import { matrixWithin } from "../core/placement.js";
import { type Member, type Simulation, scratchWorld } from "../core/simulation.js";
import { changes, vectorFrom } from "../core/values.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import { type Owners, PlainBody } from "../handles/owners.js";
import { naming } from "./naming.js";

/** The world's calls on a character, without its id. */
export interface CharacterHandle {
  readonly id: CharacterId;
  /** Stands for it in events, joints and rays. */
  readonly rigidBody: RapierRigidBody;
  walk(velocity: Vec3Like): void;
  jump(speed: number): void;
  launch(velocity: Vec3Like): void;
  setHeight(height: number): boolean;
  change(changes: Input<CharacterDef>): void;
  state(): CharacterState;
  touches(): CharacterTouch[];
}

interface HeldCharacter {
  readonly id: CharacterId;
  readonly body: PlainBody;
  readonly given: Input<CharacterDef>;
}

export class Character implements Member<HeldCharacter> {
  held: HeldCharacter | undefined;
  object: Object3D | undefined;
  wanted: { def: Input<CharacterDef>; events: object } = { def: {}, events: {} };
  readonly handle: CharacterHandle;
  readonly #owners: Owners;
  readonly #simulation: Simulation;

  constructor(owners: Owners) {
    this.#owners = owners;
    this.#simulation = owners.simulation;
    this.handle = handleOf(owners.simulation, () => {
      if (!this.#simulation.members.has(this)) throw new HazumiError("staleHandle", "the character is not mounted");
      if (!this.held) this.sync();
      return this.held as HeldCharacter;
    });
  }

  sync(): void {
    const { held, object } = this;
    const { world } = this.#simulation;
    const given = this.wanted.def;
    const changed = changes(held?.given ?? {}, given);
    if (!held || Object.keys(changed).length > 0) {
      const def = {
        ...changed,
        ...this.#defaultsOf(changed),
        position: changed.position && this.#inWorld(changed.position),
      };
      const id = naming("Character", object, () => {
        if (held) world.changeCharacter(held.id, def);
        return held?.id ?? world.addCharacter(def);
      });
      const body = held?.body ?? new PlainBody(this.#simulation, world.state(id).body, object);
      body.form = {};
      this.#simulation.hold(this, { id, body, given });
    }
    const { body } = this.held as HeldCharacter;
    body.props = this.wanted.events;
    body.handle.userData = object?.userData;
    this.#owners.review(body);
  }

  erase({ id }: HeldCharacter): void {
    if (this.#simulation.world.contains(id)) this.#simulation.world.removeCharacter(id);
  }

  link({ body }: HeldCharacter): void {
    this.#owners.known.set(body.id, body);
    this.#simulation.synchronizer.add(body.id, this.object as Object3D);
  }

  unlink({ body }: HeldCharacter): void {
    this.#owners.remove(body.id);
    this.#simulation.synchronizer.remove(body.id);
  }

  /** A prop that is taken away goes back to its default. */
  #defaultsOf(changed: Input<CharacterDef>): Input<CharacterDef> {
    const gone = Object.keys(changed).filter((key) => Reflect.get(changed, key) === undefined);
    if (gone.length === 0) return {};
    const world = scratchWorld();
    const sample = world.addCharacter();
    const defaults = world.describe(sample);
    world.removeCharacter(sample);
    return Object.fromEntries(gone.map((key) => [key, Reflect.get(defaults, key) ?? null]));
  }

  #inWorld(position: Vec3Like): Vec3Like {
    return vectorFrom(position).applyMatrix4(matrixWithin(this.object?.parent ?? null));
  }
}

function handleOf(simulation: Simulation, held: () => HeldCharacter): CharacterHandle {
  const edit = () => {
    simulation.invalidate();
    return simulation.world;
  };
  const reshape = () => {
    held().body.form = {};
    return edit();
  };
  return {
    get id() {
      return held().id;
    },
    get rigidBody() {
      return held().body.handle;
    },
    walk: (velocity) => edit().walk(held().id, velocity),
    jump: (speed) => edit().jump(held().id, speed),
    launch: (velocity) => edit().launch(held().id, velocity),
    setHeight: (height) => reshape().setHeight(held().id, height),
    change: (changes) => reshape().changeCharacter(held().id, changes),
    state: () => simulation.world.state(held().id),
    touches: () => simulation.world.touches(held().id),
  };
}
