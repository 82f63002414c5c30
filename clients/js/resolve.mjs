/**
 * Resolves "lagbench" to the client that came with the bench, which is sure to speak its version.
 * @template Context, Result
 * @param {string} specifier
 * @param {Context} context
 * @param {(specifier: string, context: Context) => Result} next
 */
export function resolve(specifier, context, next) {
  return specifier === "lagbench"
    ? { url: new URL("index.mjs", import.meta.url).href, shortCircuit: true }
    : next(specifier, context);
}
