/** @typedef {import("./state.mjs").State} State */
/** @typedef {import("./state.mjs").Field} Field */
/** @typedef {import("./steps.mjs").Step} Step */

/**
 * @typedef {object} FieldOptions
 * @property {"number" | "vector" | "angle" | "exact"} [kind] "number" unless given
 * @property {number} [tolerance] how far the two ends may differ
 * @property {boolean} [unpredicted] clients are told of it, and it never causes a correction
 * @property {boolean} [streamed] unpredicted, and written by the world step alone: a client reads the newest snapshot's
 * @property {number} [min] with max, the range that giving back a rolled-back command's cost must not leave
 * @property {number} [max]
 * @property {number} [initial]
 */

/**
 * @typedef {object} CommandField One typed value that each press of a command carries.
 * @property {"integer" | "choice" | "vector" | "entity" | "entities" | "through"} kind a command acts "through" an entity
 *   that the player controls, and its rule is handed that entity's state
 * @property {number} [min] of an integer
 * @property {number} [max] of an integer, or the length of a list of entities
 * @property {string[]} [options] of a choice
 * @property {boolean} [optional] whether an entity may be NOBODY
 * @property {boolean} [filled] whether the rule's fill gives it a value where the script does not
 */

/**
 * @typedef {object} Rule What a command does: a check that writes nothing, then an effect.
 * @property {(me: State, step: Step) => string | true} check true to accept, or one of the refusals
 * @property {(me: State, step: Step) => void} apply
 * @property {Record<string, CommandField>} [fields] step.arguments has their values
 * @property {(me: State, step: Step) => Record<string, unknown>} [fill] chooses fields as the player would, at the press
 * @property {{ radius: number, length: number }} [ray] makes it a shot, in metres: step.target is whom it hit
 * @property {string[]} [refusals]
 * @property {number} [range] how far away its target may be, in metres, where it takes one
 */

/** Where a game says what it has. Each declaration returns the handle that the game's steps use. */
export class Declarations {
  /** @type {import("./lines.mjs").Message} What the bench is told. */
  declared = {
    fields: [],
    inputs: [],
    commands: [],
    events: [],
    bodies: [],

    script: [],
  };
  /** @type {Map<string, Rule>} */
  rules = new Map();
  /** @type {Map<string, (player: State, ticks: number) => void>} */
  events = new Map();
  /** @type {Map<string, (player: State, ...amounts: number[]) => void>} */
  changes = new Map();
  #slots = 3;

  /**
   * @param {number} tickRate
   * @param {import("./walls.mjs").Walls} walls
   */
  constructor(tickRate, walls) {
    this.tickRate = tickRate;
    this.walls = walls;
  }

  /**
   * The nearest whole number of ticks, and at least one for any time above zero.
   * @param {number} seconds
   */
  ticks(seconds) {
    const nanos = Math.round(seconds * 1e9);
    return nanos && Math.max(1, Math.round((nanos * this.tickRate) / 1e9));
  }

  /**
   * Declares part of the player's own motion. A vector named "velocity" gives the speed for smoothing.
   * @param {string} name
   * @param {FieldOptions} [options]
   */
  motion(name, options) {
    return this.#place({ kind: "number", ...options, name, motion: true });
  }

  /**
   * Declares something that is the server's to keep, such as charges or a cooldown.
   * @param {string} name
   * @param {FieldOptions} [options]
   */
  kept(name, options) {
    return this.#place({ kind: "number", ...options, name, motion: false });
  }

  /**
   * Declares a kept timer that counts ticks down from at most this many.
   * @param {string} name
   * @param {number} mostTicks
   */
  timer(name, mostTicks) {
    return this.kept(name, { min: 0, max: mostTicks });
  }

  /**
   * @param {FieldOptions & { name: string, motion: boolean }} field
   * @returns {Field}
   */
  #place(field) {
    const slot = this.#slots;
    this.#slots += field.kind === "vector" ? 3 : 1;
    this.declared.fields.push(field);
    return { slot };
  }

  /** @param {number} metres the game's own tolerance for position, in place of 5cm */
  positionWithin(metres) {
    this.declared.position_tolerance = metres;
  }

  /** @param {number} metres the game's own snap distance, in place of 2m */
  snapDistance(metres) {
    this.declared.snap_distance = metres;
  }

  /**
   * @param {string} name
   * @param {"button" | "timed" | "edge" | "axis" | "angle"} kind
   * @returns {import("./state.mjs").Input}
   */
  input(name, kind) {
    return { index: this.declared.inputs.push({ name, kind }) - 1 };
  }

  /**
   * @param {string} name
   * @param {Rule} rule
   */
  command(name, rule) {
    const { refusals, range, ray } = rule;
    const fields = rule.fields && Object.entries(rule.fields).map(([key, field]) => ({ ...field, name: key }));
    this.declared.commands.push({ name, refusals, range, fields, ray });
    this.rules.set(name, rule);
  }

  /**
   * Declares something that a scenario's timeline can have the server do to a player.
   * @param {string} name
   * @param {(player: State, ticks: number) => void} apply
   * @param {number} [usualTicks] its length where the entry has no "for"; without it, the event has no length
   */
  event(name, apply, usualTicks) {
    this.declared.events.push({ name, ticks: usualTicks });
    this.events.set(name, apply);
  }

  /**
   * Declares what an outcome or a grant can do. It is named, since a closure cannot travel to the bench and back.
   * @param {string} name
   * @param {(player: State, ...amounts: number[]) => void} apply
   * @returns {(...amounts: number[]) => import("./steps.mjs").Change}
   */
  change(name, apply) {
    if (this.changes.has(name)) {
      throw new Error(`the game already has the change '${name}'`);
    }
    this.changes.set(name, apply);
    return (...amounts) => ({
      name,
      amounts,
      apply: (player) => apply(player, ...amounts),
    });
  }

  /**
   * Declares a kind of body that players[].body can choose; the first is the default.
   * @param {string} name
   * @param {boolean} driven whether its stick is a wheel and a throttle, rather than a direction to go in
   */
  body(name, driven) {
    this.declared.bodies.push({ name, driven });
  }

  /**
   * Declares something that players can take control of. It has the same fields and steps as a player. In step.players,
   * entities follow the players in the order in which they are declared.
   * @param {string} name
   * @param {{ body?: string, x?: number, z?: number, heading?: number, speed?: number }} start
   */
  entity(name, start) {
    this.declared.entities ??= [];
    this.declared.entities.push({ ...start, name });
  }

  /** @param {number} count how many entities a player can control at once, in place of one */
  mostControlled(count) {
    this.declared.most_controlled = count;
  }

  /** @param {Record<string, string>} line a line for the script of players who have none */
  script(line) {
    this.declared.script.push(line);
  }
}
