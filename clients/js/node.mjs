// All that one end of netcode may touch.
import { call, userLines } from "./lines.mjs";

/** @import { Message } from "./lines.mjs" */

/** @typedef {string | Uint8Array} Data */
/** @typedef {{position: number[], [field: string]: number | number[]}} State */
/** @typedef {{playing: boolean, stick: number[], inputs: Record<string, number>, changes?: object[]}} Controls */
/** @typedef {{id: number, command: string, target: number | null, aim?: number[]}} Press */
/** @typedef {{tick: number, states: (State | null)[]}} Moment The players as of a tick of the server's, or between two. */

/**
 * What can be reported, with the keys that the protocol gives it. A press goes by its id. The server adds `player`.
 * @typedef {object} Reports
 * @property {{ms: number}} round_trip
 * @property {{press: number, number?: number, allowed: boolean, shown?: boolean}} predicted
 * @property {{press: number, refusal?: string | null}} resolved
 * @property {{number: number, controls?: Controls, state?: State}} made_input
 * @property {{}} history_full
 * @property {{press: number}} timed_out
 * @property {{press: number, newer: number}} wiped
 * @property {{fresh: boolean}} snapshot
 * @property {{number: number, predicted: State, actual: State}} confirmed
 * @property {{before: State, after: State, number?: number, predicted?: State, actual?: State, replayed?: State[], cause?: string, snapped?: boolean}} corrected
 * @property {Moment & {starved: boolean}} viewed
 * @property {{player?: number, press: number, hit: number | null, tick?: number, states: (State | null)[]}} shot
 * @property {{player: number, number: number, state: State}} applied
 * @property {{player: number, number: number, state: State, used?: Controls}} missed
 * @property {{player: number, press: number, number?: number, refusal?: string | null}} judged
 * @property {{player: number, press: number, why: "rate_limited" | "no_session" | "locked"}} ignored
 * @property {{player: number, ticks_late: number}} request_arrived
 * @property {{player: number, number: number, state: State}} pressed_late
 * @property {{frame: number}} ran_frame
 * @property {{}} stalled
 * @property {{from: number, frame: number}} late_input
 * @property {{from: number, frame: number, carries_event?: boolean}} mispredicted
 * @property {{frames: number, before: State, after: State}} rewound
 * @property {{frame: number, checksum: number}} confirmed_frame
 */

/**
 * @typedef {object} Envelope
 * @property {number} [to] a player; a client needs none
 * @property {number} [bytes] the size on the link; by default, that of the data
 * @property {number} [firstInput]
 * @property {number} [inputCount]
 * @property {number[]} [requests] the presses that it asks the server to run
 * @property {number[]} [verdicts] the presses whose verdicts it carries
 */

const NANOS_PER_MS = 1e6;

export class Node {
  /** This end's own clock, in milliseconds. It shares no zero with any other. */
  now = 0;
  /** When the latest tick was due. */
  tickDueAt = 0;

  /** @type {Message[]} */
  #acts = [];
  /** @type {Map<number, () => unknown>} */
  #timers = new Map();
  #lastTimer = 0;
  #chance;
  /** Whether the bench has asked where the user's code is. */
  #traced = false;
  /** @type {string | undefined} */
  #stack;
  /** @type {Controls | undefined} Those that came with this event, until they are read. */
  #controls;

  /**
   * @param {Message} run
   * @param {Message} start
   */
  constructor(run, start) {
    /** @type {"client" | "server" | "peer"} */
    this.role = start.role;
    /** @type {number} From 0, or -1 on the server. */
    this.player = start.end;
    /** @type {State[]} */
    this.firstStates = start.states;
    this.players = this.firstStates.length;
    /** @type {number} */
    this.tickRate = run.tick_rate;
    /** @type {Record<string, any>} */
    this.settings = structuredClone(run.settings);
    /** @type {{state: number, input: number}} The size of each in a packet. */
    this.bytes = { state: run.state_bytes, input: run.input_bytes };
    this.#chance = BigInt(start.seed);
  }

