// Plays clips side by side on one clock and at one scale.
import { button, chooser, html, legend } from "./dom.js";
import { ground } from "./ground.js";
import { clamp } from "./scale.js";
import { AFTERMATH_MS } from "./stretch.js";

const SPEEDS = [1, 0.5, 0.25, 0.1];
const MAGNIFICATIONS = [0.25, 1, 4, 16];

/**
 * @param {Clip[]} clips
 * @param {(time: number) => void} onTime hears the time of the first clip
 */
export function player(clips, onTime) {
  const grounds = clips.map(ground);
  const room = Math.max(...grounds.map((each) => each.room()));
  const { start, focus } = clips[0].stretch;
  const length = Math.max(...clips.map(({ stretch }) => stretch.end - stretch.start));
  const state = { elapsed: 0, speed: 1, magnification: 1, frame: 0 };
  const slider = html("input", "");
  Object.assign(slider, { type: "range", min: 0, max: length, step: 1, ariaLabel: "Time" });
  slider.addEventListener("input", () => seek(start + slider.valueAsNumber));
  const toggle = button("Play", () => (state.frame ? pause() : play()));
  toggle.className = "play";

  /** @param {number} time */
  function seek(time) {
    state.elapsed = clamp(time - start, 0, length);
    slider.valueAsNumber = state.elapsed;
    clips.forEach(({ stretch }, i) => {
      grounds[i].show(Math.min(stretch.end, stretch.start + state.elapsed), room / state.magnification);
    });
    onTime(start + state.elapsed);
  }

  function pause() {
    cancelAnimationFrame(state.frame);
    state.frame = 0;
    toggle.textContent = "Play";
  }

  function play() {
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      seek(start + state.elapsed + (now - before) * state.speed);
      before = now;
      state.frame = requestAnimationFrame(advance);
      if (state.elapsed >= length || !toggle.isConnected) {
        pause();
      }
    };
    state.elapsed %= length;
    toggle.textContent = "Pause";
    advance();
  }

  const key = legend([
    ["drawn", "c0"],
    ["predicted", "c1"],
  ]);
  key.append(...legend(clips.some(({ serverless }) => !serverless) ? [["on the server", "c2"]] : []).children);
  key.append(...legend(clips.some(({ stretch }) => stretch.others.length) ? [["nearby players", "c7"]] : []).children);
  const views = clips.map(({ label, run, stretch }, i) => {
    const caption = html("figcaption", "", html("h3", "", label), html("p", "small", `run ${run}, ${stretch.label}`));
    return html("figure", "stack", label ? caption : null, grounds[i].element);
  });
  const element = html(
    "div",
    "stack playback",
    html(
      "div",
      "controls",
      toggle,
      slider,
      chooser(
        "Speed",
        SPEEDS.map((speed) => `${speed}×`),
        0,
        (index) => {
          state.speed = SPEEDS[index];
        },
      ),
      chooser(
        "Scale",
        MAGNIFICATIONS.map((factor) => `${factor}×`),
        1,
        (index) => {
          state.magnification = MAGNIFICATIONS[index];
          seek(start + state.elapsed);
        },
      ),
    ),
    html("div", clips.length === 3 ? "grid" : "grid wide", ...views),
    key,
  );
  seek(focus + AFTERMATH_MS);
  return { element, seek };
}

/** @param {PlaybacksBlock} block */
export function playbacks({ clips }) {
  return player(clips, () => {}).element;
}
