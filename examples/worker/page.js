// Draws the worker's world a little in the past, between the two steps on either side of that moment.

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const pixelsPerMetre = 50;
pen.setTransform(pixelsPerMetre, 0, 0, -pixelsPerMetre, canvas.width / 2, canvas.height);

/** The latest steps, oldest first. */
const steps = [];
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => {
  if (steps.push(data) > 8) steps.shift();
};

canvas.onclick = ({ offsetX, offsetY }) => {
  const zoom = canvas.width / canvas.clientWidth;
  const { x, y } = pen
    .getTransform()
    .inverse()
    .transformPoint({ x: offsetX * zoom, y: offsetY * zoom });
  worker.postMessage([x, y, 0]);
};

function draw(milliseconds) {
  requestAnimationFrame(draw);
  if (steps.length < 2) return;
  // One step back there is a later step to move toward. A second allows for a message that comes late.
  const time = (performance.timeOrigin + milliseconds) / 1000 - 2 * steps[0].deltaTime;
  while (steps.length > 2 && steps[1].time <= time) steps.shift();
  const [from, to] = steps;
  const share = Math.min(Math.max((time - from.time) / (to.time - from.time), 0), 1);
  const between = (at) => from.poses[at] + share * (to.poses[at] - from.poses[at]);

  pen.clearRect(-6, 0, 12, 9);
  for (let at = 0; at < from.poses.length; at += 7) {
    pen.fillStyle = `hsl(${at % 360} 65% 55%)`;
    pen.beginPath();
    pen.arc(between(at), between(at + 1), from.radius, 0, 2 * Math.PI);
    pen.fill();
  }
}
requestAnimationFrame(draw);
