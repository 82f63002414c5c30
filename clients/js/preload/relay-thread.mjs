// The thread of relay.mjs. It passes bytes both ways, and counts what it has passed so that the program can wait for it.
import net from "node:net";
import { parentPort, workerData } from "node:worker_threads";

const { port, messages, received, written } = workerData;

/** @param {Int32Array} counter */
function count(counter) {
  Atomics.add(counter, 0, 1);
  Atomics.notify(counter, 0);
}

const socket = net.connect({ host: "127.0.0.1", port, noDelay: true }, () => parentPort?.postMessage("connected"));
socket.on("data", (bytes) => {
  messages.postMessage(bytes);
  count(received);
});
messages.on("message", (/** @type {Uint8Array} */ bytes) => socket.write(bytes, () => count(written)));
for (const benchHasGone of ["error", "end"]) {
  socket.on(benchHasGone, () => process.kill(process.pid, "SIGKILL"));
}
