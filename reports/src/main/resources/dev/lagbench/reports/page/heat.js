// One measure over two varied keys.
import { breakable, chooser, html } from "./dom.js";

/** Short of full colour, so that the figure on it stays legible. */
const HOTTEST = 62;

/** @param {HeatBlock} block */
export function heat(block) {
  const place = html("div", "stack");
  /** @param {number} index */
  const show = (index) => {
    const column = block.columns[index];
    place.replaceChildren(heatKey(column), html("div", "scroll", heatTable(block, column)));
  };
  show(0);
  return html(
    "div",
    "stack",
    html(
      "div",
      "controls",
      chooser(
        "Show",
        block.columns.map(({ name }) => name),
        0,
        show,
      ),
    ),
    place,
  );
}

/** @param {Column} column */
function highest({ estimates }) {
  return estimates.reduce((most, each) => ((each?.value ?? 0) > (most?.value ?? 0) ? each : most), null);
}

/** @param {Column} column */
function heatKey(column) {
  const ramp = html("span", "ramp");
  ramp.style.setProperty("--heat", `${HOTTEST}%`);
  const most = highest(column);
  return html("div", "controls small heat-key", ...(most ? ["0", ramp, most.short] : []));
}

/**
 * @param {HeatBlock} block
 * @param {Column} measure
 */
function heatTable({ down, across, cases }, measure) {
  const { estimates } = measure;
  const most = highest(measure)?.value ?? 1;
  const key = html("th", "strong", across.key);
  key.colSpan = across.values.length;
  const rows = down.values.map((value, row) =>
    html(
      "tr",
      "",
      html("th", "", value),
      ...across.values.map((_, column) => {
        const index = cases.findIndex((each) => each.row === row && each.column === column);
        const estimate = estimates[index];
        const cell = html("td", "", estimate ? `${estimate.short} ${cases[index].mark}` : "n/a");
        cell.title = estimate?.text ?? "";
        cell.style.setProperty("--heat", `${((estimate?.value ?? 0) / most) * HOTTEST}%`);
        return cell;
      }),
    ),
  );
  return html(
    "table",
    "heat",
    html("tr", "", html("th", ""), key),
    html(
      "tr",
      "",
      html("th", "strong", ...breakable(down.key)),
      ...across.values.map((value) => html("th", "", value)),
    ),
    ...rows,
  );
}
