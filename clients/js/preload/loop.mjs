// Runs the program's timers and deliveries in order of virtual time, which is in nanoseconds here.
import fs from "node:fs";
import { EMPTY, Kind, readLong, writeLong } from "./channel.mjs";

/** @typedef {import("./channel.mjs").Frame} Frame */
/** @typedef {{time: number, action: () => void}} Task */

const { fstatSync, readSync } = fs;
const realImmediate = setImmediate;

/** Code that reads the clock more often than this without returning is waiting for it to move. */
const FREE_READS = 1000;
const READ_NANOS = 1000;

export class EventLoop {
  now = 0;
  #horizon = 0;
  #reads = 0;
  #turning = true;
  #printed = 0;
  #size = Buffer.alloc(8);
  #channel;
  #output;
  #working;

  /**
   * The latest first.
   * @type {Task[]}
   */
  #tasks = [];

  /** @type {Frame[]} */
  #deliveries = [];

  /** @type {Map<number, (frame: Frame) => void>} */
  #receivers = new Map();

  /**
   * The timers and sockets that keep the process from exiting.
   * @type {Set<object>}
   */
  #holders = new Set();

  /**
   * Returns when the bench starts the program.
   * @param {import("./channel.mjs").Channel} channel
   * @param {string} password
   * @param {string} output the file that the program prints to
   * @param {() => boolean} working whether real work is under way, which the clock has to wait for
   */
  constructor(channel, password, output, working) {
    this.#channel = channel;
    this.#output = fs.openSync(output, "r");
    this.#working = working;
    this.#exchange(Kind.HELLO, 0, Buffer.from(password));
    realImmediate(this.#turn);
    process.on("exit", () => {
      this.#sendPrinted();
      channel.flush();
    });
  }

  /** The time, for the program's own clocks. */
  read() {
    if (++this.#reads > FREE_READS) {
      this.sleep(READ_NANOS);
    }
    return this.now;
  }

  /**
   * Lets time pass with nothing running.
   * @param {number} nanos
   */
  sleep(nanos) {
    const time = this.now + nanos;
    while (time >= this.#horizon) {
      this.#wait(time);
    }
    this.#moveTo(time);
  }

  /**
   * Gives a way to cancel. Tasks of the same time run in the order in which they were set.
   * @type {(nanos: number, action: () => void) => () => void}
   */
  after(nanos, action) {
    const task = { time: this.now + nanos, action };
    this.#tasks.splice(this.#tasks.findLastIndex((other) => other.time > task.time) + 1, 0, task);
    return () => {
      const index = this.#tasks.lastIndexOf(task);
      if (index >= 0) {
        this.#tasks.splice(index, 1);
      }
    };
  }

  /**
   * Runs it in a turn of its own, before the process can exit.
   * @param {() => void} action
   */
  soon(action) {
    const holder = {};
    this.keepAlive(holder, true);
    this.after(0, () => {
      this.keepAlive(holder, false);
      action();
    });
  }

  /** @type {(holder: object, holds: boolean) => void} */
  keepAlive(holder, holds) {
    if (!holds) {
      this.#holders.delete(holder);
      return;
    }
    this.#holders.add(holder);
    if (!this.#turning) {
      this.#turning = true;
      realImmediate(this.#turn);
    }
  }

  /** @type {(kind: number, receiver: (frame: Frame) => void) => void} */
  receive(kind, receiver) {
    this.#receivers.set(kind, receiver);
  }

  /** @type {(kind: number, a: number, b?: number, payload?: Uint8Array) => void} */
  send(kind, a, b = 0, payload = EMPTY) {
    this.#channel.put(kind, a, b, this.now, payload);
  }

  /**
   * Ends the run, and never returns.
   * @param {string} what as in "it started a worker thread"
   */
  unsupported(what) {
    this.send(Kind.UNSUPPORTED, 0, 0, Buffer.from(what));
    for (;;) {
      this.#wait(Infinity);
    }
  }

  /** Each task has a turn of Node's own loop, so that its promises settle before the next one runs. */
  #turn = () => {
    const working = this.#working();
    this.#turning = working || this.#holders.size > 0 || heldByRealHandle();
    if (this.#turning) {
      realImmediate(this.#turn);
      if (!working) {
        this.#runNext();
      }
    }
  };

  #runNext() {
    while (this.#nextTime() >= this.#horizon) {
      this.#wait(this.#nextTime());
    }
    this.#moveTo(this.#nextTime());
    this.#reads = 0;
    const delivery = this.#deliveries.at(0);
    if (delivery && delivery.time <= this.now) {
      this.#deliveries.shift();
      this.#receivers.get(delivery.kind)?.(delivery);
    } else {
      this.#tasks.pop()?.action();
    }
  }

  #nextTime() {
    return Math.min(this.#deliveries.at(0)?.time ?? Infinity, this.#tasks.at(-1)?.time ?? Infinity);
  }

  /** @param {number} time */
  #moveTo(time) {
    if (time > this.now) {
      this.#datePrinted();
      this.now = time;
    }
  }

  /** @param {number} time */
  #wait(time) {
    this.#datePrinted();
    this.#exchange(Kind.WAIT, time, EMPTY);
  }

  /** @type {(kind: number, time: number, payload: Uint8Array) => void} */
  #exchange(kind, time, payload) {
    this.#channel.put(kind, 0, 0, time, payload);
    this.#channel.flush();
    let frame = this.#channel.take();
    for (; frame.kind !== Kind.GO; frame = this.#channel.take()) {
      this.#deliveries.push(frame);
    }
    this.now = Math.max(this.now, frame.time);
    this.#horizon = readLong(frame.payload, 0);
  }

  #datePrinted() {
    // Trying to read past the known end is cheaper than asking for the size.
    if (readSync(this.#output, this.#size, 0, 1, this.#printed) > 0) {
      this.#sendPrinted();
    }
  }

  #sendPrinted() {
    this.#printed = fstatSync(this.#output).size;
    writeLong(this.#size, this.#printed, 0);
    this.send(Kind.PRINTED, 0, 0, this.#size);
  }
}

/** As by reading standard input, or by watching a file. Node also lists this loop's own turn, and its idle sockets. */
function heldByRealHandle() {
  return process.getActiveResourcesInfo().some((name) => !/^(Immediate|TCP|UDP)/.test(name));
}
