// What the stand-ins for Node's UDP and TCP handles have in common.
import { endpoint } from "./addresses.mjs";
import { errors } from "./bindings.mjs";

export class Handle {
  local = endpoint("0.0.0.0", 0);

  /** @type {import("./addresses.mjs").Endpoint | undefined} */
  peer;

  #referenced = true;
  #active = false;

  /**
   * @param {import("./loop.mjs").EventLoop} loop
   * @param {any} native Node's own handle, which never gets a socket
   */
  constructor(loop, native) {
    this.loop = loop;
    this.native = native;
  }

  /** @param {boolean} active whether it waits for anything */
  setActive(active) {
    this.#active = active;
    this.loop.keepAlive(this, active && this.#referenced);
  }

  ref() {
    this.#referenced = true;
    this.setActive(this.#active);
  }

  unref() {
    this.#referenced = false;
    this.setActive(this.#active);
  }

  hasRef() {
    return this.#referenced;
  }

  /** @param {object} result */
  getsockname(result) {
    Object.assign(result, this.local);
    return 0;
  }

  /** @param {object} result */
  getpeername(result) {
    Object.assign(result, this.peer);
    return this.peer ? 0 : errors.UV_ENOTCONN;
  }

  open() {
    this.loop.unsupported("it used a socket that was opened elsewhere");
  }

  /** @param {() => void} [closed] */
  close(closed) {
    this.setActive(false);
    // The native method is further up the chain than the one that leads here.
    Object.getPrototypeOf(Object.getPrototypeOf(this.native)).close.call(this.native);
    if (closed) {
      this.loop.soon(closed);
    }
  }
}
