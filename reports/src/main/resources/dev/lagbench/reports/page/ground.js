// One moment from above: where each player was drawn, and where they really were.
import { bodiesOf, jumpLength, metresApart } from "./bodies.js";
import { cameraOn } from "./camera.js";
import { drawing, html, painted, svg } from "./dom.js";
import { figure, moment, multiples, roundStep } from "./scale.js";
import { chainStart, unpackSpot } from "./stretch.js";

const GROUND_HEIGHT = 340;
const TRAIL_MS = 1000;
const CAPTION_MS = 700;

/** @typedef {(spot: Spot) => {x: number, y: number}} Projection */

/** @param {Clip} clip */
export function ground({ stretch, walls, serverless }) {
  const bodies = bodiesOf(stretch, serverless);
  const { me, others, server } = bodies;
  const content = svg("g", {});
  const shown = { time: stretch.start, metres: 1, width: 0 };
  let framed = stretch.incidents.find(({ at }) => at === stretch.focus);
  let camera = cameraOn(bodies, framed);
  const picture = drawing(GROUND_HEIGHT, "The players from above", (width) => {
    shown.width = width;
    draw();
    return [content];
  });
  picture.className = "ground";
  const readout = html("p", "small readout error");

  function draw() {
    const { time, metres, width } = shown;
    const sample = bodies.sampleAt(time);
    const centre = camera.centre(sample, metres);
    const scale = Math.min(width, GROUND_HEIGHT) / metres;
    if (!scale) {
      return;
    }
    /** @type {Projection} */
    const pixel = ({ x, z }) => ({
      x: width / 2 + (x - centre.x) * scale,
      y: GROUND_HEIGHT / 2 - (z - centre.z) * scale,
    });
    const step = roundStep(metres, 8);
    const reach = Math.max(width, GROUND_HEIGHT) / 2 / scale;
    const grid = [
      ...multiples(centre.x - reach, centre.x + reach, step).map((x) => `M${pixel({ x, z: 0 }).x} 0V${GROUND_HEIGHT}`),
      ...multiples(centre.z - reach, centre.z + reach, step).map((z) => `M0 ${pixel({ x: 0, z }).y}H${width}`),
    ];
    /** @type {(track: Track, style: string) => SVGElement} */
    const trail = (track, style) =>
      polyline(pixel, `trail ${style}`, ...bodies.samplesIn(time - TRAIL_MS, time).map((each) => track.get(each)));
    /** @type {(body: Figure, style: string, name: string) => SVGElement[]} */
    const pair = ({ drawn, actual }, style, name) => [
      painted(
        svg(
          "g",
          {},
          trail(actual, "wide"),
          marker(pixel, actual.get(sample), "actual", 12, drawn.has(sample) ? "" : name),
        ),
        "c2",
      ),
      polyline(pixel, "gap", drawn.get(sample), actual.get(sample)),
      painted(
        svg("g", {}, trail(drawn, ""), marker(pixel, drawn.get(sample), style, 6, name)),
        style === "dot" ? "c0" : "c7",
      ),
    ];
    const recent = [framed, ...[...stretch.incidents].reverse()].find(
      (event) => event && event.at <= time && event.at > time - CAPTION_MS,
    );
    content.replaceChildren(
      svg("path", { class: "rule", d: grid.join("") }),
      ...walls.map(([a, b, c, d]) => polyline(pixel, "wall", { x: a, z: b }, { x: c, z: d })),
      ...others.flatMap((body) => pair(body, "other", body.name)),
      painted(marker(pixel, server.get(sample), "server", 9), stretch.sameTick.x ? "c5" : "c2"),
      painted(marker(pixel, me.predicted.get(sample), "predicted", 8), "c1"),
      ...pair(me, "dot", ""),
      ...(recent === framed ? jumpMarks(pixel, sample) : []),
      ...(framed?.shot && time >= chainStart(framed) ? shotMarks(pixel, framed.shot) : []),
      svg("text", { class: "label strong", x: 10, y: 20 }, recent?.title ?? ""),
      svg("text", { class: "label clock", x: 10, y: GROUND_HEIGHT - 10 }, moment(time)),
      svg("text", { x: width - 10, y: GROUND_HEIGHT - 10, "text-anchor": "end" }, `squares of ${figure(step, "m")}`),
    );
    readout.textContent = errorInWords(sample);
  }

  /**
   * The jump travels with whoever made it, since a fast player would leave it behind within a tick.
   * @param {Projection} pixel
   * @param {number} sample
   */
  function jumpMarks(pixel, sample) {
    if (!framed?.jump || !jumpLength(framed) || sample < framed.at) {
      return [];
    }
    const [from, to] = framed.jump.map(unpackSpot);
    const now = camera.subject?.predicted.get(sample) ?? camera.subject?.drawn.get(sample) ?? to;
    const before = { x: now.x + from.x - to.x, z: now.z + from.z - to.z };
    const origin = marker(pixel, before, "origin", 4, "moved from here", 28);
    return [painted(svg("g", {}, polyline(pixel, "jump", before, now), origin), "c4")];
  }

  /** @param {number} sample */
  function errorInWords(sample) {
    const body = camera.subject;
    const [drawn, actual] = [body?.drawn.get(sample), body?.actual.get(sample)];
    if (!body || !drawn || !actual) {
      return body === me && !serverless ? "The server has no position for this tick." : "";
    }
    const onServer =
      body === me && stretch.sameTick.x ? "the server had them on the same tick" : "the server has them now";
    const truth = serverless ? "their own peer had them on the same frame" : onServer;
    // Places are kept to the millimetre.
    const error = figure(Number(metresApart(drawn, actual).toFixed(3)), "m");
    // Once an event has put the player right, the error that it mended is the news.
    const moved = framed && sample >= framed.at ? jumpLength(framed) : 0;
    const event = moved ? `The event moved ${body.name} by ${figure(Number(moved.toFixed(3)), "m")}. ` : "";
    return `${event}On this screen, ${body.name} is ${error} from where ${truth}.`;
  }

  return {
    element: html("div", "stack", picture, readout),
    bodies,
    /** @param {number} time */
    room: (time) => camera.room(bodies.sampleAt(time)),
    /** @param {Incident} incident */
    frame(incident) {
      framed = incident;
      camera = cameraOn(bodies, incident);
    },
    /** @type {(time: number, metres: number) => void} */
    show(time, metres) {
      Object.assign(shown, { time, metres });
      draw();
    },
  };
}

