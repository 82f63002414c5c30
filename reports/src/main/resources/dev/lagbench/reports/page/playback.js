// Plays clips side by side on one clock and at one scale.
import { button, chooser, html, legend } from "./dom.js";
import { ground } from "./ground.js";
import { clamp } from "./scale.js";
import { chainStart, indexAt } from "./stretch.js";

const SPEEDS = [1, 0.5, 0.25, 0.1];
const MAGNIFICATIONS = [1, 1 / 16, 0.25, 4, 16];
/** A replay begins this long before the chain does, and runs this long past the event. */
const REPLAY_MARGIN_MS = 300;

/**
 * @param {Clip[]} clips
 * @param {PlaybackChoices} choices which it keeps up to date
 * @param {(time: number) => void} onTime hears the time of the first clip
 */
export function player(clips, choices, onTime) {
  const grounds = clips.map(ground);
  const { start, focus, incidents } = clips[0].stretch;
  const { times, sampleAfter } = grounds[0].bodies;
  const length = Math.max(...clips.map(({ stretch }) => stretch.end - stretch.start));
  const state = { elapsed: 0, frame: 0, event: incidents.find(({ at }) => at === focus) };
  const slider = html("input", "");
  Object.assign(slider, { type: "range", min: 0, max: length, step: 1, ariaLabel: "Time" });
  slider.addEventListener("input", () => seek(start + slider.valueAsNumber));
  const toggle = button("Play", () => (state.frame ? pause() : play(state.elapsed % length, length)));
  toggle.className = "play";

  /** @param {number} time */
  function seek(time) {
    state.elapsed = clamp(time - start, 0, length);
    slider.valueAsNumber = state.elapsed;
    const moments = clips.map(({ stretch }) => Math.min(stretch.end, stretch.start + state.elapsed));
    const room = Math.max(...grounds.map((each, i) => each.room(moments[i])));
    grounds.forEach((each, i) => {
      each.show(moments[i], room / MAGNIFICATIONS[choices.scale]);
    });
    onTime(start + state.elapsed);
  }

  function pause() {
    cancelAnimationFrame(state.frame);
    state.frame = 0;
    toggle.textContent = "Play";
  }

  /**
   * Both are counted from the clip's start.
   * @param {number} from
   * @param {number} until
   */
  function play(from, until) {
    pause();
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      seek(start + Math.min(until, state.elapsed + (now - before) * SPEEDS[choices.speed]));
      before = now;
      state.frame = requestAnimationFrame(advance);
      if (state.elapsed >= Math.min(until, length) || !toggle.isConnected) {
        pause();
      }
    };
    state.elapsed = Math.max(0, from);
    toggle.textContent = "Pause";
    advance();
  }

  function replay() {
    if (state.event) {
      play(chainStart(state.event) - REPLAY_MARGIN_MS - start, state.event.at + REPLAY_MARGIN_MS - start);
    }
  }

  /** @param {number} ticks */
  function step(ticks) {
    pause();
    seek(times[clamp(indexAt(times, start + state.elapsed) + ticks, 0, times.length - 1)]);
  }

  const views = clips.map(({ label, run, stretch }, i) => {
    const caption = html("figcaption", "", html("h3", "", label), html("p", "small", `run ${run}, ${stretch.label}`));
    return html("figure", "stack", label ? caption : null, grounds[i].element);
  });
  const speeds = SPEEDS.map((speed) => `${speed}×`);
  const scales = MAGNIFICATIONS.map((factor) =>
    factor === 1 ? "fit" : factor < 1 ? `1/${1 / factor}×` : `${factor}×`,
  );
  const element = html(
    "div",
    "stack playback",
    html("div", "controls", toggle, state.event ? button("Replay this event", replay) : null, slider),
    html(
      "div",
      "controls",
      button("− tick", () => step(-1)),
      button("+ tick", () => step(1)),
      chooser("Speed", speeds, choices.speed, (index) => {
        choices.speed = index;
      }),
      chooser("Scale", scales, choices.scale, (index) => {
        choices.scale = index;
        seek(start + state.elapsed);
      }),
    ),
    html("div", clips.length === 3 ? "grid" : "grid wide", ...views),
    playbackKey(clips),
  );
  seek(sampleAfter(focus));
  return {
    element,
    seek,
    /** Frames an event, and shows what it did. @param {Incident} incident */
    show(incident) {
      pause();
      state.event = incident;
      grounds[0].frame(incident);
      seek(sampleAfter(incident.at));
    },
  };
}

/** @param {Clip[]} clips */
function playbackKey(clips) {
  /** @type {[label: string, colour: string, applies: (clip: Clip) => unknown][]} */
  const entries = [
    ["drawn", "c0", () => true],
    ["predicted, while a correction is smoothed", "c1", ({ stretch }) => stretch.predicted.x],
    ["on the server: this player on the same tick, others now", "c2", ({ stretch }) => stretch.sameTick.x],
    ["on the server now", "c2", ({ serverless, stretch }) => !serverless && !stretch.sameTick.x],
    ["on their own peer, on the same frame", "c2", ({ serverless }) => serverless],
    ["this player on the server now", "c5", ({ stretch }) => stretch.sameTick.x],
    ["others as drawn", "c7", ({ stretch }) => stretch.others.some(({ drawn }) => drawn.x)],
  ];
  return legend(entries.filter(([, , applies]) => clips.some(applies)).map(([label, colour]) => [label, colour]));
}

/** @param {PlaybacksBlock} block */
export function playbacks({ clips }) {
  return player(clips, { speed: 0, scale: 0 }, () => {}).element;
}
