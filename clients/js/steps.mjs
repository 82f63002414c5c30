// What a step knows beyond the player's own state. The bench sends other players and draws only once they are needed.
import { State } from "./state.mjs";

/** @typedef {import("./lines.mjs").Message} Message */
/** @typedef {{ name: string, amounts: number[], apply(player: State): void }} Change What the server does to a player. */

/** The target of a command that names nobody. */
export const NOBODY = -1;

/** One attempt at a step. If it lacks something, it is abandoned and the bench asks again. */
export class Attempt {
  /** @type {"players" | "draws" | undefined} */
  need;
  /** @type {(State | null)[] | undefined} Set once they have been read. */
  players;
  /** @type {Message} */
  result = {};
  #request;
  #sent;
  #draws;
  #drawn = 0;

  /**
   * @param {Message} request
   * @param {number} index its place in the batch; only the first may see the players
   */
  constructor(request, index) {
    /** @type {number} */
    this.tick = request.tick + index;
    this.#request = request;
    this.#sent = /** @type {(number[] | null)[] | undefined} */ (index === 0 ? request.players : undefined);
    this.#draws = /** @type {number[]} */ (request.draws?.[index] ?? []);
  }

  /** @param {boolean} writable */
  readPlayers(writable) {
    this.players ??= (this.#sent ?? this.#lack("players")).map(
      (values) => values && new State(writable ? values : /** @type {number[]} */ (Object.freeze(values))),
    );
    return this.players;
  }

  /** @param {boolean} writable */
  playerCount(writable) {
    const all = this.readPlayers(writable);
    return /** @type {number} */ (this.#request.player_count ?? all.length);
  }

  /** @type {(entity: number, writable: boolean) => number} */
  controller(entity, writable) {
    this.readPlayers(writable);
    return this.#request.controllers?.[entity] ?? NOBODY;
  }

  /** @type {(entity: number, player: number) => void} */
  control(entity, player) {
    this.result.controls ??= [];
    this.result.controls.push({ entity, player });
  }

  draw() {
    return this.#draws[this.#drawn++] ?? this.#lack("draws");
  }

  /**
   * @param {"outcomes" | "grants"} list
   * @param {number} player
   * @param {Change} change
   */
  note(list, player, { name, amounts }) {
    if (!amounts) {
      throw new TypeError("expected a change made by declare.change");
    }
    this.result[list] ??= [];
    this.result[list].push({ player, name, amounts });
  }

  /**
   * @param {"players" | "draws"} need
   * @returns {never}
   */
  #lack(need) {
    this.need ??= need;
    // Not an Error, whose stack would cost more than the step.
    throw "lagbench will run this step again";
  }
}

/** What a player's step or command may know and do beyond the player's own state. */
export class Step {
  #attempt;
  /** @type {{ entity: number, state: number[] }[]} */
  #controlled;

  /**
   * @param {Attempt} attempt
   * @param {Message} request
   * @param {number} seconds
   */
  constructor(attempt, request, seconds) {
    this.#attempt = attempt;
    this.tick = attempt.tick;
    /** The length of a tick. */
    this.seconds = seconds;
    /** @type {number} This player's number, from 0; NOBODY in the step of an entity that nobody controls. */
    this.player = request.player;
    /** @type {number} Whose state is being stepped: the player's number, or that of an entity. */
    this.entity = request.entity ?? request.player;
    /** @type {Record<string, any>} The values of the command's fields. A vector is [x, y, z]. */
    this.arguments = request.arguments ?? {};
    /** @type {number} The tick of the press, plus how far into it the player was. A late command keeps it. */
    this.pressedAt = request.pressed_at ?? attempt.tick;
    this.#controlled = request.controlled ?? [];
    /** @type {number} The player whom the command names, or NOBODY. */
    this.target = request.target ?? NOBODY;
    /** @type {boolean} Whether this end decides outcomes. */
    this.authoritative = request.authoritative;
  }

  /** Every player and then every entity, to read only: on a client, as of the newest snapshot. One that is gone is null. */
  get players() {
    return this.#attempt.readPlayers(false);
  }

  /** How many of those are players. */
  get playerCount() {
    return this.#attempt.playerCount(false);
  }

  /** Copies of the entities that this player controls, by number, as this tick has left them so far. */
  get controlled() {
    return new Map(this.#controlled.map(({ entity, state }) => [entity, new State(state.slice())]));
  }

  /** @param {number} entity */
  controller(entity) {
    return this.#attempt.controller(entity, false);
  }

  /**
   * Hands an entity to a player, or to NOBODY, from the next tick on. Only an authoritative end may call it.
   * @param {number} entity
   * @param {number} player
   */
  control(entity, player) {
    this.#attempt.control(entity, player);
  }

  /** A number from 0 up to 1 that is the same on both ends for this player, tick and draw. */
  random() {
    return this.#attempt.draw();
  }

  /**
   * Says that another player affected this step, so that a correction can be traced to it.
   * @param {number} other
   */
  touch(other) {
    this.#attempt.result.touched ??= [];
    this.#attempt.result.touched.push(other);
  }

  /**
   * Changes another player in this tick's world step. Only an authoritative end may call it.
   * @param {number} other
   * @param {Change} change
   */
  outcome(other, change) {
    this.#attempt.note("outcomes", other, change);
  }
}

/** Every player, as the world step sees them. */
export class World {
  #attempt;

  /** @param {Attempt} attempt */
  constructor(attempt) {
    this.#attempt = attempt;
    this.tick = attempt.tick;
  }

  /** To read. A change goes through grant, so that netcode and causes know of it. */
  get players() {
    return this.#attempt.readPlayers(true);
  }

  /** How many of those are players. The rest are entities. */
  get playerCount() {
    return this.#attempt.playerCount(true);
  }

  /** @param {number} entity */
  controller(entity) {
    return this.#attempt.controller(entity, true);
  }

  /**
   * Hands an entity to a player, or to NOBODY, once this world step is over.
   * @param {number} entity
   * @param {number} player
   */
  control(entity, player) {
    this.#attempt.control(entity, player);
  }

  /**
   * @param {number} player
   * @param {Change} change
   */
  grant(player, change) {
    this.#attempt.note("grants", player, change);
    const state = this.players[player];
    if (state) {
      change.apply(state);
    }
  }
}
