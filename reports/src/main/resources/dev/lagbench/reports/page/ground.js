// One player from above at one moment: where they were drawn, predicted, and on the server.
import { drawing, painted, svg } from "./dom.js";
import { figure, moment, multiples, roundStep } from "./scale.js";
import { indexAt, unpackTrack } from "./stretch.js";

const GROUND_HEIGHT = 340;
const TRAIL_MS = 1500;
const CAPTION_MS = 700;
const NEIGHBOUR_GONE_MS = 200;
const NARROWEST_METRES = 6;

/**
 * The points of a track within a span of time.
 * @param {Track} track
 * @param {number} from
 * @param {number} to
 */
function between({ at, x, z }, from, to) {
  const first = indexAt(at, from) + 1;
  return x.slice(first, indexAt(at, to) + 1).map((east, i) => ({ x: east, z: z[first + i] }));
}

/** @param {Clip} clip */
export function ground({ stretch, walls }) {
  const [server, predicted, drawn] = [stretch.server, stretch.predicted, stretch.drawn].map(unpackTrack);
  const others = stretch.others.map(unpackTrack);
  const content = svg("g", {});
  const shown = { time: stretch.start, metres: NARROWEST_METRES, width: 0 };
  const element = drawing(GROUND_HEIGHT, "The player from above", (width) => {
    shown.width = width;
    draw();
    return [content];
  });
  element.className = "ground";

  /**
   * The camera follows an average, so that a jump of the player stays a jump on the screen.
   * @param {number} time
   */
  function camera(time) {
    const sum = { x: 0, z: 0, weight: 0 };
    for (const { at, x, z } of [server, drawn]) {
      for (let i = Math.max(0, indexAt(at, time - TRAIL_MS)); i <= indexAt(at, time + TRAIL_MS); i++) {
        const weight = Math.max(1e-6, 1 - Math.abs(at[i] - time) / TRAIL_MS) ** 2;
        sum.x += x[i] * weight;
        sum.z += z[i] * weight;
        sum.weight += weight;
      }
    }
    return { x: sum.x / sum.weight || 0, z: sum.z / sum.weight || 0 };
  }

  function draw() {
    const { time, metres, width } = shown;
    const centre = camera(time);
    const scale = Math.min(width, GROUND_HEIGHT) / metres;
    if (!scale) {
      return;
    }
    /** @param {number} east */
    const x = (east) => width / 2 + (east - centre.x) * scale;
    /** @param {number} north */
    const y = (north) => GROUND_HEIGHT / 2 - (north - centre.z) * scale;
    const step = roundStep(metres, 8);
    const reach = Math.max(width, GROUND_HEIGHT) / 2 / scale;
    const grid = [
      ...multiples(centre.x - reach, centre.x + reach, step).map((east) => `M${x(east)} 0V${GROUND_HEIGHT}`),
      ...multiples(centre.z - reach, centre.z + reach, step).map((north) => `M0 ${y(north)}H${width}`),
    ];
    /** @type {(track: Track, trail: number, style: string, r: number) => SVGElement} */
    const body = (track, trail, style, r) => {
      const points = between(track, time - trail, time);
      const last = points.at(-1);
      const path = style === "other" ? "" : points.map((point) => `${x(point.x)},${y(point.z)}`).join(" ");
      return svg(
        "g",
        {},
        svg("polyline", { class: `trail trail-${style}`, points: path }),
        last ? svg("circle", { class: style, cx: x(last.x), cy: y(last.z), r }) : "",
      );
    };
    const latest = stretch.incidents.filter(({ at }) => at <= time && at > time - CAPTION_MS).at(-1);
    const recent = stretch.incidents.find(({ at }) => at === latest?.at);
    content.replaceChildren(
      svg("path", { class: "rule", d: grid.join("") }),
      svg("path", { class: "wall", d: walls.map(([a, b, c, d]) => `M${x(a)} ${y(b)}L${x(c)} ${y(d)}`).join("") }),
      ...others.map((track) => body(track, NEIGHBOUR_GONE_MS, "other", 5)),
      painted(body(server, TRAIL_MS, "server", 12), "c2"),
      painted(body(predicted, TRAIL_MS, "predicted", 8), "c1"),
      painted(body(drawn, TRAIL_MS, "dot", 6), "c0"),
      svg("text", { class: "label strong", x: 10, y: 20 }, recent?.title ?? ""),
      svg("text", { class: "label clock", x: 10, y: GROUND_HEIGHT - 10 }, moment(time, 2)),
      svg("text", { x: width - 10, y: GROUND_HEIGHT - 10, "text-anchor": "end" }, `squares of ${figure(step, "m")}`),
    );
  }

  /** The width of view, in metres, that keeps the player in sight throughout. */
  function room() {
    let most = 0;
    for (let time = stretch.start; time < stretch.end; time += 250) {
      const centre = camera(time);
      for (const point of [server, drawn, predicted].flatMap((track) => between(track, time - 250, time))) {
        most = Math.max(most, Math.abs(point.x - centre.x), Math.abs(point.z - centre.z));
      }
    }
    return Math.max(NARROWEST_METRES, most * 2.2);
  }

  return {
    element,
    room,
    /** @type {(time: number, metres: number) => void} */
    show(time, metres) {
      Object.assign(shown, { time, metres });
      draw();
    },
  };
}
