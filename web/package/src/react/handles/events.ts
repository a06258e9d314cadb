// Turns the engine's lists of events, which are about bodies, into calls of the handlers of bodies and colliders.
import { type Object3D, Vector3 } from "three";
import type { BodyId, BodyPair, Feature, Fracture, SensorEvent, Vec3 } from "../../index.js";
import { type Vector, vectorOf } from "../core/values.js";
import type { BodyOwner, ColliderOwner, RapierCollider, RapierRigidBody } from "./body-handles.js";
import { colliderOf, type Owners } from "./owners.js";

export interface CollisionTarget {
  rigidBody?: RapierRigidBody;
  collider: RapierCollider;
  rigidBodyObject?: Object3D;
  colliderObject?: Object3D;
}

/** Its own fields repeat those of `other`. */
export interface CollisionPayload extends CollisionTarget {
  target: CollisionTarget;
  other: CollisionTarget;
}

export interface CollisionEnterPayload extends CollisionPayload {
  manifold: {
    /** From `target` to `other` */
    normal(): Vector;
    numSolverContacts(): number;
    solverContactPoint(index: number): Vector;
  };
  flipped: false;
  /** m/s at which they met; 0 if it was under the world's `minHitSpeed` */
  speed: number;
}

/** N along the normals, on `target`. */
export interface ContactForcePayload extends CollisionPayload {
  totalForce: Vector;
  totalForceMagnitude: number;
  maxForceDirection: Vector;
  maxForceMagnitude: number;
}

export type CollisionExitPayload = CollisionPayload;
export type IntersectionEnterPayload = CollisionPayload;
export type IntersectionExitPayload = CollisionPayload;

export type CollisionEnterHandler = (payload: CollisionEnterPayload) => void;
export type CollisionExitHandler = (payload: CollisionExitPayload) => void;
export type IntersectionEnterHandler = (payload: IntersectionEnterPayload) => void;
export type IntersectionExitHandler = (payload: IntersectionExitPayload) => void;
export type ContactForceHandler = (payload: ContactForcePayload) => void;

export interface ColliderEvents {
  onCollisionEnter?: CollisionEnterHandler;
  onCollisionExit?: CollisionExitHandler;
  onIntersectionEnter?: IntersectionEnterHandler;
  onIntersectionExit?: IntersectionExitHandler;
  onContactForce?: ContactForceHandler;
}

export interface BreakPayload {
  pieces: RapierRigidBody[];
  /** What struck it; undefined for a load or a call */
  other?: CollisionTarget;
  /** m */
  point: Vector;
}

export interface BodyEvents extends ColliderEvents {
  onBreak?(payload: BreakPayload): void;
  onSleep?(): void;
  onWake?(): void;
}

type Pair = readonly [ColliderOwner, ColliderOwner];

/** Where a body touches another. The normal is toward that other. */
interface Spot {
  part: number;
  other: Feature;
  point: Vec3;
  normal: Vec3;
  speed: number;
  force: number;
}

interface Meeting {
  readonly a: BodyOwner;
  readonly b: BodyOwner;
  /** Of the events that began it and have not ended: a character has both contacts and touches. */
  readonly count: number;
  readonly pairs: readonly Pair[];
}

/** What has been told to have begun, and not yet to have ended. */
export interface Ongoing {
  meetings: Map<string, Meeting>;
  visits: Map<string, Pair>;
}

export class Events {
  ongoing: Ongoing = { meetings: new Map(), visits: new Map() };
  readonly #owners: Owners;
  #calls: (() => void)[] = [];
  readonly #spots = new Map<BodyId, Spot[]>();

  constructor(owners: Owners) {
    this.#owners = owners;
  }

