// Cases as points with their intervals: one measure against another, or against a setting.
import { horizontalMark, PLOT, verticalAxis } from "./axes.js";
import { chooser, drawing, html, legend, painted, seriesColour, svg } from "./dom.js";
import { figure, linear, ticksOver } from "./scale.js";

const CURVE_HEIGHT = 320;
const LETTER_WIDTH = 6.6;

/** @param {CurvesBlock} block */
export function curves(block) {
  const key = block.series.length > 1 ? legend(block.series.map((label, i) => [label, seriesColour(i)])) : null;
  return html("div", "stack", key, html("div", "grid wide", ...block.pairs.map(([x, y]) => curvePanel(block, x, y))));
}

/**
 * @param {CurvesBlock} block
 * @param {number} x the index of a column
 * @param {number} y
 */
function curvePanel({ columns, points }, x, y) {
  const chosen = { x, y };
  const names = columns.map(({ name }) => name);
  const place = html("div", "");
  const show = () => place.replaceChildren(curvePlot(points, columns[chosen.x], columns[chosen.y]));
  /** @param {"x" | "y"} axis @param {string} label */
  const choice = (axis, label) =>
    chooser(label, names, chosen[axis], (index) => {
      chosen[axis] = index;
      show();
    });
  show();
  return html("div", "stack", html("div", "controls", choice("y", "↑"), choice("x", "→")), place);
}

/** @param {Column} column */
function extent({ estimates, limits }) {
  return [...limits, ...estimates.flatMap((each) => (each ? [each.value, each.high ?? 0] : []))];
}

/**
 * @param {CurvePoint[]} points
 * @param {Column} across
 * @param {Column} up
 */
function curvePlot(points, across, up) {
  const shown = points.flatMap((point, i) => {
    const [a, b] = [across.estimates[i], up.estimates[i]];
    return a && b ? [{ ...point, a, b }] : [];
  });
  if (!shown.length) {
    return html("p", "faint", "No case has both of these.");
  }
  return drawing(CURVE_HEIGHT, `${up.name} against ${across.name}`, (width) => {
    const ticks = ticksOver(extent(across), width / 80);
    const x = linear(0, ticks[ticks.length - 1], PLOT.left, width - PLOT.right);
    const heights = shown.map(({ b }) => b.value).sort((a, b) => a - b);
    const crowded = heights[heights.length >> 1] < heights[heights.length - 1] / 5;
    const { y, marks } = verticalAxis(extent(up), up.unit, width, CURVE_HEIGHT, crowded);
    marks.push(
      svg(
        "text",
        { x: width - PLOT.right - 4, y: PLOT.top + 14, "text-anchor": "end" },
        crowded ? "square-root scale" : "",
      ),
    );
    marks.push(...ticks.map((tick) => horizontalMark(x(tick), figure(tick, across.unit), CURVE_HEIGHT)));
    for (const limit of up.limits) {
      marks.push(svg("line", { class: "limit", x1: PLOT.left, x2: width - PLOT.right, y1: y(limit), y2: y(limit) }));
    }
    for (const limit of across.limits) {
      marks.push(svg("line", { class: "limit", x1: x(limit), x2: x(limit), y1: PLOT.top, y2: y(0) }));
    }
    for (const series of new Set(shown.map((point) => point.series))) {
      const joined = shown.filter((point) => point.series === series && point.joined);
      const path = joined.map(({ a, b }) => `${x(a.value)},${y(b.value)}`).join(" ");
      marks.push(painted(svg("polyline", { class: "line", opacity: 0.5, points: path }), seriesColour(series)));
    }
    for (const { a, b, label, series, tone } of shown) {
      const [cx, cy] = [x(a.value), y(b.value)];
      const mark = svg(
        "g",
        {},
        svg("title", {}, `${label}\n${up.name}: ${b.text}\n${across.name}: ${a.text}`),
        svg("line", { class: "whisker", y1: cy, y2: cy, x1: x(a.low ?? a.value), x2: x(a.high ?? a.value) }),
        svg("line", { class: "whisker", x1: cx, x2: cx, y1: y(b.low ?? b.value), y2: y(b.high ?? b.value) }),
        a.high === null ? svg("path", { class: "whisker unbounded", d: `M${cx} ${cy}h20m-4 -3l4 3l-4 3` }) : "",
        b.high === null ? svg("path", { class: "whisker unbounded", d: `M${cx} ${cy}v-20m-3 4l3 -4l3 4` }) : "",
        svg("circle", { class: "dot", cx, cy, r: 5.5 }),
      );
      marks.push(painted(mark, tone || seriesColour(series)));
    }
    // Several series at the same settings would only repeat the axis.
    const labelled = shown.filter(({ a, label, series }) => series === 0 || label !== a.short);
    return [
      ...marks,
      ...pointLabels(
        labelled.map(({ a, b, label, series, tone }) => ({
          x: x(a.value),
          y: y(b.value),
          label,
          colour: tone || seriesColour(series),
        })),
        width,
      ),
    ];
  });
}

/**
 * Labels each point on the first side that is free. A point with none still has its tooltip.
 * @param {{x: number, y: number, label: string, colour: string}[]} points
 * @param {number} width
 */
function pointLabels(points, width) {
  const taken = points.map(({ x, y }) => ({ left: x - 5, right: x + 5, y: y + 4 }));
  return points.flatMap(({ x, y, label, colour }) => {
    const length = label.length * LETTER_WIDTH;
    const free = [y - 9, y + 17]
      .flatMap((line) => [x + 7, x - 7 - length].map((left) => ({ left, right: left + length, y: line })))
      .filter((box) => box.left > PLOT.left && box.right < width && box.y > 10 && box.y < CURVE_HEIGHT - PLOT.bottom)
      .find((box) =>
        taken.every((other) => other.right < box.left || other.left > box.right || Math.abs(other.y - box.y) > 12),
      );
    if (!free) {
      return [];
    }
    taken.push(free);
    return [painted(svg("text", { class: "label", x: free.left, y: free.y }, label), colour)];
  });
}
