// The players of a stretch: where each was drawn, and where they really were.
import { indexAt, unpack, unpackSpot, unpackTrack } from "./stretch.js";

/** A body further than this from where an event happened is not the one that it happened to. */
const NEAR_METRES = 5;

/**
 * @param {Spot | undefined} one
 * @param {Spot | undefined} other
 */
export function metresApart(one, other) {
  return one && other ? Math.hypot(one.x - other.x, one.z - other.z) : 0;
}

/**
 * How far an event moved somebody.
 * @param {Incident} incident
 */
export function jumpLength({ jump }) {
  return jump ? metresApart(unpackSpot(jump[0]), unpackSpot(jump[1])) : 0;
}

/**
 * The places at which the ends had a shot's target.
 * @param {Incident | undefined} incident
 */
export function shotTargets(incident) {
  const shot = incident?.shot;
  return [shot?.seen, shot?.judged, shot?.own].flatMap((spot) => (spot ? [unpackSpot(spot)] : []));
}

/**
 * @param {Stretch} stretch
 * @param {boolean} serverless
 */
export function bodiesOf(stretch, serverless) {
  const times = unpack(stretch.samples);
  /** @param {PackedTrack} packed */
  const track = (packed) => unpackTrack(packed, times);
  /** @type {Figure} */
  const me = {
    name: "the player",
    drawn: track(stretch.drawn),
    predicted: track(stretch.predicted),
    // Under a model whose ends share no ticks, there is only the present to compare with.
    actual: track(stretch.sameTick.x ? stretch.sameTick : stretch.server),
  };
  /** @type {Figure[]} */
  const others = stretch.others.map(({ name, drawn, actual }) => ({
    name,
    drawn: track(drawn),
    predicted: new Map(),
    actual: track(actual),
  }));
  /** @param {number} time */
  const sampleAt = (time) => times[Math.max(0, indexAt(times, time))];
  /** The first sample that shows what an event did. @param {number} time */
  const sampleAfter = (time) => times[indexAt(times, time) + 1] ?? time;

  /**
   * Whom an event moved or concerned; nobody, if they are not among those recorded.
   * @param {Incident | undefined} incident
   * @returns {Figure | undefined}
   */
  function subjectOf(incident) {
    if (!incident) {
      return me;
    }
    const after = sampleAfter(incident.at);
    const where = serverless && incident.jump ? unpackSpot(incident.jump[1]) : shotTargets(incident)[0];
    if (where) {
      /** @param {Figure} body */
      const away = ({ drawn }) => (drawn.has(after) ? metresApart(drawn.get(after), where) : Infinity);
      return (incident.shot ? others : [me, ...others])
        .filter((body) => away(body) < NEAR_METRES)
        .sort((a, b) => away(a) - away(b))[0];
    }
    const before = sampleAt(incident.at - 1);
    /** @param {Figure} body */
    const error = ({ drawn, actual }) => metresApart(drawn.get(before), actual.get(before));
    return incident.kind === "starvation" ? ([...others].sort((a, b) => error(b) - error(a))[0] ?? me) : me;
  }

  return {
    times,
    me,
    others,
    server: track(stretch.server),
    sampleAt,
    sampleAfter,
    subjectOf,
    /** @type {(from: number, to: number) => number[]} */
    samplesIn: (from, to) => times.slice(Math.max(0, indexAt(times, from)), indexAt(times, to) + 1),
  };
}
