// The names of vehicles, fluids and machines. Later releases must compile and run this as it is.
import * as hazumi from "hazumi";

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(what);
}

const world = await hazumi.createWorld();
world.addBody({ shape: { type: "box", size: [100, 1, 100], offset: [0, -0.5, 0] }, motion: "fixed" });

const car = world.addBody({ shape: { type: "box", size: [1.7, 0.5, 4] }, position: [0, 0.55, 0], mass: 1200 });
const kind: hazumi.VehicleKind = "car";
const suspension: hazumi.Suspension = { stiffness: 30_000, dampingRatio: 0.4, travel: 0.15, antiRoll: 0.5 };
const tyre: hazumi.Tyre = { grip: 1, slidingGrip: 0.8, peakSlip: 0.1, loadSensitivity: 0, rollingResistance: 0.01 };
const wheel: hazumi.Input<hazumi.WheelDef> = { radius: 0.33, width: 0.2, inertia: 1, drive: 1, suspension, tyre };
const drivetrain: hazumi.Input<hazumi.Drivetrain> = { torque: 300, torqueCurve: [0.6, 1], gears: [3, 2], reverse: 3 };
const wheels = [1.3, -1.3].flatMap((z) =>
  [0.8, -0.8].map((x) => ({ ...wheel, position: [x, -0.22, z], steers: z > 0 })),
);
world.setVehicle(car, { kind, wheels, drivetrain, maxSteer: 0.5, dragArea: 0.7, assists: true });
const input: hazumi.VehicleInput = { throttle: 1, steering: 0, brake: 0, handbrake: 0, gear: 1 };
world.drive(car, input);

const wave: hazumi.Wave = { direction: [1, 0, 0], amplitude: 0, length: 10, phase: 0 };
const fluid: hazumi.Fluid = { density: 1000, drag: 1, current: [0, 0, 0], waves: [wave] };
const pond = world.addBody({ shape: { type: "box", size: [9, 9, 9] }, motion: "fixed", position: [70, 0, 0], fluid });
const stone = world.addBody({ shape: { type: "sphere", radius: 0.1 }, position: [70, 5, 0], density: 2000 });

const [a, b] = [world.addBody({ position: [0, 9, 0] }), world.addBody({ position: [1, 9, 0] })];
world.addJoint({ type: "gear", a, b, ratio: 2, linkage: { axisB: [0, 1, 0] } });
const linkage: hazumi.Input<hazumi.Linkage> = {
  points: [
    [0, 9, 0],
    [3, 9, 4],
  ],
  closed: false,
  turns: false,
};
const rail = world.addJoint({ type: "path", a, anchor: [0, 9, 0], linkage });

const splashes: hazumi.Splash[] = [];
for (let step = 0; step < 60; ++step) {
  world.step();
  splashes.push(...world.splashes());
}
check(splashes.length === 1 && splashes[0]?.fluid === pond && world.immersion(stone) === 1, "splashes");
world.changeBody(pond, { fluid: { density: 800 } });
check(world.describe(pond).fluid?.waves.length === 1 && world.describe(stone).fluid === undefined, "fluid");
check(world.describe(rail).length === 5, "path");

const state: hazumi.VehicleState = world.vehicleState(car);
const first: hazumi.WheelState | undefined = state.wheels[0];
check(state.speed > 3 && state.gear === 1 && state.rpm > 900 && first?.onGround === true && first.load > 0, "state");
const def: hazumi.VehicleDef = world.describeVehicle(car);
check(def.input.throttle === 1 && world.vehicles()[0] === car, "describeVehicle");
world.setVehicle(car, def);
world.removeVehicle(car);
check(world.vehicles().length === 0, "removeVehicle");
