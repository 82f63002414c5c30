// Netcode: one object for each end, which is told what happens and acts through its Node.
import { setImmediate } from "node:timers";
import { serve } from "./lines.mjs";
import { Node } from "./node.mjs";
import { noteRealTimers, refuseStrayTimers } from "./stray-timers.mjs";

/** @import { Message } from "./lines.mjs" */
/** @import { Data, Press, Reports, State } from "./node.mjs" */

/**
 * One end: a client, the server or a peer. It needs only the methods that it has a use for. Those that start with "on" may
 * be async.
 * @typedef {object} End
 * @property {() => unknown} [onTick]
 * @property {(data: Data, from: number) => unknown} [onMessage] `from` is a player, or -1 for the server
 * @property {(press: Press) => unknown} [onPress] it has to be resolved once, or timed out
 * @property {(connected: boolean, player: number) => unknown} [onSession]
 * @property {(name: string, active: boolean, player: number) => unknown} [onEvent] the server's: one of `events`
 * @property {(event: number) => unknown} [onGameEvent] a peer's: for every peer to hand to `stepWorld`
 * @property {() => State} [state] what the player sees, for a command's target and for `when: ready`
 * @property {() => number} [nextCommandTick] for `when: ready`: the tick that a press would run on, or -1
 * @property {() => boolean} [busy] whether it holds work that the run has to wait for
 */

/**
 * @typedef {object} Netcode
 * @property {string} name
 * @property {(node: Node) => End} [peer] for netcode with no server
 * @property {(node: Node) => End} [client]
 * @property {(node: Node) => End} [server]
 * @property {(keyof Reports)[]} [reports] those that it makes, which decide what metrics it has
 * @property {Record<string, import("./game.mjs").Setting>} [settings] its own keys under `netcode:`
 * @property {{name: string, help?: string, base?: string, better?: "lower" | "higher" | "neither"}[]} [counters]
 * @property {{name: string, unit: "ms" | "m" | "ticks" | "", help?: string, better?: "lower" | "higher" | "neither",
 *   size_of?: string}[]} [histograms]
 * @property {string[]} [refusals] its own reasons for refusing a press
 * @property {string[]} [presses] those that scripts can make, beside the game's commands
 * @property {string[]} [events] its own timeline events
 * @property {"numbered_inputs" | "shared_ticks" | "requests"} [style] how a client and the server keep in step
 * @property {boolean} [commandsRideInInputs] a command is lost or late only with its input
 * @property {boolean} [reusable] it keeps nothing outside its ends, so one process can serve run after run
 * @property {number} [settlesWithin] milliseconds on a clean link, after which a run that has not settled fails
 */

noteRealTimers();

/** @type {Node | undefined} */
let running;

export function runningNode() {
  return running;
}

/** @type {Record<string, (end: End, event: Message, node: Node) => unknown>} */
const EVENTS = {
  tick: (end) => end.onTick?.(),
  timer: (_end, event, node) => node.fire(event.timer),
  message: (end, event) =>
    end.onMessage?.(event.text ?? new Uint8Array(Buffer.from(event.base64, "base64")), event.from),
  press: (end, event) => needed(end, end.onPress, "onPress", "the script presses a command")(event.press),
  session: (end, event) =>
    needed(end, end.onSession, "onSession", "the timeline has a disconnect")(event.connected, event.player),
  event: (end, event) =>
    needed(end, end.onEvent, "onEvent", `the timeline has '${event.name}'`)(event.name, event.active, event.player),
  game_event: (end, event) => needed(end, end.onGameEvent, "onGameEvent", "the timeline has a game event")(event.event),
};

/**
 * To ignore what a scenario asks for would pass for surviving it.
 * @param {End} end
 * @param {Function | undefined} method
 * @param {string} name
 * @param {string} why
 * @returns {Function}
 */
function needed(end, method, name, why) {
  if (!method) {
    throw new Error(`${why}, so this end needs the method ${name}`);
  }
  return method.bind(end);
}

/**
 * Plays netcode for the bench, until the bench has finished.
 * @param {Netcode} netcode
 * @returns {Promise<never>}
 */
export function serveNetcode(netcode) {
  /** @type {Map<number, {node: Node, end: End}>} */
  const ends = new Map();
  /** @type {Message} */
  let run = {};
  /** @type {unknown[]} */
  const uncaught = [];
  process.on("uncaughtException", (thrown) => uncaught.push(thrown));

  /**
   * Promises settle before the reply, since the clock moves on after it. One that waits for a later event stays pending.
   * @param {Node} node
   * @param {Message} event
   * @param {() => Message | undefined} action
   */
  async function on(node, event, action) {
    running = node;
    node.reach(event);
    const answer = action();
    await new Promise(setImmediate);
    running = undefined;
    if (uncaught.length > 0) {
      throw uncaught.shift();
    }
    refuseStrayTimers(event.type === "start" || event.type === "busy");
    return { ...answer, ...node.takeReply() };
  }

  /** @param {(end: End, event: Message, node: Node) => Message | undefined} action */
  const handler = (action) => (/** @type {Message} */ event) => {
    const { node, end } = /** @type {{node: Node, end: End}} */ (ends.get(event.end));
    return on(node, event, () => action(end, event, node));
  };

  return serve("netcode", {
    hello() {
      refuseStrayTimers(true);
      return declare(netcode);
    },
    run(request) {
      ends.clear();
      run = request;
      return {};
    },
    start(event) {
      const node = new Node(run, event);
      return on(node, event, () => {
        const end = netcode[node.role]?.(node) ?? {};
        ends.set(event.end, { node, end });
        return { handles_sessions: !!end.onSession };
      });
    },
    view: handler((end) => ({ state: end.state?.(), command_tick: end.nextCommandTick?.() })),
    busy: handler((end) => ({ busy: end.busy?.() })),
    ...Object.fromEntries(
      Object.entries(EVENTS).map(([type, action]) => [
        type,
        handler((end, event, node) => void action(end, event, node)),
      ]),
    ),
  });
}

/**
 * @param {Netcode} netcode
 * @returns {Message}
 */
function declare(netcode) {
  const { peer, client, server, commandsRideInInputs, settlesWithin, ...rest } = netcode;
  if (peer ? client || server : !client || !server) {
    throw new Error("give either peer, or both client and server");
  }
  return {
    ...rest,
    topology: peer ? "peers" : "server",
    commands_ride_in_inputs: commandsRideInInputs,
    settles_within: settlesWithin && Math.round(settlesWithin * 1e6),
  };
}
