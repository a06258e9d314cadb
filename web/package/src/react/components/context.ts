// What <Physics> hands down, and the hooks that every component builds on.
import {
  createContext,
  type Ref,
  useCallback,
  useContext,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";
import type { Object3D } from "three";
import type { RigidBodyAutoCollider } from "../core/options.js";
import { type Member, Simulation } from "../core/simulation.js";
import { Events } from "../handles/events.js";
import { History } from "../handles/history.js";
import { Owners } from "../handles/owners.js";
import { RapierWorld } from "../handles/world-handle.js";
import { Settings } from "../members/settings.js";

/** All that lasts as long as one <Physics>. Making it touches nothing, so a render may. */
export class Stage {
  readonly simulation = new Simulation();
  readonly settings = new Settings(this.simulation);
  readonly owners = new Owners(this.simulation);
  readonly events = new Events(this.owners);
  readonly history = new History(this.simulation, this.events);
  readonly rapierWorld = new RapierWorld(this.owners);

  constructor() {
    this.simulation.join(this.settings);
    this.simulation.hooks.record.add(() => this.history.record());
    this.simulation.hooks.report.add(() => this.events.report());
  }
}

export interface Controls {
  isPaused: boolean;
  isDebug: boolean;
  /** Takes the steps that fit into `seconds`, also while paused. */
  step(seconds: number): void;
}

// Apart from one another, so that pausing renders no body again.
export const StageContext = createContext<Stage | undefined>(undefined);
export const ControlsContext = createContext<Controls | undefined>(undefined);
export const CollidersContext = createContext<RigidBodyAutoCollider>("cuboid");

export function useStage(user: string): Stage {
  const stage = useContext(StageContext);
  if (!stage) throw new Error(`${user} must be inside <Physics>`);
  return stage;
}

/**
 * Keeps a member in the world while its component is mounted. It is made in a passive effect, when the whole commit is
 * in place. Suspense leaves those alone when it hides a tree, so a hidden body keeps its state.
 */
export function useMember(simulation: Simulation, member: Member | undefined): void {
  useLayoutEffect(() => member && simulation.join(member), [simulation, member]);
  useEffect(() => {
    if (!member) return;
    simulation.join(member);
    return () => simulation.leave(member);
  }, [simulation, member]);
  useEffect(() => member?.sync());
}

/** A ref that gives `holder` its object, and does not take it away while Suspense hides it. */
export function useObject(holder: { object: Object3D | undefined }) {
  return useCallback(
    (object: Object3D | null) => {
      if (object) holder.object = object;
    },
    [holder],
  );
}

/** Like `useImperativeHandle`. But a hidden body still moves and has events, so an object ref keeps it until it goes. */
export function useHandle<Handle>(ref: Ref<Handle> | undefined, handle: Handle): void {
  useImperativeHandle(typeof ref === "function" ? ref : undefined, () => handle, [handle]);
  const box = typeof ref === "object" ? ref : null;
  useLayoutEffect(() => {
    if (box) box.current = handle;
  }, [box, handle]);
  useEffect(() => {
    if (!box) return;
    box.current = handle;
    return () => {
      if (box.current === handle) box.current = null;
    };
  }, [box, handle]);
}

/** Keeps the latest `callback` in a set, at the place that it got on mounting. */
export function useCalledFrom(set: Set<() => void>, callback: () => void): void {
  const latest = useRef(callback);
  useLayoutEffect(() => {
    latest.current = callback;
  });
  useEffect(() => {
    const call = () => latest.current();
    set.add(call);
    return () => void set.delete(call);
  }, [set]);
}
