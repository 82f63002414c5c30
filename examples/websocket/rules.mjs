// What the server and the bot share. Positions are in centimetres.

/** @typedef {{ x: number, y: number }} Position */
/** @typedef {{ tick: number, heading: number }} Input */
/** @typedef {{ tick: number, position: Position }} Snapshot */

export const TICK_MS = 50;
const STEP = 10;

/**
 * @param {Position} from
 * @param {number} heading in radians
 * @returns {Position}
 */
export function walk(from, heading) {
  return { x: from.x + STEP * Math.cos(heading), y: from.y + STEP * Math.sin(heading) };
}
