// A connection to the bench that blocks: while the program waits for the bench, nothing in it runs.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";

// A program may replace these.
const { readSync, writeSync } = fs;

/** @type {(path: string) => Promise<import("./channel.mjs").Connection>} */
export async function connectToSocket(path) {
  const socket = net.connect(path).pause();
  await once(socket, "connect");
  const handle = Reflect.get(socket.unref(), "_handle");
  handle.setBlocking(true);
  const descriptor = handle.fd;
  return {
    read: (bytes, from, to) => transfer(readSync, descriptor, bytes, from, to),
    write: (bytes, from, to) => transfer(writeSync, descriptor, bytes, from, to),
  };
}

/**
 * Ends the process if the bench has gone.
 * @type {(move: Function, descriptor: number, bytes: Buffer, from: number, to: number) => number}
 */
function transfer(move, descriptor, bytes, from, to) {
  try {
    const moved = move(descriptor, bytes, from, to - from, null);
    if (moved > 0) {
      return moved;
    }
  } catch (failure) {
    if (/** @type {NodeJS.ErrnoException} */ (failure).code === "EINTR") {
      return 0;
    }
  }
  process.kill(process.pid, "SIGKILL");
  return 0;
}