/**
 * A line through those of the places that are known.
 * @param {Projection} pixel
 * @param {string} style
 * @param {...(Spot | undefined)} spots
 */
function polyline(pixel, style, ...spots) {
  const points = spots.flatMap((spot) => (spot ? [pixel(spot)] : [])).map(({ x, y }) => `${x},${y}`);
  return svg("polyline", { class: style, points: points.join(" ") });
}

/**
 * @param {Projection} pixel
 * @param {Spot | undefined} spot
 * @param {string} style
 * @param {number} r
 * @param {number} below how far under it the label stands, in pixels
 */
function marker(pixel, spot, style, r, label = "", below = -17) {
  if (!spot) {
    return svg("g", {});
  }
  const { x, y } = pixel(spot);
  const text = label && svg("text", { class: "label", x, y: y + below, "text-anchor": "middle" }, label);
  return svg("g", {}, svg("circle", { class: style, cx: x, cy: y, r }), text);
}

/**
 * @param {Projection} pixel
 * @param {NonNullable<Incident["shot"]>} shot
 */
function shotMarks(pixel, { shooter, seen, judged, own }) {
  const [from, onScreen, onServer, onOwn] = [shooter, seen, judged, own].map((spot) =>
    spot ? unpackSpot(spot) : undefined,
  );
  return [
    painted(polyline(pixel, "jump sight", from, onScreen ?? onServer), "c4"),
    painted(marker(pixel, onScreen, "origin seen", 9, "as seen", -36), "c4"),
    painted(marker(pixel, onServer, "origin judged", 9, "as judged", 30), "c3"),
    painted(marker(pixel, onOwn, "origin own", 9, "own screen", 48), "c1"),
  ];
}
