// The explanation of one event, and the messages behind it.
import { drawing, html, painted, svg } from "./dom.js";
import { figure, moment } from "./scale.js";
import { EVENT_COLOURS, indexAt } from "./stretch.js";
import { notes, table } from "./tables.js";

const LINES_EACH_SIDE = 4;
const MESSAGE_ROW = 24;
const MESSAGE_MARGIN = 70;

/**
 * @param {Incident} incident
 * @param {boolean} serverless
 */
export function explanation(incident, serverless) {
  const { kind, cause, at, title, facts, differences, remedy, messages } = incident;
  const rows = facts.map((fact) => [
    { text: moment(fact.at), tone: "faint" },
    { text: fact.text, tone: "" },
  ]);
  return html(
    "div",
    "stack incident",
    html("div", "", html("p", "small", `${kind} at ${moment(at)} · ${cause}`), html("h2", "", title)),
    notes({ kind: "notes", rows }),
    differences && table(differences),
    remedy && html("p", "remedy", remedy.text, html("br", ""), html("code", "", remedy.option)),
    messages.length ? messageDiagram(incident, serverless ? ["this peer", "other peer"] : ["client", "server"]) : null,
  );
}

/**
 * The watched lines on either side of a moment.
 * @param {Stretch["lines"]} lines
 * @param {number} time
 */
export function linesAround(lines, time) {
  const next =
    indexAt(
      lines.map(({ at }) => at),
      time,
    ) + 1;
  const rows = lines.slice(Math.max(0, next - LINES_EACH_SIDE), next + LINES_EACH_SIDE).map(({ at, text }) => [
    { text: moment(at), tone: "faint" },
    { text, tone: at <= time ? "" : "faint" },
  ]);
  return html(
    "div",
    "stack incident-lines",
    html("h3", "", `Watched lines around ${moment(time)}`),
    notes({ kind: "notes", rows }),
  );
}

/**
 * Time runs down, a row to each moment: to scale, a 2s timeout would crush the 50ms that matter.
 * @param {Incident} incident
 * @param {string[]} ends
 */
function messageDiagram({ kind, at, messages }, ends) {
  const moments = messages
    .flatMap(({ sent, arrived }, index) => [
      { time: sent, key: `sent ${index}` },
      { time: arrived ?? sent, key: `ended ${index}` },
    ])
    .concat({ time: at, key: "event" })
    .sort((a, b) => a.time - b.time);
  /** @param {string} key */
  const y = (key) => 44 + moments.findIndex((each) => each.key === key) * MESSAGE_ROW;
  const height = 36 + moments.length * MESSAGE_ROW;
  const picture = drawing(height, `Messages between ${ends.join(" and ")}`, (width) => {
    const sides = [MESSAGE_MARGIN, width - MESSAGE_MARGIN];
    /** @type {(side: number, row: number, time: number) => SVGElement} */
    const stamp = (side, row, time) =>
      svg(
        "text",
        { x: sides[side] + (side ? 8 : -8), y: row + 4, "text-anchor": side ? "start" : "end" },
        moment(time),
      );
    const arrows = messages.map(({ up, label, sent, arrived }, index) => {
      const [from, to] = up ? [0, 1] : [1, 0];
      const x2 = arrived === null ? sides[from] + (sides[to] - sides[from]) * 0.7 : sides[to];
      const [y1, y2] = [y(`sent ${index}`), y(`ended ${index}`)];
      const angle = (Math.atan2(y2 - y1, x2 - sides[from]) * 180) / Math.PI;
      const head = {
        d: arrived === null ? "M-5 -5L5 5M-5 5L5 -5" : "M-9 -4L0 0L-9 4",
        transform: `translate(${x2} ${y2}) rotate(${angle})`,
      };
      const arrow = svg(
        "g",
        { class: arrived === null ? "message lost" : "message" },
        svg("line", { x1: sides[from], y1, x2, y2 }),
        svg("path", head),
        stamp(from, y1, sent),
        arrived === null ? "" : stamp(to, y2, arrived),
        svg(
          "text",
          { class: "label", x: sides[from] + (up ? 8 : -8), y: y1 - 4, "text-anchor": up ? "start" : "end" },
          `${index + 1}. ${label}`,
        ),
      );
      return painted(arrow, arrived === null ? "bad" : ["c0", "c2"][from]);
    });
    return [
      ...sides.flatMap((x, side) => [
        svg("line", { class: "lifeline", x1: x, x2: x, y1: 22, y2: height }),
        svg("text", { class: "label strong", x, y: 14, "text-anchor": "middle" }, ends[side]),
      ]),
      ...arrows,
      stamp(0, y("event"), at),
      painted(svg("circle", { class: "dot", cx: sides[0], cy: y("event"), r: 6 }), EVENT_COLOURS[kind]),
      svg("text", { class: "label strong", x: sides[0] + 10, y: y("event") + 4 }, kind),
    ];
  });
  const fates = messages.flatMap(({ sent, arrived, fate }, index) =>
    fate
      ? [html("p", "small", `${index + 1}. ${fate}${arrived === null ? "" : `; took ${figure(arrived - sent, "ms")}`}`)]
      : [],
  );
  return html("figure", "diagram", picture, ...fates);
}
