// Reads the packed numbers of a stretch of play.

/** Places are sampled about 30 times a second, so this long after an event they show what it did. */
export const AFTERMATH_MS = 40;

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
 * @param {Steps} steps
 * @param {number} scale what one step is worth
 */
export function unpack(steps, scale = 1) {
  let sum = 0;
  return steps.map((step) => {
    sum += step;
    return sum * scale;
  });
}

/**
 * @param {PackedTrack} packed
 * @returns {Track} in metres
 */
export function unpackTrack({ at, x, z }) {
  return { at: unpack(at), x: unpack(x, 0.01), z: unpack(z, 0.01) };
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
