// Runs the world at its own pace, and sends the page each step's poses.
import { createWorld } from "hazumi";

const deltaTime = 1 / 30; // s
const radius = 0.3; // m

// A worker and its page count `performance.now()` from different moments, so times are sent from a common one.
const now = () => (performance.timeOrigin + performance.now()) / 1000;

function addBalls(world) {
  world.addBody({ shape: { type: "plane" }, motion: "fixed" });
  for (const x of [-6.5, 6.5])
    world.addBody({ shape: { type: "box", size: [1, 99, 1] }, position: [x, 0, 0], motion: "fixed" });
  return Array.from({ length: 120 }, (_, index) =>
    world.addBody({
      shape: { type: "sphere", radius },
      position: [(index % 15) * 0.7 - 5 + index / 1000, 3 + Math.floor(index / 15) * 0.7, 0],
      material: { restitution: 0.5 },
    }),
  );
}

function run(world) {
  const balls = addBalls(world);
  self.onmessage = ({ data: center }) => world.applyBlast({ center, radius: 4, impulse: 10 });

  let due = now();

  function step() {
    world.step();
    const poses = new Float32Array(7 * balls.length);
    world.copyPoses(balls, poses);
    postMessage({ time: due, deltaTime, radius, poses }, [poses.buffer]); // handed over, not copied

    // Timers are late and uneven, so each step is timed by the schedule. After a long stall, that time is dropped.
    due = Math.max(due + deltaTime, now() - 4 * deltaTime);
    setTimeout(step, (due - now()) * 1000);
  }
  step();
}

createWorld({ deltaTime, substeps: 8, locks: { position: { z: true } } }).then(run);
