// A game for the library to run: each player walks where their stick points. Whole numbers keep it deterministic.

/** @import { Game } from "rollback-netcode" */

const MILLIMETRES_PER_FRAME = 83;
const FULL_TRAVEL = 127;
const FRAMES_KEPT = 256;

/**
 * @param {readonly number[]} stick
 * @returns {Uint8Array}
 */
export function encodeStick(stick) {
  return Uint8Array.from(stick, (share) => Math.round(share * FULL_TRAVEL));
}

/** @implements {Game} */
export class Walkers {
  /**
   * Each recent frame as it was last run, for the reports. The library never sees it.
   * @type {Map<number, {inputs: ReadonlyMap<string, Uint8Array>, world: Int32Array, hash: number}>}
   */
  frames = new Map();

  /** @param {number[][]} positions where each player starts, in metres */
  constructor(positions) {
    /** The number of the next frame, then x and z of each player in millimetres. */
    this.world = Int32Array.from([0, ...positions.flatMap(([x = 0, , z = 0]) => [x * 1000, z * 1000])]);
  }

  /** @param {ReadonlyMap<string, Uint8Array>} inputs */
  step(inputs) {
    const world = this.world;
    for (const [player, input] of inputs) {
      new Int8Array(input).forEach((travel, axis) => {
        const slot = 1 + 2 * Number(player) + axis;
        world[slot] = (world[slot] ?? 0) + Math.trunc((travel * MILLIMETRES_PER_FRAME) / FULL_TRAVEL);
      });
    }
    const frame = world[0] ?? 0;
    world[0] = frame + 1;
    this.frames.set(frame, { inputs, world: world.slice(), hash: this.hash() });
    this.frames.delete(frame - FRAMES_KEPT);
  }

  serialize() {
    return new Uint8Array(this.world.slice().buffer);
  }

  /** @param {Uint8Array} data */
  deserialize(data) {
    this.world = new Int32Array(new Uint8Array(data).buffer);
  }

  hash() {
    return this.world.reduce((hash, value) => Math.imul(hash ^ value, 16777619), 0x811c9dc5) >>> 0;
  }
}

/**
 * @param {Int32Array} world
 * @param {number} player
 * @returns {{position: number[]}}
 */
export function stateOf(world, player) {
  return { position: [(world[1 + 2 * player] ?? 0) / 1000, 0, (world[2 + 2 * player] ?? 0) / 1000] };
}
