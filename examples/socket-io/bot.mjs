// Passes the potato on, and says how long it took to come round. It starts on HTTP polling and moves to a WebSocket.
import { io } from "socket.io-client";

const socket = io(process.argv[2]);
let heldAt;

socket.on("potato", () => {
  if (heldAt !== undefined) {
    console.log(`Lap of ${(performance.now() - heldAt).toFixed(1)} ms on ${socket.io.engine.transport.name}`);
  }
  heldAt = performance.now();
  socket.emit("pass");
});
