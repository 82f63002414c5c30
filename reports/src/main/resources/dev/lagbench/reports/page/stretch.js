// Reads the packed numbers of a stretch of play.

const VLQ_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

export const EVENT_COLOURS = {
  timeout: "c1",
  rollback: "c4",
  correction: "c3",
  shot: "c0",
  starvation: "c2",
  downtime: "c5",
  fault: "c6",
};

/**
 * Reads what Steps.java writes.
 * @param {Steps} steps
 * @param {number} scale what one step is worth
 */
export function unpack(steps, scale = 1) {
  const values = [];
  let [sum, step, weight] = [0, 0, 1];
  for (const letter of steps.replace(/~(\d+)~/g, (_, count) => "A".repeat(Number(count)))) {
    const digit = VLQ_DIGITS.indexOf(letter);
    step += (digit % 32) * weight;
    weight *= 32;
    if (digit < 32) {
      sum += step % 2 ? (1 - step) / 2 : step / 2;
      values.push(sum * scale);
      [step, weight] = [0, 1];
    }
  }
  return values;
}

/**
 * @param {PackedSpot} packed
 * @returns {Spot}
 */
export function unpackSpot([x, z]) {
  return { x: x / 1000, z: z / 1000 };
}

/**
 * @param {PackedTrack} packed
 * @param {number[]} times those of the stretch's samples
 * @returns {Track}
 */
export function unpackTrack({ missed, x, z }, times) {
  const [east, north] = [unpack(x), unpack(z)];
  /** @type {PackedSpot} */
  let spot = [0, 0];
  return new Map(
    unpack(missed).map((gaps, i) => {
      spot = [spot[0] + east[i], spot[1] + north[i]];
      return [times[i + gaps], unpackSpot(spot)];
    }),
  );
}

/**
 * When the first link of an event's chain happened.
 * @param {Incident} incident
 */
export function chainStart({ at, facts }) {
  return Math.min(at, ...facts.map((fact) => fact.at));
}

/**
 * The index of the last time that is not after this one, or -1.
 * @param {number[]} times in order
 * @param {number} time
 */
export function indexAt(times, time) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}
