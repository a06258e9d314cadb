import { useThree } from "@react-three/fiber";
import { useEffect } from "react";
import { DebrisMeshes } from "../../three/debris-meshes.js";
import { useStage } from "./context.js";

/** Draws the pieces of breakable bodies. They are in the world's axes, so they hang from the scene. */
export function Debris() {
  const { simulation, owners } = useStage("Debris");
  const scene = useThree((state) => state.scene);
  useEffect(() => {
    let meshes: DebrisMeshes | undefined;
    const paint = () => {
      if (!owners.mayBreak) return;
      if (!meshes) {
        meshes = new DebrisMeshes(simulation.world, (origin) => owners.known.get(origin)?.look);
        meshes.name = "debris";
        scene.add(meshes);
      }
      meshes.update();
    };
    simulation.painters.add(paint);
    return () => {
      simulation.painters.delete(paint);
      meshes?.removeFromParent().dispose();
    };
  }, [simulation, owners, scene]);
  return null;
}
