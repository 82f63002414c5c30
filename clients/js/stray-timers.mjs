// Timers that the bench's clock cannot fire. Netcode whose loop never ran would pass for netcode with no faults.
import { userLines } from "./lines.mjs";

/**
 * Virtual timers that were set outside any end, each with its complaint.
 * @type {Map<object, string>}
 */
const unowned = new Map();

/**
 * Timers on Node's own clock, each with where it was set.
 * @type {Map<NodeJS.Timeout, string>}
 */
const real = new Map();

/**
 * @param {object} timer
 * @param {string} name the function that set it
 */
export function noteUnowned(timer, name) {
  unowned.set(
    timer,
    `${name} was called outside any end, so its timer would never fire; ` +
      `call it inside client(), server() or peer()\n${userLines()}`,
  );
}

/** @param {object} timer */
export function forgetUnowned(timer) {
  unowned.delete(timer);
}

// A module that awaits such a timer as it loads never gets as far as serveNetcode.
process.on("beforeExit", () => {
  for (const complaint of unowned.values()) {
    console.error(complaint);
  }
});

/** Has the global timers note their callers, until useVirtualTime replaces them. */
export function noteRealTimers() {
  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    const noting = new Proxy(globalThis[name], {
      apply(set, self, args) {
        const timer = Reflect.apply(set, self, args);
        forgetSpent();
        real.set(timer, `. ${name} set it\n${userLines()}`);
        return timer;
      },
    });
    Object.assign(globalThis, { [name]: noting });
  }
}

function forgetSpent() {
  for (const timer of real.keys()) {
    if (Reflect.get(timer, "_destroyed")) {
      real.delete(timer);
    }
  }
}

/**
 * Throws if a timer waits that the bench's clock will not fire.
 * @param {boolean} thorough whether to ask Node too, for timers that were set before this module was loaded
 */
export function refuseStrayTimers(thorough) {
  for (const complaint of unowned.values()) {
    throw complaintOf(complaint);
  }
  if ((thorough || real.size > 0) && process.getActiveResourcesInfo().includes("Timeout")) {
    forgetSpent();
    const [, caller = ""] = [...real].find(([timer]) => timer.hasRef()) ?? [];
    throw complaintOf(
      "a timer waits on the real clock, which the bench's does not follow. Call useVirtualTime() before the code " +
        `that sets it is imported, and set it inside an end; or unref() it, if it is no part of the netcode${caller}`,
    );
  }
}

/** @param {string} text */
function complaintOf(text) {
  // The lines that matter are those of the timer, and the text has them.
  return Object.assign(new Error(text), { stack: `Error: ${text}` });
}
