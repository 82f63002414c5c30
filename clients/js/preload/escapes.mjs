// Stops what would run or connect outside the simulation.
import { dirname } from "node:path";
import threads from "node:worker_threads";
import { binding, errors, intercept } from "./bindings.mjs";
import { Kind } from "./channel.mjs";

/** @param {import("./loop.mjs").EventLoop} loop */
export function refuseEscapes(loop) {
  // The thread that Node starts for module hooks does not come through here.
  threads.Worker = new Proxy(threads.Worker, {
    construct: () => /** @type {never} */ (loop.unsupported("it started a worker thread")),
  });
  /** @param {any} first the options or, in newer versions of Node, the file alone */
  const refuseChild = (first) => loop.unsupported(`it started another process ('${first.file ?? first}')`);
  intercept(binding("process_wrap").Process.prototype, "spawn", (_proceed, [options]) => refuseChild(options));
  // A Node child that the program waits for takes no virtual time, and this preload leaves it no socket.
  const preloaded = `NODE_OPTIONS=${process.env.NODE_OPTIONS}`;
  intercept(binding("spawn_sync"), "spawn", (proceed, [options]) =>
    ["node", process.execPath].includes(options.file) && options.envPairs.includes(preloaded)
      ? proceed()
      : refuseChild(options),
  );
  intercept(binding("pipe_wrap").Pipe.prototype, "connect", (_proceed, [, path]) => {
    // The name itself often holds a process id, which would make reports differ.
    loop.send(Kind.LOOKUP, 0, 0, Buffer.from(`a Unix socket in ${dirname(path)}`));
    return errors.UV_ECONNREFUSED;
  });
}

/** For a process or thread that is not on the virtual clock. */
export function refuseSockets() {
  for (const { prototype } of [binding("tcp_wrap").TCP, binding("udp_wrap").UDP]) {
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (/^(bind|connect|send)6?$|^listen$|Membership$/.test(name)) {
        prototype[name] = () => errors.UV_EACCES;
      }
    }
  }
}
