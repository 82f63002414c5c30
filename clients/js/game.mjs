// Answers the bench's requests from a user's game.
import { Declarations } from "./declarations.mjs";
import { serve } from "./lines.mjs";
import { Controls, State } from "./state.mjs";
import { Attempt, Step, World } from "./steps.mjs";
import { Walls } from "./walls.mjs";

/** @typedef {import("./lines.mjs").Message} Message */

/**
 * @typedef {object} Setting A key under "game:". A default of true or false makes it a flag.
 * @property {number | boolean | string} default
 * @property {"number" | "time" | "ticks" | "share" | "rate" | "length" | "speed" | "angle" | "size"} [kind] an
 *   amount's units: it arrives in seconds, ticks, a fraction of one, hertz, metres, m/s, radians or bytes
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole]
 * @property {string[]} [choices]
 * @property {string} [help]
 */

/**
 * @typedef {object} Game One serves both ends and every player, so whatever has to last belongs in a declared field.
 * @property {(me: State, controls: Controls, step: Step) => void} step moves one player on by one tick. It is
 *   predicted, so it may run many times for the same tick, and for ticks that never come.
 * @property {(world: World) => void} [world] runs for each server tick, after the players' steps
 * @property {(me: State, start: { heading: number, speed: number, body: string }) => void} [spawn] finishes a
 *   player's first state
 */

/**
 * Plays a game for the bench, until the bench is done.
 * @template {Record<string, Setting>} Settings
 * @param {{
 *   name: string,
 *   settings?: Settings,
 *   create(settings: { [Key in keyof Settings]: Settings[Key]["default"] }, declare: Declarations): Game,
 * }} type
 */
export function serveGame(type) {
  /** @type {Declarations} */
  let declare;
  /** @type {Game} */
  let game;

  /**
   * @param {Message} request
   * @param {(me: State, step: Step, result: Message) => void} action
   */
  function steps(request, action) {
    let values = /** @type {number[]} */ (request.state);
    return batch(request, (attempt) => {
      values = attempt.result.state = values.slice();
      const step = new Step(attempt, request, 1 / declare.tickRate);
      action(new State(values), step, attempt.result);
    });
  }

  return serve("game", {
    hello: () => ({ name: type.name, settings: type.settings }),
    create(request) {
      declare = new Declarations(request.tick_rate, new Walls(request.walls));
      game = type.create(request.settings, declare);
      if (typeof game?.step !== "function") {
        throw new TypeError("create has to return an object with a step");
      }
      const has = { world: !!game.world, spawn: !!game.spawn };
      return { declarations: { ...declare.declared, ...has } };
    },
    spawn({ state, heading, speed, body }) {
      game.spawn?.(new State(state), { heading, speed, body });
      return { state };
    },
    step(request) {
      const held = new Controls(request.stick, request.heading, request.inputs, request.changes ?? []);
      return steps(request, (me, step) => game.step(me, held, step));
    },
    check: (request) =>
      steps(request, (me, step, result) => {
        const verdict = declare.rules.get(request.name)?.check(me, step);
        // Anything else reads as a reason that was not declared.
        result.refusal = verdict === true ? undefined : `${verdict}` || "''";
      }),
    fill: (request) =>
      steps(request, (me, step, result) => {
        result.arguments = declare.rules.get(request.name)?.fill?.(me, step);
      }),
    apply: (request) => steps(request, (me, step) => declare.rules.get(request.name)?.apply(me, step)),
    world: (request) =>
      batch(request, (attempt) => {
        game.world?.(new World(attempt));
        attempt.result.players = attempt.players?.map((one) => one?.values);
      }),
    event({ name, state, ticks }) {
      declare.events.get(name)?.(new State(state), ticks);
      return { state };
    },
    change({ name, state, amounts }) {
      declare.changes.get(name)?.(new State(state), ...amounts);
      return { state };
    },
  });
}

/**
 * Runs as many of the steps asked for as it can. Only the first is sure to happen, so a later one that throws or lacks
 * something just ends the batch.
 * @param {Message} request
 * @param {(attempt: Attempt) => void} run
 */
function batch(request, run) {
  const results = [];
  for (let index = 0; index < request.count; index++) {
    const attempt = new Attempt(request, index);
    try {
      run(attempt);
    } catch (thrown) {
      if (index > 0) {
        break;
      }
      if (!attempt.need) {
        throw thrown;
      }
    }
    if (attempt.need) {
      return index === 0 ? { need: attempt.need } : { results };
    }
    results.push(attempt.result);
    if (attempt.players) {
      return { results, read_players: true };
    }
  }
  return { results };
}
