// The wheels and the engine of a <Vehicle>, whose chassis is a body like any other.
import { type Object3D, Vector3 } from "three";
import type { BodyId, Input, VehicleDef, VehicleInput, VehicleState, WheelDef } from "../../index.js";
import { matrixWithin, placementOf } from "../core/placement.js";
import type { Member } from "../core/simulation.js";
import { same } from "../core/values.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import type { Body } from "./body.js";
import { naming } from "./naming.js";

export interface VehicleHandle {
  /** Of its chassis */
  readonly id: BodyId;
  readonly rigidBody: RapierRigidBody;
  /** The input holds for each step from now on. What it leaves out is released. */
  drive(input: Input<VehicleInput>): void;
  /** Its wheels are in the order in which they were mounted. */
  state(): VehicleState;
}

export interface Wheel {
  /** Stands where the hub is at rest. Its one child is steered, spun and lifted. */
  object: Object3D | undefined;
  def: Input<WheelDef>;
}

interface HeldVehicle {
  readonly id: BodyId;
  readonly def: Input<VehicleDef>;
  readonly wheels: Wheel[];
}

export class Vehicle implements Member<HeldVehicle> {
  held: HeldVehicle | undefined;
  wanted: Input<VehicleDef> = {};
  readonly wheels = new Set<Wheel>();
  readonly handle: VehicleHandle;
  readonly #chassis: Body;

  constructor(chassis: Body) {
    this.#chassis = chassis;
    const { simulation } = chassis;
    const ready = () => {
      if (!this.held) this.sync();
      return chassis.id;
    };
    this.handle = {
      get id() {
        return ready();
      },
      rigidBody: chassis.handle as RapierRigidBody,
      // Without wheels it is no vehicle to the engine. They may still be loading.
      drive: (input) => {
        const id = ready();
        if (this.held) simulation.world.drive(id, input);
        simulation.invalidate();
      },
      state: () => {
        const id = ready();
        return this.held ? simulation.world.vehicleState(id) : { speed: 0, rpm: 0, gear: 0, wheels: [] };
      },
    };
  }

  sync(): void {
    const chassis = this.#chassis;
    if (!chassis.isValid) return;
    const { id, simulation } = chassis;
    const { held } = this;
    const wheels = [...this.wheels];
    const def = { ...this.wanted, wheels: wheels.map((wheel) => ({ ...wheel.def, position: this.#hubOf(wheel) })) };
    if (wheels.length === 0 && held) this.erase(held);
    if (wheels.length > 0 && !(held?.id === id && same(held.def, def))) {
      const input = held?.id === id ? simulation.world.describeVehicle(id).input : undefined;
      naming("Vehicle", chassis.object, () => simulation.world.setVehicle(id, { ...def, input }));
    }
    simulation.hold(this, wheels.length > 0 ? { id, def, wheels } : undefined);
  }

  erase({ id }: HeldVehicle): void {
    const { world } = this.#chassis.simulation;
    if (world.vehicles().includes(id)) world.removeVehicle(id);
  }

  link(): void {
    this.#chassis.simulation.painters.add(this.#paint);
  }

  unlink(): void {
    this.#chassis.simulation.painters.delete(this.#paint);
  }

  /** m from the chassis's origin, in its axes. */
  #hubOf({ object }: Wheel) {
    const hub = new Vector3().setFromMatrixPosition(matrixWithin(object ?? null, this.#chassis.object));
    return hub.multiply(this.#chassis.scale).toArray();
  }

  readonly #paint = () => {
    if (!this.held || !this.#chassis.isValid) return;
    const { wheels } = this.#chassis.simulation.world.vehicleState(this.held.id);
    for (const [index, { pose }] of wheels.entries()) {
      const hub = this.held.wheels[index]?.object;
      const drawn = hub?.children[0];
      if (!hub || !drawn) continue;
      const matrix = matrixWithin(hub);
      const turn = placementOf(matrix).quaternion.invert();
      drawn.position.fromArray(pose.position).applyMatrix4(matrix.invert());
      drawn.quaternion.fromArray(pose.rotation).premultiply(turn);
    }
  };
}
