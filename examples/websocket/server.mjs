// Usage: node server.mjs PORT
// Each input names its tick. A player whose input has not come by then stands still for that tick.
import { WebSocketServer } from "ws";
import { TICK_MS, walk } from "./rules.mjs";

/** @import { WebSocket } from "ws" */
/** @import { Input, Position } from "./rules.mjs" */

const port = Number(process.argv[2]);
/** @type {Map<WebSocket, { position: Position, headings: Map<number, number> }>} */
const players = new Map();
const start = performance.now();
let tick = 0;

const server = new WebSocketServer({ host: "127.0.0.1", port }, () => console.log(`Listening on port ${port}`));
server.on("connection", (socket) => {
  const player = { position: { x: 0, y: 0 }, headings: new Map() };
  players.set(socket, player);
  socket.on("message", (data) => {
    /** @type {Input} */
    const input = JSON.parse(String(data));
    if (input.tick > tick) {
      player.headings.set(input.tick, input.heading);
    } else {
      console.log(`Dropped a late input for tick ${input.tick}`);
    }
  });
  socket.on("error", (error) => console.log(`Lost a player: ${error.message}`));
  socket.on("close", () => players.delete(socket));
});

function step() {
  tick++;
  for (const [socket, player] of players) {
    const heading = player.headings.get(tick);
    player.headings.delete(tick);
    if (heading !== undefined) {
      player.position = walk(player.position, heading);
    }
    socket.send(JSON.stringify({ tick, position: player.position }));
  }
  setTimeout(step, Math.max(0, start + tick * TICK_MS - performance.now()));
}
step();
