// Zooming, panning and clicking on the lanes of one stretch.
import { button, drawing, html, legend, svg } from "./dom.js";
import { HITCH_COLOURS, LANES, timelineLanes } from "./lanes.js";
import { clamp, linear, moment } from "./scale.js";

const NARROWEST_MS = 50;
const LEAST_DRAG = 8;

/**
 * @param {Stretch} stretch
 * @param {boolean} serverless
 * @param {{open: (index: number) => void, seek: (time: number) => void}} act
 */
export function timeline(stretch, serverless, act) {
  const lanes = timelineLanes(stretch, serverless);
  const view = { from: stretch.start, to: stretch.end };
  const content = svg("g", {});
  const selection = svg("rect", { class: "selection", height: lanes.bottom });
  const playhead = svg("line", { class: "playhead", y2: lanes.bottom });
  const range = html("span", "small range");
  /** @type {Incident | undefined} */
  let opened;
  let now = stretch.start;
  let width = 0;
  const frame = drawing(lanes.height, "Packet delays, losses and events over time", (newWidth) => {
    width = newWidth;
    redraw();
    return [content, selection, playhead];
  });
  frame.className = "timeline";

  function redraw() {
    range.textContent = `${moment(view.from, 2)} to ${moment(view.to, 2)}`;
    if (width) {
      content.replaceChildren(...lanes.draw(view, width, opened));
      drawPlayhead();
    }
  }

  /** Moves the playhead, and the view if it would leave that. @param {number} time */
  function point(time) {
    now = time;
    const span = view.to - view.from;
    if (time < view.from || time > view.to) {
      look(time - span / 4, span);
    }
    drawPlayhead();
  }

  function drawPlayhead() {
    playhead.setAttribute(
      "transform",
      `translate(${linear(view.from, view.to, LANES.left, width - LANES.right)(now)})`,
    );
    playhead.setAttribute("visibility", now < view.from || now > view.to ? "hidden" : "visible");
  }

  /**
   * @param {number} centre stays where it is, if it is in view
   * @param {number} factor
   */
  function zoom(centre, factor) {
    const fixed = centre >= view.from && centre <= view.to ? centre : (view.from + view.to) / 2;
    look(fixed - (fixed - view.from) * factor, (view.to - view.from) * factor);
  }

  /**
   * @param {number} from
   * @param {number} length
   */
  function look(from, length) {
    const span = Math.min(stretch.end - stretch.start, Math.max(NARROWEST_MS, length));
    view.from = clamp(from, stretch.start, stretch.end - span);
    view.to = view.from + span;
    redraw();
  }

  /** @param {number} share of the view's width */
  const pan = (share) => look(view.from + (view.to - view.from) * share, view.to - view.from);
  /** @param {number} pixel */
  const timeAt = (pixel) =>
    clamp(linear(LANES.left, width - LANES.right, view.from, view.to)(pixel), view.from, view.to);
  listen(frame, selection, {
    drag: (left, right) => look(timeAt(left), timeAt(right) - timeAt(left)),
    tap: (pixel, event) => (event === null ? act.seek(timeAt(pixel)) : act.open(Number(event))),
    pinch: (pixel, factor) => zoom(timeAt(pixel), factor),
  });
  const controls = html(
    "div",
    "controls",
    button("Zoom in", () => zoom(now, 0.4)),
    button("Zoom out", () => zoom(now, 2.5)),
    button("←", () => pan(-0.5)),
    button("→", () => pan(0.5)),
    button("All", () => look(stretch.start, Infinity)),
    range,
  );
  const key = legend(
    [...new Set(stretch.hitches.map(({ kind }) => kind))].map((kind) => [kind, HITCH_COLOURS[kind] ?? "c7"]),
  );
  key.classList.add("bands");
  key.append(
    stretch.up.lost || stretch.down.lost ? html("span", "", html("b", "bad", "| "), "a lost packet") : "",
    "Packets stand where they were sent. Bars count every event, and a dot opens one. Drag across to zoom.",
  );
  return {
    element: html("div", "stack", controls, frame, key),
    point,
    look,
    place: () => ({ time: now, view }),
    /** @param {Incident} incident */
    show(incident) {
      opened = incident;
      redraw();
    },
  };
}

/**
 * Turns pointer events into gestures, in pixels from the frame's left.
 * @param {HTMLElement} frame
 * @param {SVGElement} selection
 * @param {{drag: (left: number, right: number) => void, tap: (pixel: number, event: string | null) => void, pinch: (pixel: number, factor: number) => void}} on
 */
function listen(frame, selection, on) {
  /** @type {{pixel: number, event: string | null} | null} */
  let down = null;
  /** @param {MouseEvent} event */
  const pixelOf = (event) => event.clientX - frame.getBoundingClientRect().left;
  frame.addEventListener("pointerdown", (event) => {
    down = { pixel: pixelOf(event), event: /** @type {Element} */ (event.target).getAttribute("data-event") };
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => {
    if (down) {
      selection.setAttribute("x", String(Math.min(down.pixel, pixelOf(event))));
      selection.setAttribute("width", String(Math.abs(down.pixel - pixelOf(event))));
    }
  });
  frame.addEventListener("pointerup", (event) => {
    const pixel = pixelOf(event);
    if (down && Math.abs(pixel - down.pixel) >= LEAST_DRAG) {
      on.drag(Math.min(down.pixel, pixel), Math.max(down.pixel, pixel));
    } else if (down) {
      on.tap(pixel, down.event);
    }
  });
  frame.addEventListener("lostpointercapture", () => {
    down = null;
    selection.setAttribute("width", "0");
  });
  // A pinch on a touchpad comes as a wheel with Ctrl. A plain wheel is left to scroll the page.
  frame.addEventListener("wheel", (event) => {
    if (event.ctrlKey) {
      event.preventDefault();
      on.pinch(pixelOf(event), Math.exp(clamp(event.deltaY / 100, -0.5, 0.5)));
    }
  });
}
