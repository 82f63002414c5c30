/** @typedef {import("./state.mjs").State} State */

/** The scenario's straight walls. The arithmetic is that of the Java class, in the same order. */
export class Walls {
  #walls;

  /** @param {number[][]} walls each is x, z, a unit direction and a length */
  constructor(walls) {
    this.#walls = walls;
  }

  /**
   * The share of a straight move, from 0 to 1, that is made before the first wall stops it.
   * @param {State} body
   * @param {number} dx
   * @param {number} dz
   * @param {number} margin
   */
  reach(body, dx, dz, margin) {
    return this.#first(body, dx, dz, margin).share;
  }

  /**
   * Moves a body, sliding along the first wall that it meets. Says whether it met one.
   * @param {State} body
   * @param {number} dx
   * @param {number} dz
   * @param {number} margin
   */
  slide(body, dx, dz, margin) {
    const { share, met } = this.#first(body, dx, dz, margin);
    body.move(dx * share, 0, dz * share);
    if (!met) {
      return false;
    }
    const [, , alongX, alongZ] = met;
    let rest = (dx * alongX + dz * alongZ) * (1 - share);
    rest *= this.reach(body, rest * alongX, rest * alongZ, margin);
    body.move(rest * alongX, 0, rest * alongZ);
    return true;
  }

  /**
   * @param {State} body
   * @param {number} dx
   * @param {number} dz
   * @param {number} margin
   */
  #first(body, dx, dz, margin) {
    let share = 1;
    let met;
    for (const wall of this.#walls) {
      const [x, z, alongX, alongZ, length] = wall;
      const side = (body.x() - x) * alongZ - (body.z() - z) * alongX;
      const approach = -Math.sign(side) * (dx * alongZ - dz * alongX);
      if (approach <= 1e-12 || Math.abs(side) - approach >= margin) {
        continue;
      }
      const reach = Math.max(0, Math.abs(side) - margin) / approach;
      const along = (body.x() - x) * alongX + (body.z() - z) * alongZ;
      const speed = dx * alongX + dz * alongZ;
      const entering = along + speed * reach;
      const crossing = along + speed * Math.min(1, Math.abs(side) / approach);
      if (reach < share && Math.max(entering, crossing) >= 0 && Math.min(entering, crossing) <= length) {
        share = reach;
        met = wall;
      }
    }
    return { share, met };
  }
}
