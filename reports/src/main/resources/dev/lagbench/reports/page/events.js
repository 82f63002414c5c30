// The rows of events on a timeline: a density of them all, and dots for those that can be opened.
import { jumpLength } from "./bodies.js";
import { painted, svg } from "./dom.js";
import { moment } from "./scale.js";
import { EVENT_COLOURS, unpack } from "./stretch.js";

export const EVENT_ROW = 30;
const DENSITY_HEIGHT = 14;
const DENSITY_PIXELS = 4;
const DOT_PIXELS = 12;

/**
 * Each kind that the stretch has, with the times of all its events.
 * @param {Stretch} stretch
 */
export function eventRows({ incidents, untold }) {
  return Object.entries(EVENT_COLOURS)
    .map(([kind, colour]) => {
      const told = incidents.filter((incident) => incident.kind === kind);
      return { kind, colour, told, times: [...told.map(({ at }) => at), ...unpack(untold[kind] ?? "")] };
    })
    .filter(({ times }) => times.length);
}

/**
 * The index of the event to open first: of the commonest kind and its commonest cause, the one that moved furthest.
 * @param {Stretch} stretch
 */
export function typicalEvent(stretch) {
  const [{ told }] = eventRows(stretch)
    .filter((row) => row.told.length)
    .sort((a, b) => b.times.length - a.times.length);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { cause } of told) {
    counts.set(cause, (counts.get(cause) ?? 0) + 1);
  }
  /** @param {Incident} incident */
  const alike = ({ cause }) => counts.get(cause) ?? 0;
  return stretch.incidents.indexOf(told.sort((a, b) => alike(b) - alike(a) || jumpLength(b) - jumpLength(a))[0]);
}

/**
 * @param {number[]} times those in view
 * @param {(time: number) => number} x
 * @param {number} top
 */
export function densityBars(times, x, top) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const time of times) {
    const left = Math.round(x(time) / DENSITY_PIXELS) * DENSITY_PIXELS;
    counts.set(left, (counts.get(left) ?? 0) + 1);
  }
  const most = Math.max(2, ...counts.values());
  const bars = [...counts].map(
    ([left, count]) => `M${left} ${top + EVENT_ROW - 2}v${-Math.max(3, (DENSITY_HEIGHT * count) / most)}`,
  );
  return svg("path", { class: "density", d: bars.join("") }, svg("title", {}, `${times.length} in view`));
}

/**
 * Events that would cover each other share a dot, and each click on it opens the next of them.
 * @param {Incident[]} told those of one kind that are in view
 * @param {Incident[]} all
 * @param {Incident | undefined} open
 * @param {(time: number) => number} x
 * @param {number} top
 */
export function eventDots(told, all, open, x, top) {
  /** @type {Incident[][]} */
  const clusters = [];
  for (const incident of told) {
    const last = clusters.at(-1);
    if (last && x(incident.at) - x(last[0].at) < DOT_PIXELS) {
      last.push(incident);
    } else {
      clusters.push([incident]);
    }
  }
  return clusters.map((cluster) => {
    const [{ at, kind, title }] = cluster;
    const place = open ? cluster.indexOf(open) : -1;
    const dot = {
      class: place < 0 ? "event" : "event open",
      "data-event": all.indexOf(cluster[(place + 1) % cluster.length]),
      cx: x(at),
      cy: top + 8,
      r: 4.5,
    };
    const more = cluster.length > 1 ? `, and ${cluster.length - 1} more` : "";
    return painted(svg("circle", dot, svg("title", {}, `${moment(at)}: ${title}${more}`)), EVENT_COLOURS[kind]);
  });
}
