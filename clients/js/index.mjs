export { serve } from "./lines.mjs";
export { serveGame } from "./game.mjs";
export { Declarations } from "./declarations.mjs";
export { Controls, POSITION, State } from "./state.mjs";
export { NOBODY, Step, World } from "./steps.mjs";
