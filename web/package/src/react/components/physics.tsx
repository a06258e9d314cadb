import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, use, useEffect, useInsertionEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { loadEngine } from "../../index.js";
import type { RigidBodyAutoCollider, Vector3Tuple } from "../core/options.js";
import { longestFrame, type Simulation } from "../core/simulation.js";
import { CollidersContext, type Controls, ControlsContext, Stage, StageContext } from "./context.js";
import { Debris } from "./debris.js";
import { Debug } from "./debug.js";

/** Rapier's tuning. It is accepted and changes nothing, as the engine picks its own effort for each island. */
type Tuning = Partial<
  Record<
    | "allowedLinearError"
    | "contactNaturalFrequency"
    | "lengthUnit"
    | "maxCcdSubsteps"
    | "minIslandSize"
    | "numInternalPgsIterations"
    | "numSolverIterations"
    | "predictionDistance",
    number
  >
>;

export interface PhysicsProps extends Tuning {
  children?: ReactNode;
  /** m/s²; by default [0, -9.81, 0] */
  gravity?: Vector3Tuple;
  /** s; by default 1/60, which "vary" means too */
  timeStep?: number | "vary";
  /** The collider that each mesh of a RigidBody gets; by default "cuboid" */
  colliders?: RigidBodyAutoCollider;
  paused?: boolean;
  /** Draws bodies between their last two steps; by default true */
  interpolate?: boolean;
  /** Draws every collider and joint in lines */
  debug?: boolean;
  /** s that `rewind` can go back; by default 0 */
  history?: number;
  /** "independent" steps in a loop of its own, for `frameloop="demand"`; by default "follow" */
  updateLoop?: "follow" | "independent";
  /** As for `useFrame` */
  updatePriority?: number;
}

let loading: Promise<void> | undefined;

/** A world. It suspends until the engine is loaded. */
export function Physics(props: PhysicsProps): ReactNode {
  const { children, colliders = "cuboid", paused = false, interpolate = true, debug = false } = props;
  loading ??= loadEngine();
  use(loading);
  const [stage] = useState(() => new Stage());
  const { simulation } = stage;
  useDisposal(simulation);

  const controls = useMemo<Controls>(() => {
    const step = (seconds: number) => {
      simulation.advance(seconds, interpolate && !paused);
      simulation.invalidate();
    };
    return { isPaused: paused, isDebug: debug, step };
  }, [simulation, interpolate, paused, debug]);

  const frame = (seconds: number) => {
    simulation.advance(paused ? 0 : seconds, interpolate && !paused);
    if (!paused && (simulation.isStirring || simulation.world.statistics().awakeBodies > 0)) simulation.invalidate();
  };

  return (
    <StageContext value={stage}>
      <ControlsContext value={controls}>
        <CollidersContext value={colliders}>
          <Configuration {...props} stage={stage} />
          {props.updateLoop === "independent" ? <OwnLoop frame={frame} /> : <FiberLoop frame={frame} {...props} />}
          <Debris />
          {debug && <Debug />}
          {children}
        </CollidersContext>
      </ControlsContext>
    </StageContext>
  );
}

/** A first child, so that its effect comes before those of the app's components. */
function Configuration({ stage, gravity = [0, -9.81, 0], timeStep, history = 0 }: PhysicsProps & { stage: Stage }) {
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    if (!(history >= 0 && history < Infinity))
      throw new RangeError(`<Physics>: history: expected seconds, found ${history}`);
    const deltaTime = timeStep === undefined || timeStep === "vary" ? 1 / 60 : timeStep;
    const maxCatchUp = deltaTime > 0 ? Math.min(Math.ceil(longestFrame / deltaTime) + 1, 100_000) : 1;
    stage.simulation.invalidate = () => invalidate();
    stage.history.length = history;
    stage.settings.wanted = { gravity, deltaTime, maxCatchUp };
    stage.settings.sync();
    invalidate();
  });
  return null;
}

type LoopProps = { frame(seconds: number): void; updatePriority?: number };

function FiberLoop({ frame, updatePriority }: LoopProps) {
  useFrame((_, seconds) => frame(seconds), updatePriority);
  return null;
}

function OwnLoop({ frame }: LoopProps) {
  const latest = useRef(frame);
  useLayoutEffect(() => {
    latest.current = frame;
  });
  useLayoutEffect(() => {
    let last: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      const seconds = (now - (last ?? now)) / 1000;
      last = now;
      latest.current(seconds);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  return null;
}

/**
 * Frees the world once the app's own effects have been cleaned up. Strict Mode and Activity clean effects up without
 * unmounting, but never an insertion effect.
 */
function useDisposal(simulation: Simulation): void {
  const isMounted = useRef(false);
  useInsertionEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
    };
  }, []);
  useEffect(() => () => queueMicrotask(() => isMounted.current || simulation.dispose()), [simulation]);
}
