// Percentile plots. Each step to the right adds a nine, so the tail gets most of the room.
import { horizontalMark, PLOT, verticalAxis } from "./axes.js";
import { drawing, html, legend, painted, seriesColour, svg } from "./dom.js";
import { clamp, figure, linear } from "./scale.js";

const PERCENTILES_HEIGHT = 190;
const NINES = ["p50", "p90", "p99", "p99.9", "p99.99"];

/** @param {PercentilesBlock} block */
export function percentiles({ labels, plots }) {
  const key = labels.length > 1 ? legend(labels.map((label, i) => [label, seriesColour(i)])) : null;
  return html("div", "stack", key, html("div", "grid", ...plots.map(percentilePlot)));
}

/** @param {PercentilePlot} plot */
function percentilePlot({ name, help, unit, summary, curves }) {
  const end = Math.max(1, ...curves.map(({ nines }) => Math.ceil(nines[nines.length - 1])));
  const readout = html("p", "small readout", summary);
  const cursor = svg("line", {
    class: "limit",
    y1: PLOT.top,
    y2: PERCENTILES_HEIGHT - PLOT.bottom,
    visibility: "hidden",
  });
  /** @param {number} width */
  const across = (width) => linear(0, end, PLOT.left, width - PLOT.right);
  const frame = drawing(PERCENTILES_HEIGHT, `Percentiles of ${name}. ${summary}`, (width) => {
    const x = across(width);
    const { y, marks } = verticalAxis(
      curves.flatMap(({ values }) => values),
      unit,
      width,
      PERCENTILES_HEIGHT,
    );
    const lines = curves.map(({ series, nines, values }) => {
      const points = nines.map((nine, i) => `${x(nine)},${y(values[i])}`).join(" ");
      const last = { class: "dot", cx: x(nines[nines.length - 1]), cy: y(values[values.length - 1]), r: 3.5 };
      return painted(
        svg("g", {}, svg("polyline", { class: "line", points }), svg("circle", last)),
        seriesColour(series),
      );
    });
    const columns = NINES.slice(0, end + 1).map((label, i) =>
      horizontalMark(x(i || Math.log10(2)), label, PERCENTILES_HEIGHT),
    );
    return [...marks, ...columns, ...lines, cursor];
  });
  frame.addEventListener("pointermove", (event) => {
    const box = frame.getBoundingClientRect();
    const pointed = clamp(linear(PLOT.left, box.width - PLOT.right, 0, end)(event.clientX - box.left), 0, end);
    const at = curves
      .flatMap(({ nines }) => nines)
      .reduce((a, b) => (Math.abs(b - pointed) < Math.abs(a - pointed) ? b : a));
    cursor.setAttribute("transform", `translate(${across(box.width)(at)})`);
    cursor.setAttribute("visibility", "visible");
    const found = curves.filter(({ nines }) => nines.includes(at));
    const entries = found.map(
      ({ series, nines, values }) =>
        /** @type {[string, string]} */ ([figure(values[nines.indexOf(at)], unit), seriesColour(series)]),
    );
    const key = legend(entries);
    key.prepend(`p${Number((100 - 100 / 10 ** at).toFixed(Math.ceil(at)))}`);
    readout.replaceChildren(key);
  });
  frame.addEventListener("pointerleave", () => {
    cursor.setAttribute("visibility", "hidden");
    readout.replaceChildren(summary);
  });
  const caption = html(
    "figcaption",
    "",
    html("h3", "", unit === "ticks" ? `${name}, in ticks` : name),
    html("p", "small readout", help),
  );
  return html("figure", "", caption, frame, readout);
}
