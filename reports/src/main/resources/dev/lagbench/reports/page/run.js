// A recorded run: its timeline, the open event and the playback, which follow one another.
import { button, chooser, html } from "./dom.js";
import { explanation } from "./incident.js";
import { player } from "./playback.js";
import { AFTERMATH_MS } from "./stretch.js";
import { timeline } from "./timeline.js";

/** @param {RunBlock} block */
export function recordedRun(block) {
  const place = html("div", "");
  /** @param {number} index */
  const show = (index) => place.replaceChildren(stretchView(block, block.stretches[index]));
  show(0);
  const labels = block.stretches.map(({ label }) => label);
  return html(
    "div",
    "stack",
    labels.length > 1 ? html("div", "controls", chooser("Showing", labels, 0, show)) : html("p", "small", labels[0]),
    place,
  );
}

/**
 * @param {RunBlock} block
 * @param {Stretch} stretch
 */
function stretchView({ serverless, walls }, stretch) {
  const { incidents } = stretch;
  const story = html("div", "", html("p", "faint", "There is no event to show here."));
  const position = html("span", "small");
  let opened = 0;
  const lanes = timeline(stretch, serverless, { open, seek: (time) => playback.seek(time) });
  const playback = player([{ label: "", serverless, walls, stretch }], lanes.point);

  /** @param {number} index */
  function open(index) {
    opened = (index + incidents.length) % incidents.length;
    position.textContent = `event ${opened + 1} of ${incidents.length}`;
    story.replaceChildren(explanation(incidents[opened], serverless));
    lanes.show(incidents[opened]);
    playback.seek(incidents[opened].at + AFTERMATH_MS);
  }

  const side = html("div", "stack", story);
  if (incidents.length) {
    side.prepend(
      html(
        "div",
        "controls",
        button("Previous", () => open(opened - 1)),
        button("Next", () => open(opened + 1)),
        position,
      ),
    );
    open(incidents.findIndex(({ at }) => at === stretch.focus));
  }
  // Real programs do not tell the bench where their players are.
  const details = stretch.drawn.at.length ? html("div", "grid wide details", side, playback.element) : side;
  return html("div", "stack", lanes.element, details);
}
