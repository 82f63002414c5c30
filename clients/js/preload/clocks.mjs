// The clocks and timers that Node has beyond the global ones, all on the event loop's time.
import { AsyncResource } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";
import net from "node:net";
import timers from "node:timers";
import { replaceTime, Timer } from "../virtual-time.mjs";
import { intercept } from "./bindings.mjs";
import { replaceTimerPromises } from "./timer-promises.mjs";

/** @typedef {import("./loop.mjs").EventLoop} EventLoop */

const MILLI = 1e6;
const SECOND = 1e9;
const FRAMES_A_SECOND = 60;

/** A longer chain of setImmediate calls is waiting for the clock to move, so each further one takes time. */
const FREE_IMMEDIATES = 100;
const IMMEDIATE_NANOS = 100_000;

/**
 * @param {EventLoop} loop
 * @param {number} epoch in milliseconds since 1970
 * @param {() => number} random
 */
export function replaceClocks(loop, epoch, random) {
  const scheduler = schedulerOn(loop);
  Object.assign(timers, replaceTime({ epoch, now: () => loop.read() / MILLI, random, scheduler: () => scheduler }));
  replaceTimerPromises();
  replaceProcessClocks(loop);
  replaceAtomicWaits(loop);
  replaceSocketTimeouts();
  addAnimationFrames(loop);
  AbortSignal.timeout = (milliseconds) => {
    const controller = new AbortController();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    setTimeout(() => controller.abort(reason), milliseconds).unref();
    return controller.signal;
  };
  // Node would date the response by the real clock.
  subscribe("http.server.request.start", (/** @type {any} */ { response }) => {
    response.setHeader("Date", new Date().toUTCString());
  });
}

/**
 * @param {EventLoop} loop
 * @returns {import("../virtual-time.mjs").Scheduler}
 */
function schedulerOn(loop) {
  let chain = { length: 0, time: 0 };
  return {
    after(milliseconds, action) {
      const length = milliseconds > 0 ? 0 : 1 + (chain.time === loop.now ? chain.length : 0);
      // Node cuts a delay to whole milliseconds, so 1000 / 60 makes 62.5Hz.
      const nanos = length > FREE_IMMEDIATES ? IMMEDIATE_NANOS : Math.trunc(milliseconds) * MILLI;
      const context = new AsyncResource("Timeout");
      return loop.after(nanos, () => {
        chain = { length, time: loop.now };
        context.runInAsyncScope(action);
      });
    },
    keepAlive: (timer, holds) => loop.keepAlive(timer, holds),
  };
}

/** @param {EventLoop} loop */
function replaceProcessClocks(loop) {
  /** @type {(since?: [number, number]) => [number, number]} */
  const hrtime = ([seconds, nanos] = [0, 0]) => {
    const passed = loop.read() - seconds * SECOND - nanos;
    const whole = Math.floor(passed / SECOND);
    return [whole, passed - whole * SECOND];
  };
  process.hrtime = Object.assign(hrtime, { bigint: () => BigInt(loop.read()) });
  process.uptime = () => loop.read() / SECOND;
}

/**
 * A program has no second thread to wake it, so with a timeout these are ways to sleep. Without one, they are how Node
 * waits for its module hooks.
 * @param {EventLoop} loop
 */
function replaceAtomicWaits(loop) {
  intercept(Atomics, "wait", (proceed, args) => {
    const timeout = Number(args[3]);
    if (!Number.isFinite(timeout)) {
      return proceed();
    }
    args[3] = 0;
    const result = proceed();
    if (result === "timed-out") {
      loop.sleep(Math.round(Math.max(0, timeout) * MILLI));
    }
    return result;
  });
  intercept(Atomics, "waitAsync", (proceed, args) => {
    const timeout = Number(args[3]);
    if (!Number.isFinite(timeout) || timeout <= 0) {
      return proceed();
    }
    args[3] = Infinity;
    const { async, value } = proceed();
    const expiry = () => new Promise((end) => setTimeout(end, timeout, "timed-out").unref());
    return { async, value: async ? Promise.race([value, expiry()]) : value };
  });
}

/** A socket refreshes whatever timer it finds under this key, each time that it reads or writes. */
function replaceSocketTimeouts() {
  const key = Object.getOwnPropertySymbols(new net.Socket()).find((each) => each.description === "timeout") ?? "";
  /** @type {(this: any, milliseconds: number, listener?: () => void) => any} */
  net.Socket.prototype.setTimeout = function (milliseconds, listener) {
    clearTimeout(this[key]);
    this.timeout = milliseconds;
    const expire = () => this.destroyed || this.emit("timeout");
    this[key] = milliseconds > 0 ? setTimeout(expire, milliseconds).unref() : null;
    return listener ? this[milliseconds > 0 ? "once" : "off"]("timeout", listener) : this;
  };
}

/** @param {EventLoop} loop */
function addAnimationFrames(loop) {
  /** @type {import("../virtual-time.mjs").Scheduler} */
  const atNextFrame = {
    after(_milliseconds, action) {
      const frame = Math.floor((loop.now * FRAMES_A_SECOND) / SECOND) + 1;
      // One nanosecond more, so that rounding never puts it in the frame before.
      return loop.after(Math.ceil((frame * SECOND) / FRAMES_A_SECOND) + 1 - loop.now, action);
    },
    keepAlive: (timer, holds) => loop.keepAlive(timer, holds),
  };
  /** @type {Map<number, Timer>} */
  const requests = new Map();
  let last = 0;
  /** @param {number} id */
  const cancelAnimationFrame = (id) => {
    requests.get(id)?.close();
    requests.delete(id);
  };
  /** @param {(time: number) => void} draw */
  const requestAnimationFrame = (draw) => {
    const id = ++last;
    const fire = () => {
      requests.delete(id);
      draw(loop.now / MILLI);
    };
    requests.set(id, new Timer(atNextFrame, "requestAnimationFrame", fire, 0));
    return id;
  };
  Object.assign(globalThis, { requestAnimationFrame, cancelAnimationFrame });
}
