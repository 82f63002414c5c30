// Draws the lanes of a timeline for one span of time.
import { painted, svg } from "./dom.js";
import { densityBars, EVENT_ROW, eventDots, eventRows } from "./events.js";
import { figure, linear, moment, multiples, roundStep, ticksOver } from "./scale.js";
import { indexAt, unpack } from "./stretch.js";

export const LANES = { left: 72, right: 10 };
/** @type {Record<string, string>} */
export const HITCH_COLOURS = { stall: "doubtful", outage: "bad", burst: "c3" };
const LANE_HEIGHT = 92;

/** @typedef {{title: string, unit: Unit, colour: string, at: number[], values: number[], lost: number[]}} Lane */

/**
 * @param {Stretch} stretch
 * @param {boolean} serverless
 */
export function timelineLanes(stretch, serverless) {
  /** @type {(title: string, colour: string, packets: PackedPackets) => Lane} */
  const delays = (title, colour, { at, delay, lost }) => ({
    title,
    colour,
    unit: "ms",
    at: unpack(at),
    values: unpack(delay, 0.1),
    lost: unpack(lost),
  });
  const lanes = [
    delays(serverless ? "Delay to the other peers" : "Delay up, to the server", "c0", stretch.up),
    delays(serverless ? "Delay from the other peers" : "Delay down, to the client", "c2", stretch.down),
  ];
  if (stretch.lead.at.length) {
    lanes.push({
      title: "Lead, in ticks",
      colour: "c7",
      unit: "ticks",
      at: unpack(stretch.lead.at),
      values: unpack(stretch.lead.ticks, 0.01),
      lost: [],
    });
  }
  const rows = eventRows(stretch);
  if (stretch.lines.length) {
    rows.push({ kind: "lines", colour: "c7", told: [], times: stretch.lines.map(({ at }) => at) });
  }
  const top = rows.length * EVENT_ROW + 4;
  const bottom = top + lanes.length * LANE_HEIGHT;

  /**
   * @param {Span} view
   * @param {number} width
   * @param {Incident | undefined} open
   */
  function draw({ from, to }, width, open) {
    const x = linear(from, to, LANES.left, width - LANES.right);
    const step = roundStep(to - from, (width - LANES.left) / 75);
    const decimals = Math.max(0, 3 - Math.floor(Math.log10(step)));
    const times = multiples(from, to, step).flatMap((tick) => [
      svg("line", { class: "rule", x1: x(tick), x2: x(tick), y1: 0, y2: bottom }),
      svg(
        "text",
        { x: x(tick), y: bottom + 16, "text-anchor": x(tick) > width - 25 ? "end" : "middle" },
        moment(tick, decimals),
      ),
    ]);
    const hitches = stretch.hitches
      .filter(({ start, end }) => end > from && start < to)
      .map(({ kind, start, end }) => {
        const left = x(Math.max(from, start));
        const band = { class: "hitch", x: left, width: Math.max(1, x(Math.min(to, end)) - left), y: 0, height: bottom };
        return painted(
          svg("rect", band, svg("title", {}, `${kind} from ${moment(start)} to ${moment(end)}`)),
          HITCH_COLOURS[kind] ?? "c7",
        );
      });
    /** @param {number} time */
    const inView = (time) => time >= from && time <= to;
    const events = rows.flatMap(({ kind, colour, told, times: all }, row) => [
      svg("text", { x: LANES.left - 8, y: (row + 0.5) * EVENT_ROW + 4, "text-anchor": "end" }, kind),
      painted(densityBars(all.filter(inView), x, row * EVENT_ROW), colour),
      ...eventDots(
        told.filter(({ at }) => inView(at)),
        stretch.incidents,
        open,
        x,
        row * EVENT_ROW,
      ),
    ]);
    return [
      ...times,
      ...hitches,
      ...lanes.map((lane, row) => drawLane(lane, from, to, x, top + row * LANE_HEIGHT)),
      ...events,
    ];
  }
  return { height: bottom + 22, bottom, draw };
}

/**
 * @param {Lane} lane
 * @param {number} from
 * @param {number} to
 * @param {(time: number) => number} x
 * @param {number} top
 */
function drawLane({ title, unit, colour, at, values, lost }, from, to, x, top) {
  const first = indexAt(at, from - 0.001) + 1;
  const seen = values.slice(first, indexAt(at, to) + 1);
  const most = ticksOver(seen, 4).at(-1) ?? 1;
  const least = seen.reduce((a, b) => Math.min(a, b), 0);
  const y = linear(least, most, top + LANE_HEIGHT - 2, top + 30);
  // Many packets share a pixel when a whole stretch is in view.
  const dots = new Set(seen.map((value, i) => `M${Math.round(x(at[first + i]))} ${Math.round(y(value))}h0`));
  const losses = new Set(
    lost.filter((time) => time >= from && time <= to).map((time) => `M${Math.round(x(time))} ${top + 20}v7`),
  );
  return svg(
    "g",
    {},
    ...[0, most].flatMap((tick) => [
      svg("line", { class: "rule", x1: x(from), x2: x(to), y1: y(tick), y2: y(tick) }),
      svg("text", { x: LANES.left - 8, y: y(tick) + (tick ? 7 : 1), "text-anchor": "end" }, figure(tick, unit)),
    ]),
    painted(svg("path", { class: "packets", d: [...dots].join("") }), colour),
    svg("path", { class: "losses", d: [...losses].join("") }),
    svg("text", { class: "label", x: LANES.left + 4, y: top + 15 }, title),
  );
}
