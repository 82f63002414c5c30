// What a game's steps read and write. It mirrors the Java interface.

/** @typedef {{ readonly slot: number }} Field One part of a player's state. */
/** @typedef {{ readonly index: number }} Input A key or a control, beside the stick. */

/** @type {Field} */
export const POSITION = { slot: 0 };

/** The values of one player's declared fields. */
export class State {
  /** @param {number[]} values */
  constructor(values) {
    this.values = values;
  }

  /** @param {Field} field */
  get(field) {
    return this.values[field.slot];
  }

  /**
   * @param {Field} field
   * @param {number | boolean} value
   */
  set(field, value) {
    this.values[field.slot] = Number(value);
  }

  /**
   * @param {Field} field
   * @param {number} amount
   */
  add(field, amount) {
    this.values[field.slot] += amount;
  }

  /** @param {Field} flag */
  is(flag) {
    return this.get(flag) !== 0;
  }

  /**
   * Takes one tick off a timer, and says whether that ended it.
   * @param {Field} timer
   */
  countDown(timer) {
    const left = this.get(timer);
    if (left > 0) {
      this.set(timer, Math.max(0, left - 1));
    }
    return left > 0 && left <= 1;
  }

  x(vector = POSITION) {
    return this.values[vector.slot];
  }

  y(vector = POSITION) {
    return this.values[vector.slot + 1];
  }

  z(vector = POSITION) {
    return this.values[vector.slot + 2];
  }

  /**
   * @param {Field} vector
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  setVector(vector, x, y, z) {
    this.values[vector.slot] = x;
    this.values[vector.slot + 1] = y;
    this.values[vector.slot + 2] = z;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  move(x, y, z) {
    this.setVector(POSITION, this.x() + x, this.y() + y, this.z() + z);
  }
}

/** What a player holds on one tick. */
export class Controls {
  #inputs;
  #changes;

  /**
   * @param {number[]} stick
   * @param {number} heading
   * @param {number[]} inputs
   * @param {{ input: number, down: boolean, fraction: number }[]} changes
   */
  constructor(stick, heading, inputs, changes) {
    /** East for a walker, the wheel for a driver. */
    this.stickX = stick[0];
    /** North for a walker, the throttle for a driver. */
    this.stickZ = stick[1];
    /** The direction of the stick, in radians from +z towards +x. */
    this.heading = heading;
    this.moving = this.stickX !== 0 || this.stickZ !== 0;
    this.#inputs = inputs;
    this.#changes = changes;
    Object.freeze(this);
  }

  /** @param {Input} button */
  held(button) {
    return this.value(button) !== 0;
  }

  /**
   * How a timed button went down and came up during this tick, in order, and how far into the tick.
   * @param {Input} button
   */
  changes(button) {
    return this.#changes
      .filter(({ input }) => input === button.index)
      .map(({ down, fraction }) => ({ down, fraction }));
  }

  /** @param {Input} axisOrAngle */
  value(axisOrAngle) {
    return this.#inputs[axisOrAngle.index];
  }
}
