// The layer between Node's own JavaScript and the system. Replacing it leaves net, dgram and dns as they are, with
// their checks and events, and leaves them no other way out.

/** @type {(name: string) => any} */
export const binding = Reflect.get(process, "binding");

/**
 * The numbers of libuv's errors, such as UV_ECONNRESET.
 * @type {Record<string, number>}
 */
export const errors = binding("uv");

/**
 * Has a method go through a function, which is given the real call and the arguments, and may change those first.
 * @param {any} owner
 * @param {string} name
 * @param {(proceed: () => any, args: any[], self: any) => unknown} around
 */
export function intercept(owner, name, around) {
  if (typeof owner?.[name] === "function") {
    owner[name] = new Proxy(owner[name], {
      apply: (real, self, args) => around(() => Reflect.apply(real, self, args), args, self),
    });
  }
}

/**
 * Has each handle of a native class pass its calls to a stand-in of its own, for every method that both have.
 * @template {object} T
 * @param {{prototype: any}} native
 * @param {{prototype: T}} standIn
 * @param {(handle: any) => T} create
 * @returns {(handle: object) => T} finds a handle's stand-in
 */
export function delegate(native, standIn, create) {
  const key = Symbol("stand-in");
  /** @param {any} handle */
  const find = (handle) => (handle[key] ??= create(handle));
  const names = [standIn.prototype, Object.getPrototypeOf(standIn.prototype)].flatMap(Object.getOwnPropertyNames);
  for (const name of names.filter((each) => each !== "constructor" && each in native.prototype)) {
    /** @type {(this: object, ...args: unknown[]) => unknown} */
    const value = function (...args) {
      return find(this)[name](...args);
    };
    Object.defineProperty(native.prototype, name, { value, writable: true, configurable: true });
  }
  return find;
}
