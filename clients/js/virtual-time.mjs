// Puts the clocks, timers and Math.random that existing code uses on those of whichever end is running.
import { runningNode } from "./netcode.mjs";
import { forgetUnowned, noteUnowned } from "./stray-timers.mjs";

/** 2020-01-01, at which each end's own clock reads zero. */
const EPOCH_MS = 1_577_836_800_000;
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** What setTimeout and its like return: enough of Node's Timeout for code that was written for Node or a browser. */
class Timer {
  #node = runningNode();
  #id = 0;
  #cancel = () => {};
  #name;
  #action;
  #delay;

  /**
   * @param {string} name the function that set it
   * @param {() => void} action
   * @param {number} delay
   */
  constructor(name, action, delay) {
    this.#name = name;
    this.#action = action;
    this.#delay = delay;
    this.refresh();
  }

  refresh() {
    this.#cancel();
    if (!this.#node) {
      noteUnowned(this, this.#name);
      return this;
    }
    const fire = () => (this.#name === "setInterval" ? this.refresh() : this.close()).#action.call(this);
    this.#cancel = this.#node.after(this.#delay, fire);
    return this;
  }

  close() {
    this.#cancel();
    if (this.#node) {
      numbered.get(this.#node)?.timers.delete(this.#id);
    } else {
      forgetUnowned(this);
    }
    return this;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  hasRef() {
    return true;
  }

  [Symbol.toPrimitive]() {
    if (this.#node && !this.#id) {
      const own = numbered.get(this.#node) ?? { last: 0, timers: new Map() };
      numbered.set(this.#node, own);
      this.#id = ++own.last;
      own.timers.set(this.#id, this);
    }
    return this.#id;
  }
}

/**
 * Each end's timers that code has turned into numbers.
 * @type {WeakMap<object, {last: number, timers: Map<number, Timer>}>}
 */
const numbered = new WeakMap();

/** @param {unknown} timer */
function clear(timer) {
  const node = runningNode();
  const found = timer instanceof Timer ? timer : node && numbered.get(node)?.timers.get(Number(timer));
  found?.close();
}

/** @param {string} name */
function setter(name) {
  /** @type {(action: (...args: unknown[]) => void, delay?: number, ...args: unknown[]) => Timer} */
  return (action, delay = 1, ...args) =>
    // As in Node, a delay out of range is 1ms. Unlike there, a fraction is kept, so 1000 / 60 makes 60Hz.
    new Timer(name, () => action(...args), delay >= 1 && delay <= LONGEST_DELAY_MS ? Number(delay) : 1);
}

/**
 * From now on, Date, performance.now, the global timers and Math.random belong to the end that is running. Call it
 * before importing code that keeps a reference to one of them. While no end runs, as when modules load, the clock
 * reads zero, a timer that is left set is an error, and Math.random gives the same numbers in every process.
 */
export function useVirtualTime() {
  const now = () => runningNode()?.now ?? 0;
  const dateNow = () => EPOCH_MS + Math.floor(now());
  let idleDraws = 0;
  Date.now = dateNow;
  Math.random = () => runningNode()?.random() ?? (++idleDraws * Math.SQRT2) % 1;
  Object.defineProperties(performance, {
    now: { value: now, configurable: true, writable: true },
    timeOrigin: { value: EPOCH_MS, configurable: true },
  });
  Object.assign(globalThis, {
    Date: new Proxy(Date, {
      construct: (real, args, made) => Reflect.construct(real, args.length ? args : [dateNow()], made),
      apply: (real) => new real(dateNow()).toString(),
    }),
    setTimeout: setter("setTimeout"),
    setInterval: setter("setInterval"),
    /** @type {(action: (...args: unknown[]) => void, ...args: unknown[]) => Timer} */
    setImmediate: (action, ...args) => setter("setImmediate")(action, 1, ...args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  });
}
