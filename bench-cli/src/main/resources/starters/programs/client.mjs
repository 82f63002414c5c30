// A stand-in for your client. Name yours in the scenario's programs.client.command, and delete this file.
// Yours needs to connect to the host and port that it is given, to play by itself, and to print what you want counted.
import { createSocket } from "node:dgram";

const STEP = 10;
const [host, port, copies] = process.argv.slice(2);
/** @type {{ number: number, direction: number }[]} */
let pending = [];
let made = 0;
let x = 0;
const socket = createSocket("udp4");

// Each input moves the player at once, and is sent in several packets in case one is lost.
setInterval(() => {
  const input = { number: ++made, direction: Math.random() < 0.5 ? -1 : 1 };
  x += STEP * input.direction;
  pending.push(input);
  socket.send(JSON.stringify(pending.slice(-Number(copies))), Number(port), host);
}, 25);

// The player belongs where the server says, plus the inputs that the server has not run yet.
socket.on("message", (data) => {
  /** @type {{ x: number, last: number }} */
  const snapshot = JSON.parse(String(data));
  if (!pending.some(({ number }) => number === snapshot.last)) {
    return;
  }
  pending = pending.filter(({ number }) => number > snapshot.last);
  const corrected = pending.reduce((sum, input) => sum + STEP * input.direction, snapshot.x);
  console.log(`Snapshot ${snapshot.last}`);
  if (corrected !== x) {
    console.log(`Prediction miss: ${Math.abs(corrected - x)}`);
  }
  x = corrected;
});
