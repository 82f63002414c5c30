// Chooses what a playback looks at, so that an event fills the view.
import { jumpLength, metresApart, shotTargets } from "./bodies.js";
import { clamp } from "./scale.js";
import { chainStart, unpackSpot } from "./stretch.js";

const NARROWEST_METRES = 1;
const CALM_METRES = 6;
/** The view is this many times as wide as the furthest thing is from its centre. */
const FRAME_MARGIN = 2.8;

/**
 * @param {ReturnType<typeof import("./bodies.js").bodiesOf>} bodies
 * @param {Incident | undefined} incident
 */
export function cameraOn(bodies, incident) {
  const subject = bodies.subjectOf(incident);
  const targets = shotTargets(incident);
  const site = targets[0] ?? unpackSpot(incident?.jump?.[1] ?? [0, 0]);
  /** @param {number} sample */
  const drawnAt = (sample) => subject?.drawn.get(sample) ?? subject?.actual.get(sample) ?? site;
  /** The true position is followed, so that a jump of the drawn one stays a jump. @param {number} sample */
  const anchorAt = (sample) => subject?.actual.get(sample) ?? drawnAt(sample);
  /** @param {number} sample */
  const reachAt = (sample) =>
    Math.max(...[drawnAt(sample), subject?.predicted.get(sample)].map((spot) => metresApart(spot, anchorAt(sample))));

  /** @param {Incident} event */
  function reachOf(event) {
    const after = bodies.sampleAfter(event.at);
    return Math.max(
      jumpLength(event),
      ...targets.map((spot) => metresApart(spot, anchorAt(after))),
      bodies.samplesIn(chainStart(event), after).reduce((most, sample) => Math.max(most, reachAt(sample)), 0),
    );
  }
  const least = incident ? Math.max(NARROWEST_METRES, reachOf(incident) * FRAME_MARGIN) : CALM_METRES;

  return {
    subject,
    /** The width of view, in metres, that holds the event and the present error. @param {number} sample */
    room: (sample) => Math.max(least, reachAt(sample) * FRAME_MARGIN),
    /**
     * At any scale, the subject stays in view as they are drawn.
     * @type {(sample: number, metres: number) => Spot}
     */
    centre(sample, metres) {
      const [anchor, drawn, leash] = [anchorAt(sample), drawnAt(sample), metres / FRAME_MARGIN];
      return {
        x: clamp(anchor.x, drawn.x - leash, drawn.x + leash),
        z: clamp(anchor.z, drawn.z - leash, drawn.z + leash),
      };
    },
  };
}
