// scripts/mirror writes this file from hazumi/c/body.h. Do not edit it.
import type { Feature } from "./events.js";
import type { Fluid } from "./fluid.js";
import type { Breakable } from "./fracture.js";
import type { Filter, Material, Shape } from "./shape.js";
import type { BodyId, CharacterId, Quat, Vec3 } from "./values.js";

/** Each is false by default. */
export interface Axes {
  x: boolean;
  y: boolean;
  z: boolean;
}

/** World axes that a dynamic body may not move along, or turn about. */
export interface Locks {
  position: Axes;
  rotation: Axes;
}

export interface WorldSettings {
  /** m/s²; by default [0, -9.81, 0] */
  gravity: Vec3;
  /** s, the length of a step; by default 1/60 */
  deltaTime: number;
  /** Of the solver: the least in each step; by default 4 */
  substeps: number;
  /** Resting islands stop costing time; by default true */
  sleep: boolean;
  /** For bodies that have none of their own; by default none */
  locks: Locks;
  /** m/s; slower meetings make no hit. By default 0.5 */
  minHitSpeed: number;
  /** The most steps in one `advance`; time beyond them is dropped. By default 8 */
  maxCatchUp: number;
  /** Pieces of broken bodies at one time; by default 20,000 */
  maxDebris?: number;
}

/**
 * - dynamic: moved by forces and contacts
 * - kinematic: moves at its own velocity, and nothing pushes it
 * - fixed: never moves by itself
 */
export type Motion = "dynamic" | "kinematic" | "fixed";

/**
 * Pushes each dynamic body whose centre of mass is inside the shape of the body that carries the field. Its
 * defaults are all zero.
 */
export interface Field {
  /** In the carrier's axes, of any length; by default toward the shape's centre */
  direction?: Vec3;
  /** N or m/s²; negative pushes the other way */
  strength: number;
  /** By default a force */
  unit: "force" | "acceleration";
  /** With the inverse square, `strength` holds at 1 m from the centre */
  falloff: "none" | "inverseSquare";
}

export interface BodyDef {
  /** By default none: the body touches nothing */
  shape: Shape;
  /** By default dynamic */
  motion: Motion;
  /** m, of the body's origin; by default 0 */
  position: Vec3;
  /** By default none */
  rotation: Quat;
  /** Of the shape, along the body's axes; by default 1 each. A negative factor mirrors */
  scale: Vec3;
  /** m/s, of the centre of mass; by default 0 */
  velocity: Vec3;
  /** rad/s, in world axes; by default 0 */
  angularVelocity: Vec3;
  /** kg, or Infinity; by default from `density`, or else 1 */
  mass?: number;
  /** kg/m³; by default none */
  density?: number;
  /** m, in the body's axes before its scale; by default the solid shape's */
  centerOfMass?: Vec3;
  /** kg m² about the centre of mass, or Infinity; by default the shape's */
  inertia?: Vec3;
  /** Turns the axes of `inertia` into the body's; by default none */
  inertiaRotation: Quat;
  material: Material;
  filter: Filter;
  /** Reports the bodies that enter and leave its shape; by default false */
  sensor: boolean;
  /** By default none */
  fields: Field[];
  /** Collides; by default unless it is a sensor, or has fields or a fluid */
  solid?: boolean;
  /** In the body's axes: it only holds what arrives from this side. By default all */
  oneWay?: Vec3;
  /** m/s, in the body's axes, as of a conveyor; by default 0 */
  surfaceVelocity: Vec3;
  /** By default the world's */
  locks?: Locks;
  /** By default 1 */
  gravityScale: number;
  /** 1/s: speed falls as exp(-damping t). By default 0 */
  linearDamping: number;
  /** 1/s; by default 0 */
  angularDamping: number;
  /** m/s; by default Infinity */
  maxSpeed: number;
  /** rad/s; by default Infinity */
  maxAngularSpeed: number;
  /** By default true */
  canSleep: boolean;
  /** False: it keeps its state, but nothing sees it. By default true */
  enabled: boolean;
  /**
   * By default 0
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData: number;
  /** Fills its shape, or without one the world; by default none */
  fluid?: Fluid;
  /** By default nothing breaks it */
  breakable?: Breakable;
}

export interface BodyState {
  /** m, of the body's origin */
  position: Vec3;
  rotation: Quat;
  /** m/s, of the centre of mass */
  velocity: Vec3;
  /** rad/s, in world axes */
  angularVelocity: Vec3;
  /** m, in the world */
  centerOfMass: Vec3;
  asleep: boolean;
  /** A whole number from 0 to 2⁵³ - 1. */
  userData: number;
}

/** What a body weighs, whatever its motion. */
export interface MassProperties {
  /** kg */
  mass: number;
  /** m from the origin, in the body's axes, scaled */
  centerOfMass: Vec3;
  /** kg m², the principal moments */
  inertia: Vec3;
  /** Turns the principal axes into the body's */
  inertiaRotation: Quat;
}

/** An upright capsule that walks where it is told. */
export interface CharacterDef {
  /** m, of its feet; by default the origin */
  position: Vec3;
  /** m; by default 0.3 */
  radius: number;
  /** m, from feet to crown; by default 1.8 */
  height: number;
  /** m, the highest step that it climbs; by default 0.3 */
  stepHeight: number;
  /** rad, the steepest slope that it stands on; by default pi / 4 */
  maxSlope: number;
  /** kg, which presses on what it stands on; by default 70 */
  mass: number;
  /** N, the most that it pushes a body with; by default 300 */
  pushForce: number;
  filter: Filter;
  /**
   * By default 0
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData: number;
  /** From its feet to its head, of any length; by default +y */
  up?: Vec3;
  /** m/s² against `up`; by default as much of the world's as points that way */
  gravity?: number;
  /** rad by which its body is turned about `up`, during the next step; by default 0 */
  heading?: number;
  /** Its heading follows the turning of what it stands on; by default false */
  turnsWithGround?: boolean;
  /** Its mass is real: blows, forces, fields, blasts and joints move it. By default false */
  pushable?: boolean;
}

export interface CharacterState {
  /** m, of its feet */
  position: Vec3;
  /** m/s, in the world */
  velocity: Vec3;
  onGround: boolean;
  /** Of unit length, or zero off the ground */
  groundNormal: Vec3;
  /** What it stands on; undefined in the air */
  ground?: BodyId;
  /** The capsule that stands for it, with its origin at the feet */
  body: BodyId;
  /** m/s, its velocity apart from walking: its ground's, or in the air that of its flight */
  drift: Vec3;
  /** Something is pressed into it, and it has no room to give way */
  crushed: boolean;
}

/** A surface that a character ran into in the last step, or touched at its end. */
export interface CharacterTouch {
  kind: "ground" | "wall" | "ceiling";
  other: Feature;
  /** Whose body `other` is, or undefined */
  character?: CharacterId;
  /** m */
  point: Vec3;
  /** Out of `other` */
  normal: Vec3;
  /** Of that face, part or body */
  material: Material;
}
