import { Vehicle, Wheel } from "hazumi/react";
import { createRef, StrictMode } from "react";
import { Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { Cube, Floor, g, mount } from "./stage.jsx";

const corners = [
  [0.8, 1.3],
  [-0.8, 1.3],
  [0.8, -1.3],
  [-0.8, -1.3],
];

const Car = ({ radius = 0.4, wheels = corners, ...props }) => (
  <Vehicle mass={1000} position={[0, 0.8, -40]} {...props}>
    <Cube scale={[1.6, 0.5, 4]} />
    {wheels.map(([x, z]) => (
      <Wheel key={`${x} ${z}`} name={`${x} ${z}`} position={[x, -0.4, z]} radius={radius}>
        <Cube size={0.5} />
      </Wheel>
    ))}
  </Vehicle>
);

const scene = (props) => [<Floor key="floor" />, <Car key="car" {...props} />];

test("a car stands on its wheels, which are drawn where they roll", async () => {
  const car = createRef();
  const stage = await mount(scene({ ref: car }), { around: (physics) => <StrictMode>{physics}</StrictMode> });
  stage.run(1);
  expect(car.current.rigidBody.numColliders()).toBe(1);
  expect(car.current.state().wheels.map(({ load }) => load / ((1000 * g) / 4))).toEqual(
    corners.map(() => expect.closeTo(1)),
  );

  car.current.drive({ throttle: 0.5 });
  stage.run(3);
  car.current.drive({});
  stage.run(0.5);
  const wheel = stage.find("0.8 1.3");
  const now = () => [wheel.getWorldPosition(new Vector3()), wheel.getWorldQuaternion(new Quaternion())];
  const [place, turn] = now();
  stage.run(1 / 60);
  const [nextPlace, nextTurn] = now();
  expect([place.x, place.y, place.z > -35]).toEqual([expect.closeTo(0.8), expect.closeTo(0.4), true]);
  expect((0.4 * turn.angleTo(nextTurn)) / (nextPlace.z - place.z)).toBeCloseTo(1, 1); // it rolls: r θ = s
});

test("a car keeps its input through a change of its wheels, is rewound, and leaves nothing behind", async () => {
  const car = createRef();
  const stage = await mount(scene({ ref: car }), { history: 1 });
  car.current.drive({ throttle: 1, steering: 0.2 });
  await stage.show(scene({ ref: car, radius: 0.45 }));
  stage.run(2);
  const [hash, { speed }] = [stage.world.hash(), car.current.state()];
  expect([speed > 3, stage.find("0.8 -1.3").getWorldPosition(new Vector3()).y]).toEqual([
    true,
    expect.closeTo(0.45, 1),
  ]);
  stage.physics.rewind(1);
  stage.run(1);
  expect(stage.world.hash()).toBe(hash);

  await stage.show(scene({ ref: car, wheels: [] }));
  expect([stage.world.vehicles(), car.current.state().wheels]).toEqual([[], []]);
  await stage.show(scene({ ref: car, wheels: corners.slice(1) }));
  expect(car.current.state().wheels).toHaveLength(3);
  await stage.show(null);
  expect([stage.world.vehicles(), stage.world.bodies()]).toEqual([[], []]);
});
