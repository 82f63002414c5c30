// The frame that plots share.
import { svg } from "./dom.js";
import { figure, linear, ticksOver } from "./scale.js";

export const PLOT = { left: 50, right: 22, top: 12, bottom: 24 };

/**
 * A vertical axis from zero, with its grid lines.
 * @param {number[]} values all that it must hold
 * @param {Unit} unit
 * @param {number} width
 * @param {number} height
 * @param {boolean} crowded whether to give low values more room, on a scale of square roots
 */
export function verticalAxis(values, unit, width, height, crowded = false) {
  const even = ticksOver(values, 5);
  const most = even[even.length - 1];
  const bend = crowded ? Math.sqrt : (/** @type {number} */ value) => value;
  const ticks = crowded ? [0, 0.02, 0.1, 0.25, 0.5, 1].map((share) => share * most) : even;
  const place = linear(0, bend(most), height - PLOT.bottom, PLOT.top);
  /** @param {number} value */
  const y = (value) => place(bend(value));
  const marks = ticks.flatMap((tick) => [
    svg("line", { class: "rule", x1: PLOT.left, x2: width - PLOT.right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: PLOT.left - 6, y: y(tick) + 4, "text-anchor": "end" }, figure(tick, unit)),
  ]);
  return { y, marks };
}

/**
 * One mark of a horizontal axis.
 * @param {number} x
 * @param {string} label
 * @param {number} height
 */
export function horizontalMark(x, label, height) {
  return svg(
    "g",
    {},
    svg("line", { class: "rule", x1: x, x2: x, y1: PLOT.top, y2: height - PLOT.bottom }),
    svg("text", { x, y: height - 7, "text-anchor": "middle" }, label),
  );
}

/** The room under a plot for names that are slanted to fit. */
export const SLANT_HEIGHT = 50;
const LONGEST_NAME = 14;

/** Whether these would collide on a phone. @param {string[]} names */
export function needSlant(names) {
  return names.some((name) => name.length * names.length > 36);
}

/**
 * A horizontal axis: numbers from zero, or names side by side.
 * @param {Column} column
 * @param {number[]} values all that it must hold
 * @param {number} width
 * @param {number} height
 */
export function horizontalAxis({ names, unit }, values, width, height) {
  if (!names) {
    const ticks = ticksOver(values, width / 80);
    const x = linear(0, ticks[ticks.length - 1], PLOT.left, width - PLOT.right);
    return { x, marks: ticks.map((tick) => horizontalMark(x(tick), figure(tick, unit), height)) };
  }
  const x = linear(-0.5, names.length - 0.5, PLOT.left, width - PLOT.right);
  if (!needSlant(names)) {
    return { x, marks: names.map((name, i) => horizontalMark(x(i), name, height)) };
  }
  const every = Math.ceil(20 / (x(1) - x(0)));
  const marks = names.flatMap((name, i) => {
    const slanted = { transform: `translate(${x(i) + 4} ${height - 10}) rotate(-35)`, "text-anchor": "end" };
    const end = name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
    return i % every ? [] : [horizontalMark(x(i), "", height), svg("text", slanted, end)];
  });
  return { x, marks };
}
