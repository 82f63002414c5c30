// Work on files and on the thread pool takes no virtual time, so the clock has to know when some is under way.
import crypto from "node:crypto";
import { Worker } from "node:worker_threads";
import { binding, intercept } from "./bindings.mjs";

const CRYPTO_WITH_CALLBACK = [
  "argon2",
  "checkPrime",
  "diffieHellman",
  "generateKey",
  "generateKeyPair",
  "generatePrime",
  "hkdf",
  "pbkdf2",
  "scrypt",
  "sign",
  "verify",
];

/** @type {Set<object>} */
const jobs = new Set();

/** Gives a function that says whether any is under way. */
export function watchRealWork() {
  const subtle = Object.getPrototypeOf(crypto.subtle);
  watchPromises(subtle, Object.keys(subtle));
  watchPromises(Reflect.get(globalThis, "WebAssembly"), ["compile", "instantiate"]);
  watchPromises(Blob.prototype, ["arrayBuffer", "text"]);
  watchCallbacks(crypto, CRYPTO_WITH_CALLBACK);
  watchCompression();
  // The only worker that can exist runs module hooks, and Node holds on to it just while it owes an answer.
  intercept(Worker.prototype, "ref", (proceed, _args, worker) => jobs.add(worker) && proceed());
  intercept(Worker.prototype, "unref", (proceed, _args, worker) => {
    jobs.delete(worker);
    return proceed();
  });
  const fileRequests = Reflect.get(process, "_getActiveRequests");
  return () => jobs.size > 0 || fileRequests().length > 0;
}

/** @type {(owner: unknown, names: string[]) => void} */
function watchPromises(owner, names) {
  for (const name of names) {
    intercept(owner, name, (proceed) => {
      const promise = proceed();
      jobs.add(promise);
      return promise.finally(() => jobs.delete(promise));
    });
  }
}

/** @type {(owner: unknown, names: string[]) => void} */
function watchCallbacks(owner, names) {
  for (const name of names) {
    intercept(owner, name, (proceed, args) => {
      if (typeof args.at(-1) !== "function") {
        return proceed();
      }
      args.push(ending(args, args.pop()));
      const result = proceed();
      jobs.add(args);
      return result;
    });
  }
}

function watchCompression() {
  const { Zlib, BrotliEncoder, BrotliDecoder, ZstdCompress, ZstdDecompress } = binding("zlib");
  for (const { prototype } of [Zlib, BrotliEncoder, BrotliDecoder, ZstdCompress, ZstdDecompress].filter(Boolean)) {
    intercept(prototype, "init", (proceed, args, stream) => {
      const index = args.findIndex((each) => typeof each === "function");
      args[index] = ending(stream, args[index].bind(stream));
      return proceed();
    });
    intercept(prototype, "write", (proceed, _args, stream) => jobs.add(stream) && proceed());
    // A stream that fails is closed, and its callback is never called.
    intercept(prototype, "close", (proceed, _args, stream) => ending(stream, proceed)());
  }
}

/** @type {(job: object, callback: Function) => (...results: unknown[]) => unknown} */
function ending(job, callback) {
  return (...results) => {
    jobs.delete(job);
    return callback(...results);
  };
}