  /** Call it after each step. All is read before any handler runs, since handlers change the world. */
  report(): void {
    const { meetings, visits } = this.ongoing;
    if (this.#owners.listeners.size + meetings.size + visits.size === 0) return;
    const { world } = this.#owners.simulation;
    this.#calls = [];
    this.#spots.clear();
    for (const body of world.wokeUp()) this.#tellBody(body, "onWake");
    for (const pair of [...world.contactBegins(), ...world.touchBegins()]) this.#count(pair, 1);
    for (const pair of [...world.contactEnds(), ...world.touchEnds()]) this.#count(pair, -1);
    for (const [key, meeting] of meetings) this.#follow(key, meeting);
    for (const event of world.sensorLeaves()) this.#leave(event);
    for (const event of world.sensorEnters()) this.#enter(event);
    for (const body of this.#owners.listeners) this.#press(body);
    if (this.#owners.mayBreak) for (const fracture of world.fractures()) this.#tellBreak(fracture);
    for (const body of world.fellAsleep()) this.#tellBody(body, "onSleep");
    for (const call of this.#calls) call();
  }

  #listens(...ids: BodyId[]): boolean {
    const { known, listeners } = this.#owners;
    return ids.some((id) => listeners.has(known.get(id) as BodyOwner));
  }

  #count({ a, b }: BodyPair, change: number): void {
    const key = a < b ? `${a} ${b}` : `${b} ${a}`;
    const known = this.ongoing.meetings.get(key);
    if (!known && (change < 0 || !this.#listens(a, b))) return;
    const meeting = known ?? { a: this.#owners.of(a), b: this.#owners.of(b), count: 0, pairs: [] };
    this.ongoing.meetings.set(key, { ...meeting, count: meeting.count + change });
  }

  /** While two bodies touch, the colliders that do so may change. */
  #follow(key: string, meeting: Meeting): void {
    const { a, b, count, pairs } = meeting;
    const isPlain = pairs.length === 1 && isOnly(pairs[0]?.[0]) && isOnly(pairs[0]?.[1]);
    if (count > 0 && isPlain) return;
    if (count <= 0 || !a.isValid || !b.isValid) {
      this.ongoing.meetings.delete(key);
      for (const pair of pairs) this.#tell(pair, "onCollisionExit");
      return;
    }
    const now = this.#touching(a).filter(({ pair }) => pair[1].body.id === b.id);
    if (now.length === 0 && pairs.length > 0) return;
    if (now.length === 0 && a.colliders[0] && b.colliders[0])
      now.push({ pair: [a.colliders[0], b.colliders[0]], spots: [] });

    for (const old of pairs) if (!now.some(({ pair }) => isSame(pair, old))) this.#tell(old, "onCollisionExit");
    for (const { pair, spots } of now) {
      if (!pairs.some((old) => isSame(pair, old))) this.#tell(pair, "onCollisionEnter", (way) => arrival(spots, way));
    }
    this.ongoing.meetings.set(key, { ...meeting, pairs: now.map(({ pair }) => pair) });
  }

  #enter({ sensor, part, visitor }: SensorEvent): void {
    if (!this.#listens(sensor, visitor) || !this.#owners.simulation.world.contains(visitor)) return;
    const feeler = colliderOf(this.#owners.of(sensor), part);
    const guest = this.#owners.of(visitor).colliders.find(({ options }) => !options.sensor);
    if (!feeler || !guest) return;
    this.ongoing.visits.set(`${sensor} ${part} ${visitor}`, [feeler, guest]);
    this.#tell([feeler, guest], "onIntersectionEnter");
  }

  #leave({ sensor, part, visitor }: SensorEvent): void {
    const key = `${sensor} ${part} ${visitor}`;
    const pair = this.ongoing.visits.get(key);
    this.ongoing.visits.delete(key);
    if (pair) this.#tell(pair, "onIntersectionExit");
  }

  #press(body: BodyOwner): void {
    if (![body, ...body.colliders].some(({ props }) => (props as ColliderEvents).onContactForce)) return;
    if (!body.isValid) return;
    const { world } = this.#owners.simulation;
    for (const { pair, spots } of this.#touching(body)) {
      const isStill = pair.some(
        (collider) => collider.body.handle?.isDynamic() && world.state(collider.body.id).asleep,
      );
      const forces = pressure(spots);
      if (!isStill && forces.totalForceMagnitude > 0) this.#tellOne(pair, "onContactForce", forces);
    }
  }

  /** A body's spots, by the two colliders that make them. */
  #touching(body: BodyOwner): { pair: Pair; spots: Spot[] }[] {
    const groups: { pair: Pair; spots: Spot[] }[] = [];
    for (const spot of this.#spotsOf(body.id)) {
      const own = colliderOf(body, spot.part);
      const other = colliderOf(this.#owners.of(spot.other.body), spot.other.part);
      if (!own || !other?.body.isValid) continue;
      const group = groups.find(({ pair }) => isSame(pair, [own, other]));
      if (group) group.spots.push(spot);
      else groups.push({ pair: [own, other], spots: [spot] });
    }
    return groups;
  }

  /** A bounce is over by the end of its step, so only its hit tells of it. A character's touches are no contacts. */
  #spotsOf(id: BodyId): Spot[] {
    const { world } = this.#owners.simulation;
    if (this.#spots.size === 0) this.#gatherBlowsAndTouches(id);
    const contacts = world.contacts(id).map(({ self, other, point, normal, normalForce }) => {
      return { part: self.part, other, point, normal: reversed(normal), speed: 0, force: normalForce };
    });
    return [...(this.#spots.get(id) ?? []), ...contacts];
  }

  #gatherBlowsAndTouches(first: BodyId): void {
    const { world } = this.#owners.simulation;
    const { deltaTime } = world.settings();
    this.#spots.set(first, []);
    const add = (a: Feature, b: Feature, point: Vec3, normal: Vec3, speed: number, force: number) => {
      for (const [self, other, way] of [[a, b, normal] as const, [b, a, reversed(normal)] as const]) {
        if (!this.#spots.has(self.body)) this.#spots.set(self.body, []);
        this.#spots.get(self.body)?.push({ part: self.part, other, point, normal: way, speed, force });
      }
    };
    for (const { a, b, point, normal, speed, impulse } of world.hits())
      add(a, b, point, normal, speed, impulse / deltaTime);
    for (const character of world.characters()) {
      const self = { body: world.state(character).body, part: 0 };
      for (const { other, point, normal } of world.touches(character)) add(other, self, point, normal, 0, 0);
    }
  }

  #tellBody(id: BodyId, name: "onSleep" | "onWake"): void {
    const props = this.#owners.known.get(id)?.props as BodyEvents | undefined;
    if (props?.[name]) this.#calls.push(() => props[name]?.());
  }

  #tellBreak({ body, pieces, other, point }: Fracture): void {
    const owners = this.#owners;
    const onBreak = (owners.known.get(body)?.props as BodyEvents | undefined)?.onBreak;
    if (!onBreak) return;
    const striker = other === undefined ? undefined : owners.of(other).colliders[0];
    const handles = pieces.flatMap((piece) => owners.of(piece).handle ?? []);
    this.#calls.push(() => onBreak({ pieces: handles, other: striker && targetOf(striker), point: vectorOf(point) }));
  }

  /** `more` is given 1 for the first of the pair, and -1 for the second. */
  #tell([a, b]: Pair, name: keyof ColliderEvents, more?: (way: number) => object): void {
    this.#tellOne([a, b], name, more?.(1));
    this.#tellOne([b, a], name, more?.(-1));
  }

  #tellOne([target, other]: Pair, name: keyof ColliderEvents, more?: object): void {
    for (const { props } of [target.body, target]) {
      const handler = (props as ColliderEvents)[name] as ((payload: object) => void) | undefined;
      if (!handler) continue;
      this.#calls.push(() => {
        if (!target.body.isValid || !other.body.isValid) return;
        handler({ ...targetOf(other), target: targetOf(target), other: targetOf(other), ...more });
      });
    }
  }
}

