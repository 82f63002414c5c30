// node:timers/promises, on top of the global timers once those are virtual.
import promises from "node:timers/promises";
import { promisify } from "node:util";

/** @typedef {import("node:timers").TimerOptions} Options */

/** @param {AbortSignal} signal */
function abortError(signal) {
  const error = new Error("The operation was aborted", { cause: signal.reason });
  return Object.assign(error, { name: "AbortError", code: "ABORT_ERR" });
}

/** @type {(set: (fire: () => void) => any, value: unknown, options?: Options) => Promise<unknown>} */
function wait(set, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) {
      throw abortError(signal);
    }
    const abort = () => {
      timer.close();
      reject(signal && abortError(signal));
    };
    const timer = set(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    signal?.addEventListener("abort", abort, { once: true });
    if (!ref) {
      timer.unref();
    }
  });
}

export function replaceTimerPromises() {
  const { setTimeout, setImmediate } = globalThis;
  /** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
  const timeout = (delay, value, options) => wait((fire) => setTimeout(fire, delay), value, options);
  /** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
  const immediate = (value, options) => wait(setImmediate, value, options);
  /** @type {(delay?: number, value?: unknown, options?: Options) => AsyncGenerator<unknown>} */
  const interval = async function* (delay = 1, value = undefined, options = {}) {
    const period = Math.max(1, Math.trunc(delay));
    // As in Node, the beat is kept however long the caller takes, and none is dropped.
    for (let due = performance.now() + period; ; due += period) {
      const left = Math.round(due - performance.now());
      yield await (left > 0 ? timeout(left, value, options) : immediate(value, options));
    }
  };
  Object.assign(promises, { setTimeout: timeout, setImmediate: immediate, setInterval: interval });
  Object.assign(promises.scheduler, {
    /** @type {(delay: number, options?: Options) => Promise<unknown>} */
    wait: (delay, options) => timeout(delay, undefined, options),
    yield: () => immediate(),
  });
  Object.assign(setTimeout, { [promisify.custom]: timeout });
  Object.assign(setImmediate, { [promisify.custom]: immediate });
}
