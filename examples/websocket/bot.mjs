// Usage: node bot.mjs URL LEAD
// Walks in a circle, LEAD milliseconds ahead of the snapshots, so that its inputs reach the server in time.
import { WebSocket } from "ws";
import { TICK_MS, walk } from "./rules.mjs";

/** @import { Input, Position, Snapshot } from "./rules.mjs" */

const socket = new WebSocket(process.argv[2]);
const lead = Number(process.argv[3]);
/** @type {{ input: Input, predicted: Position, sentAt: number }[]} */
let pending = [];
let position = { x: 0, y: 0 };
let tick = 0;
// The server's clock less ours, going by the quickest snapshot so far.
let offset = -Infinity;

socket.on("message", (data) => {
  /** @type {Snapshot} */
  const snapshot = JSON.parse(String(data));
  offset = Math.max(offset, snapshot.tick * TICK_MS - performance.now());
  if (tick === 0) {
    tick = snapshot.tick + Math.ceil(lead / TICK_MS);
    step();
  }
  reconcile(snapshot);
});
socket.on("close", () => {
  console.log("The server closed the connection");
  process.exit(1);
});

function step() {
  tick++;
  const input = { tick, heading: tick / 20 };
  position = walk(position, input.heading);
  pending.push({ input, predicted: position, sentAt: performance.now() });
  socket.send(JSON.stringify(input));
  setTimeout(step, Math.max(0, (tick + 1) * TICK_MS - lead - offset - performance.now()));
}

/** @param {Snapshot} snapshot */
function reconcile(snapshot) {
  const checked = pending.find(({ input }) => input.tick === snapshot.tick);
  if (checked === undefined) {
    return;
  }
  console.log(`Checked tick ${snapshot.tick} after ${Math.round(performance.now() - checked.sentAt)} ms`);
  const miss = Math.hypot(checked.predicted.x - snapshot.position.x, checked.predicted.y - snapshot.position.y);
  if (miss > 0.1) {
    console.log(`Prediction miss: ${miss.toFixed(1)}`);
  }
  pending = pending.filter(({ input }) => input.tick > snapshot.tick);
  position = snapshot.position;
  for (const later of pending) {
    position = walk(position, later.input.heading);
    later.predicted = position;
  }
}
