// Expectations against their limits, and counts as bars.
import { breakable, drawing, html, painted, seriesColour, svg } from "./dom.js";
import { linear } from "./scale.js";
import { EVENT_COLOURS } from "./stretch.js";

/** The same as on the timeline. @type {Record<string, string>} */
const COUNTER_COLOURS = {
  timeouts: EVENT_COLOURS.timeout,
  rollbacks: EVENT_COLOURS.rollback,
  corrections: EVENT_COLOURS.correction,
};

/** @param {ExpectationsBlock} block */
export function expectations({ lines }) {
  return html(
    "div",
    "stack",
    ...lines.map((line) =>
      html(
        "div",
        "expectation",
        html(
          "div",
          "",
          html("code", `strong ${line.rule.tone}`, ...breakable(line.rule.text)),
          html("p", "small", line.note),
        ),
        html("div", "", html("span", "big", line.measured), " ", html("span", "small", line.interval)),
        drawing(40, `${line.measured} against a limit of ${line.limitText}`, (width) => gauge(line, width)),
      ),
    ),
  );
}

/**
 * @param {ExpectationLine} line
 * @param {number} width
 */
function gauge({ estimate, limit, limitText, operator, rule }, width) {
  const end = Math.max(limit, estimate?.value ?? 0, estimate?.high ?? 0) * 1.2 || 1;
  const x = linear(0, end, 8, width - 8);
  const from = operator.startsWith("<") ? 0 : limit;
  const to = operator.startsWith(">") ? end : limit;
  const parts = [
    svg("line", { class: "rule", x1: x(0), x2: x(end), y1: 13, y2: 13 }),
    svg("rect", { class: "allowed", x: x(from), width: Math.max(0, x(to) - x(from)), y: 3, height: 20 }),
    svg("line", { class: "limit", x1: x(limit), x2: x(limit), y1: 0, y2: 26 }),
    svg("text", { x: x(limit), y: 38, "text-anchor": x(limit) < 40 ? "start" : "middle" }, `limit ${limitText}`),
  ];
  if (estimate) {
    const { value, low = value, high = value } = estimate;
    const reach = svg("line", {
      class: "whisker",
      style: "stroke-width: 6",
      x1: x(low),
      x2: x(high ?? end),
      y1: 13,
      y2: 13,
    });
    parts.push(painted(svg("g", {}, reach, svg("circle", { class: "dot", cx: x(value), cy: 13, r: 5 })), rule.tone));
  }
  return parts;
}

/** @param {BarsBlock} block */
export function bars({ cards }) {
  return html(
    "div",
    "grid",
    ...cards.map((card) =>
      painted(
        html(
          "div",
          "stack",
          html(
            "div",
            "",
            html("h3", "", ...breakable(card.name)),
            card.headline ? html("p", "big", card.headline) : null,
            html("p", "small", card.detail),
          ),
          html("div", "bars", ...card.bars.flatMap(bar)),
        ),
        COUNTER_COLOURS[card.name] ?? "c7",
      ),
    ),
  );
}

/** @param {Bar} row */
function bar({ name, share, text, help, overlaps, series }) {
  const fill = html("div", "");
  if (series !== undefined) {
    painted(fill, seriesColour(series));
  }
  fill.style.width = `${Math.min(1, share) * 100}%`;
  return [
    html("span", "", ...breakable(name)),
    html("div", `bar ${overlaps ? "overlaps" : ""} ${share ? "" : "empty"}`, fill),
    html("span", "right", text),
    help ? html("span", "small", help) : null,
  ];
}