const reversed = ([x, y, z]: Vec3): Vec3 => [-x, -y, -z];
const isOnly = (collider?: ColliderOwner) =>
  collider?.body.colliders.length === 1 && collider.body.colliders[0] === collider;

/** Bodies that no component owns have new colliders each time they are looked up. */
function isSame(a: Pair, b: Pair): boolean {
  return a.every((one, side) => {
    const two = b[side] as ColliderOwner;
    return one === two || (!one.object && !two.object && one.body.isValid && one.body.id === two.body.id);
  });
}

function targetOf({ body, handle, object }: ColliderOwner): CollisionTarget {
  return {
    rigidBody: body.handle,
    rigidBodyObject: body.handle && body.object,
    collider: handle,
    colliderObject: object,
  };
}

function arrival(spots: Spot[], way: number): Omit<CollisionEnterPayload, keyof CollisionPayload> {
  const normal = spots[0]?.normal ?? [0, 0, 0];
  return {
    manifold: {
      normal: () => vectorOf(way > 0 ? normal : reversed(normal)),
      numSolverContacts: () => spots.length,
      solverContactPoint: (index) => vectorOf(spots[index]?.point ?? [0, 0, 0]),
    },
    flipped: false,
    speed: Math.max(0, ...spots.map(({ speed }) => speed)),
  };
}

/** A hit that the solver stopped is in its contact's force too, so the larger of the two counts and not their sum. */
function pressure(spots: Spot[]): Omit<ContactForcePayload, keyof CollisionPayload> {
  const sum = (some: Spot[]) => some.reduce((total, { force }) => total + force, 0);
  const [blows, contacts] = [spots.filter(({ speed }) => speed > 0), spots.filter(({ speed }) => speed === 0)];
  const counted = (sum(blows) > sum(contacts) ? blows : contacts).sort((a, b) => b.force - a.force);
  const total = new Vector3();
  for (const { normal, force } of counted) total.addScaledVector(new Vector3(...normal), -force);
  return {
    totalForce: vectorOf(total.toArray()),
    totalForceMagnitude: sum(counted),
    maxForceDirection: vectorOf(reversed(counted[0]?.normal ?? [0, 0, 0])),
    maxForceMagnitude: counted[0]?.force ?? 0,
  };
}
