// No name is ever looked up. Node reads numeric addresses by itself, and localhost is known here.
import { binding, errors } from "./bindings.mjs";

/** @param {(name: string) => void} failed hears each name that was refused */
export function replaceLookups(failed) {
  const resolver = binding("cares_wrap");
  /** @type {(request: any, ...results: unknown[]) => number} */
  const answer = (request, ...results) => {
    setImmediate(() => request.oncomplete(...results));
    return 0;
  };
  /** @type {(error: unknown) => (request: unknown, name: string) => number} */
  const refuseWith = (error) => (request, name) => {
    failed(name);
    return answer(request, error);
  };
  /** @type {(request: unknown, name: string, family: number) => number} */
  resolver.getaddrinfo = (request, name, family) =>
    /^localhost\.?$/i.test(name)
      ? answer(request, 0, [family === 6 ? "::1" : "127.0.0.1"])
      : refuseWith(errors.UV_EAI_NONAME)(request, name);
  resolver.getnameinfo = refuseWith(errors.UV_EAI_NONAME);
  const queries = resolver.ChannelWrap.prototype;
  for (const name of Object.getOwnPropertyNames(queries).filter((each) => /^query|^getHostBy/.test(each))) {
    queries[name] = refuseWith("ENOTFOUND");
  }
}
