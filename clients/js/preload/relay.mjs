// A connection to the bench that blocks, for Windows. No socket can block there, so a thread holds it and this one waits.
import { once } from "node:events";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

// A program may replace it.
const { wait, load } = Atomics;

/** @type {(port: number) => Promise<import("./channel.mjs").Connection>} */
export async function connectThroughThread(port) {
  const { port1: near, port2: far } = new MessageChannel();
  const received = new Int32Array(new SharedArrayBuffer(4));
  const written = new Int32Array(new SharedArrayBuffer(4));
  // With no options of its own, the thread would load the preload and the program's imports again.
  const thread = new Worker(new URL("./relay-thread.mjs", import.meta.url), {
    workerData: { port, messages: far, received, written },
    transferList: [far],
    env: {},
    execArgv: [],
  });
  await once(thread, "message");
  thread.unref();

  let unread = new Uint8Array(0);
  return {
    read(bytes, from, to) {
      while (unread.length === 0) {
        const before = load(received, 0);
        unread = receiveMessageOnPort(near)?.message ?? unread;
        if (unread.length === 0) {
          wait(received, 0, before);
        }
      }
      const taken = unread.subarray(0, to - from);
      bytes.set(taken, from);
      unread = unread.subarray(taken.length);
      return taken.length;
    },

    /** It waits until the bytes have left, since the process may be about to exit. */
    write(bytes, from, to) {
      const before = load(written, 0);
      near.postMessage(new Uint8Array(bytes.subarray(from, to)));
      while (load(written, 0) === before) {
        wait(written, 0, before);
      }
      return to - from;
    },
  };
}
