import { useContext, useMemo } from "react";
import type { BodyId, World } from "../../index.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import type { Checkpoint } from "../handles/history.js";
import { type RapierWorld, rapier } from "../handles/world-handle.js";
import { type Controls, ControlsContext, useCalledFrom, useStage } from "./context.js";

export interface RapierContext extends Controls {
  world: RapierWorld;
  rapier: typeof rapier;
}

/** For code that was written for Rapier. `usePhysics` gives all that the engine can do. */
export function useRapier(): RapierContext {
  const { rapierWorld } = useStage("useRapier");
  const controls = useContext(ControlsContext) as Controls;
  return useMemo(() => ({ ...controls, world: rapierWorld, rapier }), [controls, rapierWorld]);
}

export interface PhysicsContext extends Controls {
  /** The engine's own world. Leave stepping, restoring and disposing it to <Physics>. */
  readonly world: World;
  /** The handle of any body, such as one that a query found. */
  bodyOf(id: BodyId): RapierRigidBody | undefined;
  /** Goes back, as far as the `history` of <Physics> reaches. Returns the seconds that it went. */
  rewind(seconds: number): number;
  /** Keeps this moment, in a new checkpoint or in an old one. */
  save(into?: Checkpoint): Checkpoint;
  restore(checkpoint: Checkpoint): void;
}

export function usePhysics(): PhysicsContext {
  const { simulation, owners, history } = useStage("usePhysics");
  const controls = useContext(ControlsContext) as Controls;
  return useMemo(
    () => ({
      ...controls,
      get world() {
        return simulation.world;
      },
      bodyOf: (id) => owners.of(id).handle,
      rewind: (seconds) => history.rewind(seconds),
      save: (into) => history.save(into),
      restore: (checkpoint) => history.restore(checkpoint),
    }),
    [controls, simulation, owners, history],
  );
}

export type WorldStepCallback = (world: RapierWorld) => void;

/** The place for forces and steering that should not depend on the frame rate. */
export function useBeforePhysicsStep(callback: WorldStepCallback): void {
  const { simulation, rapierWorld } = useStage("useBeforePhysicsStep");
  useCalledFrom(simulation.hooks.before, () => callback(rapierWorld));
}

export function useAfterPhysicsStep(callback: WorldStepCallback): void {
  const { simulation, rapierWorld } = useStage("useAfterPhysicsStep");
  useCalledFrom(simulation.hooks.after, () => callback(rapierWorld));
}
