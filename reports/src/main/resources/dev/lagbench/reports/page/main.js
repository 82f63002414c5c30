// Draws the page from its data.
import { bars, expectations } from "./bars.js";
import { curves } from "./curves.js";
import { breakable, html, link } from "./dom.js";
import { heat } from "./heat.js";
import { percentiles } from "./percentiles.js";
import { playbacks } from "./playback.js";
import { recordedRun } from "./run.js";
import { badge, folded, notes, scenario, table } from "./tables.js";

/**
 * @param {Block} block
 * @returns {HTMLElement}
 */
function render(block) {
  switch (block.kind) {
    case "text":
      return html("p", block.tone, block.text);
    case "table":
      return table(block);
    case "notes":
      return notes(block);
    case "folded":
      return folded(block.title, render(block.block));
    case "scenario":
      return scenario(block, block.blocks.map(render));
    case "expectations":
      return expectations(block);
    case "bars":
      return bars(block);
    case "percentiles":
      return percentiles(block);
    case "curves":
      return curves(block);
    case "heat":
      return heat(block);
    case "run":
      return recordedRun(block);
    case "playbacks":
      return playbacks(block);
  }
}

/** @type {Page} */
const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
const contents = html("nav", "");
const sections = page.sections.map(({ title, lead, blocks }) => {
  const section = html(
    "section",
    "",
    html("div", "", html("h2", "", title), html("p", "small", lead)),
    ...blocks.map(render),
  );
  section.id = title.toLowerCase().replace(/\W+/g, "-");
  contents.append(link(`#${section.id}`, title));
  return section;
});
document.title = `${page.title} · Lagbench`;
document.body.append(
  html(
    "header",
    "",
    page.indexed ? html("p", "back", link("../index.html", "← All scenarios")) : null,
    html("div", "title", badge(page.verdict), html("h1", "", ...breakable(page.title))),
    html("p", "outcome", page.outcome),
    page.why ? html("p", `why ${page.verdict.tone}`, page.why) : null,
    html("p", "faint", page.detail),
    sections.length > 2 ? contents : null,
  ),
  html("main", "", ...sections),
  html("footer", "small", `Lagbench ${page.version}`),
);
