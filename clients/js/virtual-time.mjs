// Puts the clocks, timers and Math.random that existing code uses on a virtual clock: an end's, or a whole program's.

/**
 * @typedef {object} Scheduler
 * @property {(milliseconds: number, action: () => void, timer: Timer) => () => void} after gives a way to cancel. A
 *   delay of zero stands for setImmediate.
 * @property {(timer: Timer, holds: boolean) => void} [keepAlive] hears whether a timer keeps the process from exiting
 */

/**
 * @typedef {object} TimeSource
 * @property {number} epoch the date at which the clock reads zero, in milliseconds since 1970
 * @property {() => number} now in milliseconds
 * @property {() => number} random
 * @property {() => Scheduler} scheduler that of the code that is running
 */

const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** What setTimeout and its like return: enough of Node's Timeout for code that was written for Node or a browser. */
export class Timer {
  #id = 0;
  #cancel = () => {};
  #waiting = false;
  #cleared = false;
  #referenced = true;
  #scheduler;
  #action;
  #delay;

  /**
   * @param {Scheduler} scheduler
   * @param {string} name the function that set it
   * @param {Function} action
   * @param {number} delay
   * @param {unknown[]} args
   */
  constructor(scheduler, name, action, delay, args = []) {
    this.name = name;
    this.#scheduler = scheduler;
    this.#action = () => action.apply(this, args);
    this.#delay = delay;
    this.refresh();
  }

  refresh() {
    if (!this.#cleared) {
      this.#cancel();
      this.#cancel = this.#scheduler.after(this.#delay, () => this.#fire(), this);
      this.#waiting = true;
    }
    return this.#tell();
  }

  #fire() {
    if (this.name === "setInterval") {
      this.refresh();
    } else {
      this.#stop();
    }
    this.#action();
  }

  #stop() {
    this.#cancel();
    this.#waiting = false;
    numbered.get(this.#scheduler)?.timers.delete(this.#id);
    return this.#tell();
  }

  #tell() {
    this.#scheduler.keepAlive?.(this, this.#waiting && this.#referenced);
    return this;
  }

  close() {
    this.#cleared = true;
    return this.#stop();
  }

  ref() {
    this.#referenced = true;
    return this.#tell();
  }

  unref() {
    this.#referenced = false;
    return this.#tell();
  }

  hasRef() {
    return this.#referenced;
  }

  [Symbol.toPrimitive]() {
    if (!this.#id) {
      const own = numbered.get(this.#scheduler) ?? { last: 0, timers: new Map() };
      numbered.set(this.#scheduler, own);
      this.#id = ++own.last;
      own.timers.set(this.#id, this);
    }
    return this.#id;
  }
}

/**
 * Each scheduler's timers that code has turned into numbers.
 * @type {WeakMap<Scheduler, {last: number, timers: Map<number, Timer>}>}
 */
const numbered = new WeakMap();

/**
 * Stand-ins for the functions of node:timers.
 * @param {TimeSource} source
 */
function timerFunctions(source) {
  /** @type {(name: string, action: Function, delay: number, args: unknown[]) => Timer} */
  const set = (name, action, delay, args) => new Timer(source.scheduler(), name, action, delay, args);
  /** @type {(name: string) => (action: Function, delay?: number, ...args: unknown[]) => Timer} */
  const setter =
    (name) =>
    (action, delay = 1, ...args) =>
      // As in Node, a delay out of range is 1ms.
      set(name, action, delay >= 1 && delay <= LONGEST_DELAY_MS ? Number(delay) : 1, args);
  /** @param {unknown} timer */
  const clear = (timer) => {
    const found = timer instanceof Timer ? timer : numbered.get(source.scheduler())?.timers.get(Number(timer));
    found?.close();
  };
  return {
    setTimeout: setter("setTimeout"),
    setInterval: setter("setInterval"),
    /** @type {(action: Function, ...args: unknown[]) => Timer} */
    setImmediate: (action, ...args) => set("setImmediate", action, 0, args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
}

/**
 * Replaces Date, performance.now, Math.random and the global timers, and gives the new timer functions.
 * @param {TimeSource} source
 */
export function replaceTime(source) {
  const dateNow = () => source.epoch + Math.floor(source.now());
  const timers = timerFunctions(source);
  Date.now = dateNow;
  Math.random = source.random;
  Object.defineProperties(performance, {
    now: { value: source.now, configurable: true, writable: true },
    timeOrigin: { value: source.epoch, configurable: true },
  });
  Object.assign(globalThis, timers, {
    Date: new Proxy(Date, {
      construct: (real, args, made) => Reflect.construct(real, args.length ? args : [dateNow()], made),
      apply: (real) => new real(dateNow()).toString(),
    }),
  });
  return timers;
}
