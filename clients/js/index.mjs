export { Declarations } from "./declarations.mjs";
export { useVirtualTime } from "./end-time.mjs";
export { serveGame } from "./game.mjs";
export { serve } from "./lines.mjs";
export { serveNetcode } from "./netcode.mjs";
export { Node } from "./node.mjs";
export { Controls, POSITION, State } from "./state.mjs";
export { NOBODY, Step, World } from "./steps.mjs";

/** @typedef {import("./netcode.mjs").End} End */
/** @typedef {import("./node.mjs").Data} Data */
/** @typedef {import("./node.mjs").Press} Press */
