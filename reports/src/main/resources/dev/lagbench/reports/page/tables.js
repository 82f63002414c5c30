// The blocks that are mostly words.
import { breakable, html, link } from "./dom.js";

const LONG_CELL = 24;

/** @param {TableBlock} block */
export function table({ align, rows }) {
  const lines = rows.map((row, index) =>
    html(
      "tr",
      "",
      ...row.map(({ text, tone }, column) => {
        const side = align[column] === "r" ? "right" : "";
        const long = text.length > LONG_CELL ? "long" : "";
        const cell = index ? html("td", `${side} ${tone} ${long}`, text) : html("th", side, ...breakable(text));
        cell.colSpan = row.length === 1 ? align.length : 1;
        cell.dataset.heading = rows[0][column]?.text ?? "";
        return cell;
      }),
    ),
  );
  const grid = html("table", "", html("thead", "", lines[0]), html("tbody", "", ...lines.slice(1)));
  const frame = html("div", "scroll", grid);
  // A figure that is cut at the edge reads as another figure, so on a phone the rows of a wide table wrap.
  const fit = () => {
    grid.classList.remove("wrapped");
    grid.classList.toggle("wrapped", frame.scrollWidth > frame.clientWidth);
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
  return frame;
}

/** @param {NotesBlock} block */
export function notes({ rows }) {
  return html(
    "dl",
    "notes",
    ...rows.flatMap(([label, words]) => [
      html("dt", `strong ${label.tone}`, label.text),
      html("dd", words.tone, words.text),
    ]),
  );
}

/** @param {Words} verdict */
export function badge({ text, tone }) {
  return html("span", `badge ${tone}`, html("span", "", text));
}

/**
 * @param {ScenarioBlock} block
 * @param {Node[]} details
 */
export function scenario({ verdict, name, folder, outcome }, details) {
  const heading = folder === null ? name : link(`./${encodeURIComponent(folder)}/report.html`, name);
  const title = html(
    "div",
    "title",
    badge(verdict),
    html("div", "", html("h2", "", heading), html("p", "faint", outcome)),
  );
  return html("div", "scenario stack", title, ...details);
}

/**
 * @param {string} title
 * @param {Node} content
 */
export function folded(title, content) {
  return html("details", "", html("summary", "faint", title), content);
}
