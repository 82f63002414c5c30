// After one fetch, V8 optimizes Node's HTTP parser, which is WebAssembly. That costs as much as loading a whole game.
import { createRequire } from "node:module";
import { intercept } from "./bindings.mjs";

/** About how many bytes of code a function runs before it is optimized. What is truly hot still gets there. */
const BUDGET = 100_000_000;

/** The flag is set as late as it can be, since changing any flag makes V8 discard Node's own compiled modules. */
export function optimizeWasmLater() {
  intercept(Reflect.get(globalThis, "WebAssembly"), "compile", (proceed) => {
    createRequire(import.meta.url)("node:v8").setFlagsFromString(`--wasm-tiering-budget=${BUDGET}`);
    return proceed();
  });
}
