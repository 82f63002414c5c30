// Cases as points with their intervals: one measure against another, or against a setting.
import { horizontalAxis, needSlant, PLOT, SLANT_HEIGHT, verticalAxis } from "./axes.js";
import { chooser, drawing, html, legend, painted, seriesColour, svg } from "./dom.js";

const CURVE_HEIGHT = 320;
const ruler = document.createElement("canvas").getContext("2d");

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
function curvePanel({ columns, points, series }, x, y) {
  const chosen = { x, y };
  const place = html("div", "");
  const show = () => place.replaceChildren(curvePlot(points, series, columns[chosen.x], columns[chosen.y]));
  // A column of names comes last, and only runs across.
  const names = {
    x: columns.map(({ name }) => name),
    y: columns.filter((each) => !each.names).map(({ name }) => name),
  };
  /** @param {"x" | "y"} axis @param {string} label */
  const choice = (axis, label) =>
    chooser(label, names[axis], chosen[axis], (index) => {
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
 * @param {string[]} seriesNames
 * @param {Column} across
 * @param {Column} up
 */
function curvePlot(points, seriesNames, across, up) {
  const shown = points.flatMap((point, i) => {
    const [a, b] = [across.estimates[i], up.estimates[i]];
    return a && b ? [{ ...point, a, b }] : [];
  });
  if (!shown.length) {
    return html("p", "faint", "No case has both of these.");
  }
  const lacking = points.length - shown.length;
  const readout = html("p", "small readout", "Point at a dot, or tap it, for its figures.");
  const height = CURVE_HEIGHT + (needSlant(across.names ?? []) ? SLANT_HEIGHT : 0);
  const plot = drawing(height, `${up.name} against ${across.name}`, (width) => {
    const { x, marks: uprights } = horizontalAxis(across, extent(across), width, CURVE_HEIGHT);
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
    marks.push(...uprights);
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
    for (const { a, b, label, series, tone, ringed } of shown) {
      const [cx, cy] = [x(a.value), y(b.value)];
      const words = [seriesNames[series], label].filter(Boolean).join(", ");
      const figures = `${words}\n${up.name}: ${b.text}\n${across.name}: ${a.text}`;
      const mark = svg(
        "g",
        {},
        svg("title", {}, figures),
        svg("line", { class: "whisker", y1: cy, y2: cy, x1: x(a.low ?? a.value), x2: x(a.high ?? a.value) }),
        svg("line", { class: "whisker", x1: cx, x2: cx, y1: y(b.low ?? b.value), y2: y(b.high ?? b.value) }),
        a.high === null ? svg("path", { class: "whisker unbounded", d: `M${cx} ${cy}h20m-4 -3l4 3l-4 3` }) : "",
        b.high === null ? svg("path", { class: "whisker unbounded", d: `M${cx} ${cy}v-20m-3 4l3 -4l3 4` }) : "",
        svg("circle", { class: "dot", cx, cy, r: 5.5 }),
        ringed ? svg("circle", { class: "line answer", cx, cy, r: 10 }) : "",
      );
      mark.addEventListener("pointerenter", () => readout.replaceChildren(figures.replaceAll("\n", " · ")));
      marks.push(painted(mark, tone || seriesColour(series)));
    }
    // A label need not repeat the axis, except among the uneven values that a tuning tried.
    const labelled = shown
      .map((point) => ({ ...point, label: point.tone ? point.label : withoutPrefix(point.label, point.a.short) }))
      .filter(({ label }) => label);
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
  const note = `Not drawn, for lack of a value: ${lacking} of ${points.length} cases.`;
  return html("div", "", lacking ? html("p", "doubtful", note) : null, plot, readout);
}

/** @param {string} label @param {string} value */
function withoutPrefix(label, value) {
  return `${label} `.startsWith(`${value} `) ? label.slice(value.length + 1) : label;
}

/** @param {string} label */
function labelWidth(label) {
  if (!ruler) {
    return Infinity;
  }
  ruler.font = "11.5px system-ui, sans-serif";
  return ruler.measureText(label).width + 4;
}

/**
 * Labels each point on the first side that is free. A point with none still has its tooltip.
 * @param {{x: number, y: number, label: string, colour: string}[]} points
 * @param {number} width
 */
function pointLabels(points, width) {
  const taken = points.map(({ x, y }) => ({ left: x - 5, right: x + 5, y: y + 4 }));
  return points.flatMap(({ x, y, label, colour }) => {
    const length = labelWidth(label);
    const free = [y - 9, y + 17]
      .flatMap((line) => [x + 7, x - 7 - length].map((left) => ({ left, right: left + length, y: line })))
      .filter((box) => box.left > PLOT.left && box.right < width && box.y > 10 && box.y < CURVE_HEIGHT - PLOT.bottom)
      .find((box) =>
        taken.every((other) => other.right < box.left || other.left > box.right || Math.abs(other.y - box.y) > 14),
      );
    if (!free) {
      return [];
    }
    taken.push(free);
    return [painted(svg("text", { class: "label", x: free.left, y: free.y }, label), colour)];
  });
}
