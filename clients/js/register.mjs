// The bench has Node load this first, so that "lagbench" resolves with nothing installed.
import module from "node:module";
import { resolve } from "./resolve.mjs";

// Where Node has it, this spares the thread that register starts.
const { registerHooks } = /** @type {{ registerHooks?: Function }} */ (module);
if (registerHooks) {
  registerHooks({ resolve });
} else {
  module.register("./resolve.mjs", import.meta.url);
}
