// Runs the example's yard for ten seconds of its own time, and keeps what is drawn in each frame.
import { advance, Canvas } from "@react-three/fiber";
import { Physics } from "hazumi/react";
import { useEffect } from "react";
import { createRoot } from "react-dom/client";
import { Matrix4, Vector3 } from "three";
import { Yard } from "../../../../examples/react/yard.jsx";

const news = [];
let scene;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function record() {
  await pause(200); // Rapier's components take a second render to make their colliders
  const frames = [];
  for (let frame = 0; frame <= 600; ++frame) {
    const told = news.length;
    if (frame > 0) advance(frame / 60 + 1e-9);
    const things = {};
    scene.traverse((object) => {
      if (!object.name || things[object.name]) return;
      const { x, y, z } = object.getWorldPosition(new Vector3());
      things[object.name] = { x, y, z, quaternion: object.quaternion.toArray() };
    });
    frames.push(things);
    if (news.length > told) await pause(20);
  }
  const crates = scene.getObjectByName("crates");
  const matrix = new Matrix4();
  const heights = Array.from({ length: crates.count }, (_, at) => {
    crates.getMatrixAt(at, matrix);
    return matrix.elements[13];
  });
  window.outcome = { frames, news, crates: heights };
}

function Recorder() {
  useEffect(() => void record(), []);
  return null;
}

// Nothing is drawn to the screen, which would take most of the time.
createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Canvas
    frameloop="never"
    gl={{ render() {}, setSize() {}, setPixelRatio() {} }}
    onCreated={(state) => {
      scene = state.scene;
    }}
  >
    <Physics interpolate={false}>
      <Yard tell={(line) => news.push(line)} />
      <Recorder />
    </Physics>
  </Canvas>,
);