  /**
   * @param {Data} data
   * @param {Envelope} envelope
   */
  send(data, { to, bytes, firstInput, inputCount, requests, verdicts } = {}) {
    this.#trace();
    this.#acts.push({
      do: "send",
      ...(typeof data === "string" ? { text: data } : { base64: Buffer.from(data).toString("base64") }),
      bytes: bytes ?? Buffer.byteLength(data),
      first_input: firstInput,
      input_count: inputCount,
      to,
      requests: requests?.slice(),
      verdicts: verdicts?.slice(),
    });
  }

  /**
   * @param {number} milliseconds
   * @param {() => unknown} action
   * @returns {() => void} cancels it
   */
  after(milliseconds, action) {
    this.#trace();
    const timer = ++this.#lastTimer;
    this.#timers.set(timer, action);
    this.#acts.push({ do: "timer", timer, after: Math.round(milliseconds * NANOS_PER_MS) });
    return () => void this.#timers.delete(timer);
  }

  /** @param {number} share brings the next tick forward, as if ticks ran this much faster */
  hurry(share) {
    this.#acts.push({ do: "hurry", share });
  }

  /** From 0 up to 1, keyed by seed, run and end. It is SplitMix64. */
  random() {
    this.#chance = BigInt.asUintN(64, this.#chance + 0x9e3779b97f4a7c15n);
    let mixed = BigInt.asUintN(64, (this.#chance ^ (this.#chance >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return Number((mixed ^ (mixed >> 31n)) >> 11n) / 2 ** 53;
  }

  /**
   * @template {keyof Reports} Word
   * @param {Word} word
   * @param {Reports[Word]} keys
   */
  report(word, keys) {
    this.#acts.push({ do: word, ...copy(keys) });
  }

  /**
   * @param {string} name one of `counters`
   * @param {number} [player] whom it concerns, on the server
   */
  count(name, player) {
    this.#acts.push({ do: "count", name, player });
  }

  /**
   * @param {string} name one of `histograms`
   * @param {number} value
   * @param {number} [player]
   */
  record(name, value, player) {
    this.#acts.push({ do: "record", name, value, player });
  }

  /**
   * A buffer that is past its bound breaks an invariant.
   * @param {string} name
   * @param {number} size
   * @param {number} bound
   * @param {number} [player]
   */
  buffer(name, size, bound, player) {
    this.#acts.push({ do: "buffer", name, size, bound, player });
  }

  /** @returns {Controls} what the player holds now. An edge press is in one reading only. */
  readControls() {
    const sent = this.#controls;
    this.#controls = undefined;
    return sent ?? this.#call({ do: "controls" });
  }

  /**
   * @param {number} press
   * @returns {Press} a new press of the same command, as in a retry
   */
  pressAgain(press) {
    return this.#call({ do: "press_again", press });
  }

  /**
   * Runs the player step of the scenario's game.
   * @param {State} state
   * @param {Controls} controls
   * @param {number} tick
   * @param {number} player
   * @returns {State}
   */
  step(state, controls, tick, player = this.player) {
    return this.#call({ do: "step", state, controls, tick, player });
  }

  /**
   * Checks a press by the game's rule, and applies it if it may run.
   * @param {State} state
   * @param {number} press
   * @param {number} tick
   * @param {{player?: number, check?: boolean, apply?: boolean, pressedFor?: number, rewound?: Moment}} options
   *   pressedFor is the tick of the press, where it runs on a later one; rewound is whom a server judges it against
   * @returns {{state: State, refusal: string | null}}
   */
  command(state, press, tick, { player = this.player, check, apply, pressedFor, rewound } = {}) {
    return this.#call({ do: "command", state, press, tick, player, check, apply, pressed_for: pressedFor, rewound });
  }

  /** @param {(State | null)[]} states every player, as later steps are to see them */
  see(states) {
    this.#acts.push({ do: "see", states: copy(states) });
  }

  /**
   * Runs the game's world step. Only a peer gives the options.
   * @param {State[]} states
   * @param {number} tick
   * @param {{playing?: boolean, events?: {player: number, event: number}[]}} options
   * @returns {State[]}
   */
  stepWorld(states, tick, options = {}) {
    return this.#call({ do: "step_world", states, tick, ...options });
  }

  /**
   * @param {State} a
   * @param {State} b
   * @returns {boolean} whether they are within the scenario's tolerance
   */
  agree(a, b) {
    return this.#call({ do: "agree", a, b });
  }

  /** @param {Message} act */
  #call(act) {
    this.#trace();
    const answer = call({ ...this.takeReply(), call: act });
    this.#traced ||= answer.trace === true;
    return answer.result;
  }

  #trace() {
    if (this.#traced) {
      this.#stack = userLines();
    }
  }

  /**
   * For serveNetcode, as are the next two.
   * @param {Message} event
   */
  reach(event) {
    this.#traced = event.trace === true;
    this.#controls = event.controls;
    this.now = event.now / NANOS_PER_MS;
    this.tickDueAt = event.due === undefined ? this.tickDueAt : event.due / NANOS_PER_MS;
  }

  /** @param {number} timer */
  fire(timer) {
    const action = this.#timers.get(timer);
    this.#timers.delete(timer);
    action?.();
  }

  takeReply() {
    const stack = this.#stack;
    this.#stack = undefined;
    return { acts: this.#acts.splice(0), stack };
  }
}

/**
 * An act leaves later, and must not show what the caller changes meanwhile. structuredClone is many times slower.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function copy(value) {
  if (typeof value !== "object" || value === null) {
    return value;
  }
  return /** @type {T} */ (
    Array.isArray(value)
      ? value.map(copy)
      : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]))
  );
}
