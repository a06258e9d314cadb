// The page round the yard. In a project that has hazumi, react, react-dom, three and @react-three/fiber: npx vite react
import { Canvas } from "@react-three/fiber";
import { Physics } from "hazumi/react";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { Yard } from "./yard.jsx";

function App() {
  const [paused, setPaused] = useState(false);
  const [debug, setDebug] = useState(false);
  const [news, setNews] = useState("Click a crate.");
  return (
    <>
      <header>
        <label>
          <input type="checkbox" onChange={({ target }) => setPaused(target.checked)} /> Paused
        </label>
        <label>
          <input type="checkbox" onChange={({ target }) => setDebug(target.checked)} /> Colliders
        </label>
        <output>{news}</output>
      </header>
      <Canvas shadows="percentage" camera={{ position: [3, 11, 17], fov: 45 }}>
        <hemisphereLight intensity={1.5} />
        <directionalLight position={[6, 12, 8]} intensity={2} castShadow>
          <orthographicCamera attach="shadow-camera" args={[-14, 14, 14, -14]} />
        </directionalLight>
        <Physics paused={paused} debug={debug}>
          <Yard tell={setNews} />
        </Physics>
      </Canvas>
    </>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
