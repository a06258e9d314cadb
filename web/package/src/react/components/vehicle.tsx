import { createContext, type ReactNode, type Ref, useContext, useEffect, useLayoutEffect, useState } from "react";
import type { Object3D } from "three";
import type { Input, VehicleDef, WheelDef } from "../../index.js";
import { omit, pick } from "../core/values.js";
import { meshColliders } from "../members/collider.js";
import { type VehicleHandle, Vehicle as VehicleMember, type Wheel as WheelMember } from "../members/vehicle.js";
import { useHandle, useMember, useObject, useStage } from "./context.js";
import { type ObjectProps, type RigidBodyProps, useBody, useNewBody } from "./rigid-body.js";

const vehicleKeys = ["kind", "forward", "up", "drivetrain", "maxSteer", "dragArea", "assists"] as const;

export interface VehicleProps
  extends Omit<RigidBodyProps, "ref" | "up">,
    Pick<Input<VehicleDef>, (typeof vehicleKeys)[number]> {
  ref?: Ref<VehicleHandle>;
}

const VehicleContext = createContext<VehicleMember | undefined>(undefined);

/** A RigidBody that runs on the Wheels in it. */
export function Vehicle({ ref, children, ...props }: VehicleProps): ReactNode {
  const chassis = useNewBody("<Vehicle>");
  const [vehicle] = useState(() => new VehicleMember(chassis));
  const wheeled = <VehicleContext value={vehicle}>{children}</VehicleContext>;
  const tree = useBody(chassis, { ...omit(props, vehicleKeys), children: wheeled });
  useLayoutEffect(() => {
    vehicle.wanted = pick(props, vehicleKeys);
  });
  useMember(chassis.simulation, vehicle);
  useHandle(ref, vehicle.handle);
  return tree;
}

export interface WheelProps
  extends Omit<Input<WheelDef>, "position">,
    Pick<ObjectProps, "position" | "name" | "children"> {}

/** A wheel whose hub rests at `position`. What is in it is steered, spun and lifted with it, and gets no collider. */
export function Wheel({ position, name, children, ...def }: WheelProps): ReactNode {
  const { simulation } = useStage("<Wheel>");
  const vehicle = useContext(VehicleContext);
  if (!vehicle) throw new Error("<Wheel> must be inside a <Vehicle>");
  const [wheel] = useState<WheelMember>({ object: undefined, def });
  useLayoutEffect(() => {
    meshColliders.set(wheel.object as Object3D, false);
    wheel.def = def;
    vehicle.wheels.add(wheel);
  });
  useEffect(() => {
    vehicle.wheels.add(wheel);
    return () => {
      vehicle.wheels.delete(wheel);
      simulation.syncSoon(vehicle);
    };
  }, [simulation, vehicle, wheel]);
  useEffect(() => vehicle.sync());
  return (
    <object3D position={position} ref={useObject(wheel)}>
      <object3D name={name}>{children}</object3D>
    </object3D>
  );
}
