// A recorded run: its timeline, the open event and the playback, which follow one another.
import { button, chooser, html } from "./dom.js";
import { typicalEvent } from "./events.js";
import { explanation, linesAround } from "./incident.js";
import { keepPlace, recallPlace } from "./place.js";
import { player } from "./playback.js";
import { timeline } from "./timeline.js";

/** @param {RunBlock} block */
export function recordedRun(block) {
  const labels = block.stretches.map(({ label }) => label);
  const recalled = recallPlace();
  // The page may have been written again since, for another run.
  const earlier = recalled && labels.includes(recalled.label) ? recalled : null;
  const first = earlier ? labels.indexOf(earlier.label) : 0;
  const choices = recalled?.choices ?? { speed: 0, scale: 0 };
  let shown = stretchView(block, block.stretches[first], choices, earlier);
  const holder = html("div", "", shown.element);
  /** @param {number} index */
  function show(index) {
    shown = stretchView(block, block.stretches[index], choices, null);
    holder.replaceChildren(shown.element);
  }
  keepPlace(() => shown.place());
  return html(
    "div",
    "stack",
    labels.length > 1
      ? html("div", "controls", chooser("Showing", labels, first, show))
      : html("p", "small", labels[0]),
    holder,
  );
}

/**
 * @param {RunBlock} block
 * @param {Stretch} stretch
 * @param {PlaybackChoices} choices
 * @param {ReadingPlace | null} earlier
 */
function stretchView({ serverless, walls }, stretch, choices, earlier) {
  const { incidents, label, lines } = stretch;
  const story = html("div", "", html("p", "faint", "There is no event to show here."));
  const position = html("span", "small");
  const printed = html("div", "");
  let opened = 0;
  const lanes = timeline(stretch, serverless, { open, seek: (time) => playback.seek(time) });
  const playback = player([{ label: "", serverless, walls, stretch }], choices, (time) => {
    lanes.point(time);
    printed.replaceChildren(lines.length ? linesAround(lines, time) : "");
  });

  /** @param {number} index */
  function open(index) {
    opened = (index + incidents.length) % incidents.length;
    position.textContent = `event ${opened + 1} of ${incidents.length} explained`;
    story.replaceChildren(explanation(incidents[opened], serverless));
    lanes.show(incidents[opened]);
    playback.show(incidents[opened]);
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
    open(earlier?.event ?? typicalEvent(stretch));
  }
  if (earlier) {
    playback.seek(earlier.time);
    lanes.look(earlier.view.from, earlier.view.to - earlier.view.from);
  }
  // Real programs do not tell the bench where their players are.
  const details = html("div", "grid wide details", side, stretch.samples ? playback.element : printed);
  return {
    element: html("div", "stack", lanes.element, details),
    place: () => ({ label, event: opened, choices, ...lanes.place() }),
  };
}
