// Virtual time for netcode, where one process holds several ends and each has a clock of its own.
import { runningNode } from "./netcode.mjs";
import { forgetUnowned, noteUnowned } from "./stray-timers.mjs";
import { replaceTime } from "./virtual-time.mjs";

/** @typedef {import("./virtual-time.mjs").Scheduler} Scheduler */

/** 2020-01-01, at which each end's own clock reads zero. */
const EPOCH_MS = 1_577_836_800_000;

/** @type {Scheduler} */
const outsideAnyEnd = {
  after(_milliseconds, _action, timer) {
    noteUnowned(timer, timer.name);
    return () => forgetUnowned(timer);
  },
};

/** @type {WeakMap<object, Scheduler>} */
const schedulers = new WeakMap();

function scheduler() {
  const node = runningNode();
  if (!node) {
    return outsideAnyEnd;
  }
  // Unlike in Node, a fraction is kept, so 1000 / 60 makes 60Hz, and setImmediate takes 1ms.
  const own = schedulers.get(node) ?? { after: (milliseconds, action) => node.after(milliseconds || 1, action) };
  schedulers.set(node, own);
  return own;
}

/**
 * From now on, Date, performance.now, the global timers and Math.random belong to the end that is running. Call it
 * before importing code that keeps a reference to one of them. While no end runs, as when modules load, the clock
 * reads zero, a timer that is left set is an error, and Math.random gives the same numbers in every process.
 */
export function useVirtualTime() {
  let idleDraws = 0;
  replaceTime({
    epoch: EPOCH_MS,
    now: () => runningNode()?.now ?? 0,
    random: () => runningNode()?.random() ?? (++idleDraws * Math.SQRT2) % 1,
    scheduler,
  });
}
