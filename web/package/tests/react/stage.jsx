// A Fiber root that draws nothing, and whose frames the test takes.
import { advance, createRoot, extend } from "@react-three/fiber";
import { CuboidCollider, Physics, usePhysics } from "hazumi/react";
import { act, Component } from "react";
import * as THREE from "three";
import { onTestFinished } from "vitest";

extend(THREE);
THREE.setConsoleFunction((level, message) => message.includes("THREE.Clock") || console[level](message)); // Fiber's own
globalThis.IS_REACT_ACT_ENVIRONMENT = true;
globalThis.requestAnimationFrame = () => 0;
globalThis.cancelAnimationFrame = () => {};

export const g = 9.81;

export const Floor = (props) => <CuboidCollider name="floor" args={[50, 1, 50]} position={[0, -1, 0]} {...props} />;

export const Cube = ({ size = 1, ...props }) => (
  <mesh {...props}>
    <boxGeometry args={[size, size, size]} />
  </mesh>
);

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  componentDidCatch = (error) => this.props.caught(error);
  render = () => (this.state.error ? null : this.props.children);
}

/** `around` wraps the <Physics>. The other options are the props of <Physics>. */
export async function mount(children, { around = (tree) => tree, ...usual } = {}) {
  const root = createRoot({});
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, frameloop: "never", size: { width: 1, height: 1, top: 0, left: 0 }, dpr: 1 });
  let time = 0;
  const stage = {
    async show(tree, props) {
      const physics = (
        <Physics interpolate={false} {...usual} {...props}>
          <Probe />
          {tree}
        </Physics>
      );
      await act(async () => {
        stage.store = root.render(
          <Boundary caught={(error) => Object.assign(stage, { error })}>{around(physics)}</Boundary>,
        );
      });
      // The first <Physics> of a file waits for the engine.
      while (!stage.physics && !stage.error) await act(() => new Promise(setTimeout));
    },
    run(seconds, rate = 60) {
      for (let frame = 0; frame < Math.round(seconds * rate); ++frame) {
        time += 1 / rate;
        advance(time, true, stage.store.getState());
      }
    },
    act: (work) => act(async () => void work()),
    find: (name) => stage.store.getState().scene.getObjectByName(name),
    unmount: () => act(async () => void root.render(null)),
    get world() {
      return stage.physics.world;
    },
  };
  function Probe() {
    stage.physics = usePhysics();
    return null;
  }
  onTestFinished(() => act(async () => root.unmount()));
  await stage.show(children);
  return stage;
}
