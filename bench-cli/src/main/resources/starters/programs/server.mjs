// A stand-in for your server. Name yours in the scenario's programs.server.command, and delete this file.
// Yours needs only to listen on the port that it is given, over UDP, TCP or both.
import { createSocket } from "node:dgram";

const STEP = 10;
const BUMP = 25;
const port = Number(process.argv[2]);
/** @type {Map<number, { x: number, last: number }>} */
const players = new Map();
const socket = createSocket("udp4");

socket.on("message", (data, from) => {
  const player = players.get(from.port) ?? { x: 0, last: 0 };
  players.set(from.port, player);
  /** @type {{ number: number, direction: number }[]} */
  const inputs = JSON.parse(String(data));
  for (const input of inputs.filter(({ number }) => number > player.last)) {
    player.x += STEP * input.direction;
    player.last = input.number;
    // A bump, which the client cannot predict.
    if (input.number % 20 === 0) {
      player.x += BUMP;
    }
  }
  socket.send(JSON.stringify(player), from.port, from.address);
});
socket.bind(port, "127.0.0.1", () => console.log(`Listening on port ${port}`));
