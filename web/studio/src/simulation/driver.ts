// Drives what a scene offers to be driven: joints with controls, and playable characters and vehicles.

import type { Control, Motor, Scene, SceneIds, World } from "hazumi";
import { Vector3 } from "three";
import { fullPressure, type Pressure, readGamepad } from "./gamepad.ts";

/** Something to hold down: any of its keys, or its button. */
export interface Command {
  label: string;
  keys: string[];
}

/** What the last input left behind. */
export interface Driving {
  readonly keys: readonly string[];
  /** Until it is first steered, a character keeps the walk that the scene gave it. */
  readonly steered: boolean;
}

const walking = [
  { label: "Forward", keys: ["KeyW", "ArrowUp"], way: new Vector3(0, 0, -1) },
  { label: "Left", keys: ["KeyA", "ArrowLeft"], way: new Vector3(-1, 0, 0) },
  { label: "Back", keys: ["KeyS", "ArrowDown"], way: new Vector3(0, 0, 1) },
  { label: "Right", keys: ["KeyD", "ArrowRight"], way: new Vector3(1, 0, 0) },
];
const jumping = { label: "Jump", keys: ["Space"] };
const pedals = {
  ahead: { label: "Accelerate", keys: ["KeyW", "ArrowUp"] },
  left: { label: "Left", keys: ["KeyA", "ArrowLeft"] },
  back: { label: "Brake", keys: ["KeyS", "ArrowDown"] },
  right: { label: "Right", keys: ["KeyD", "ArrowRight"] },
  handbrake: { label: "Handbrake", keys: ["Space"] },
};

export class Driver {
  readonly commands: Command[];
  /** rad about y; a character walks as the camera looks. */
  heading = 0;
  /** Of the keys that were last taken. */
  pressure = fullPressure;
  driving: Driving = { keys: [], steered: false };
  private readonly held = new Set<string>();
  /** Pressed since the last step, so that the shortest tap still counts for one. */
  private readonly tapped = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly scene: Scene,
    private readonly ids: SceneIds,
  ) {
    const playable = scene.characters.some((character) => character.playable);
    const all = [...scene.joints.flatMap((joint) => joint.controls), ...(playable ? [...walking, jumping] : [])];
    if (scene.objects.some((object) => object.playable && object.vehicle)) all.push(...Object.values(pedals));
    const byKeys = new Map(all.filter(({ keys }) => keys.length > 0).map((command) => [command.keys.join(), command]));
    this.commands = [...byKeys.values()];
  }

  uses(key: string): boolean {
    return this.commands.some((command) => command.keys.includes(key));
  }

  isHeld(command: Command): boolean {
    return command.keys.some((key) => this.held.has(key));
  }

  press(key: string): void {
    this.held.add(key);
    this.tapped.add(key);
  }

  /** By default all keys. */
  release(key?: string): void {
    if (key === undefined) this.held.clear();
    else this.held.delete(key);
  }

  /** The keys that count for the next step. */
  takeKeys(): string[] {
    const pad = readGamepad();
    this.pressure = pad.pressure;
    const keys = [...new Set([...this.held, ...this.tapped, ...pad.keys.filter((key) => this.uses(key))])];
    this.tapped.clear();
    return keys;
  }

  /** Call it before each step in which a key is down, and before the one after. */
  apply(keys: string[], heading: number, pressure = fullPressure): void {
    const before = this.driving;
    this.driving = { keys, steered: before.steered || walking.some(usesAny(keys)) };
    this.driveJoints(usesAny(keys), usesAny(before.keys));
    this.steerCharacters(usesAny(keys), heading);
    this.driveVehicles(usesAny(keys), pressure);
  }

  private driveVehicles(isActive: (command: Command) => boolean, pressure: Pressure): void {
    const held = (command: Command) => Number(isActive(command));
    const input = {
      throttle: (held(pedals.ahead) - held(pedals.back)) * pressure.throttle,
      steering: (held(pedals.right) - held(pedals.left)) * pressure.steering,
      handbrake: held(pedals.handbrake),
    };
    for (const [index, { playable, vehicle }] of this.scene.objects.entries()) {
      const chassis = this.ids.bodies[index];
      if (playable && vehicle && chassis !== undefined && this.world.contains(chassis))
        this.world.drive(chassis, input);
    }
  }

  private driveJoints(isActive: (command: Command) => boolean, wasActive: (command: Command) => boolean): void {
    for (const [index, { joint, controls }] of this.scene.joints.entries()) {
      const id = this.ids.joints[index];
      if (controls.every((control) => isActive(control) === wasActive(control))) continue;
      if (id === undefined || !this.world.contains(id)) continue;
      const active = controls.filter(isActive);
      const chosen = (part: keyof Control & ("motor" | "steering")) =>
        whole(active.findLast((control) => control[part])?.[part] ?? joint[part]);
      this.world.changeJoint(id, { motor: chosen("motor"), steering: chosen("steering") });
    }
  }

  private steerCharacters(isActive: (command: Command) => boolean, heading: number): void {
    const direction = walking.filter(isActive).reduce((sum, { way }) => sum.add(way), new Vector3());
    direction.normalize().applyAxisAngle(new Vector3(0, 1, 0), heading);
    for (const [index, { playable, speed, jumpSpeed }] of this.scene.characters.entries()) {
      const id = this.ids.characters[index];
      if (!playable || id === undefined) continue;
      if (this.driving.steered) this.world.walk(id, direction.clone().multiplyScalar(speed));
      if (isActive(jumping)) this.world.jump(id, jumpSpeed);
    }
  }
}

function usesAny(keys: readonly string[]): (command: Command) => boolean {
  return (command) => command.keys.some((key) => keys.includes(key));
}

/** Changes are merged into what is there, so what a motor lacks must be unset by name. */
function whole(motor: Motor | undefined) {
  return motor ? { ...motor, position: motor.position ?? null, spring: motor.spring ?? null } : null;
}
