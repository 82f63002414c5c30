// Gives node:dgram handles that send and receive frames.
import { ADDRESS_BYTES, decodeAddress, encodeAddress, endpoint, Ports } from "./addresses.mjs";
import { binding, delegate, errors } from "./bindings.mjs";
import { Kind } from "./channel.mjs";
import { Handle } from "./handle.mjs";

const LONGEST_DATAGRAM = 65_507;

/** Linux's default. */
const BUFFER_BYTES = 212_992;

/** @type {Ports<UdpHandle>} */
const bound = new Ports();

class UdpHandle extends Handle {
  #bufferBytes = BUFFER_BYTES;

  /** @type {(address: string, port: number) => number} */
  bind(address, port) {
    if (bound.has(Number(port))) {
      return errors.UV_EADDRINUSE;
    }
    this.local = endpoint(address, Number(port) || bound.free());
    bound.set(this.local.port, this);
    this.loop.send(Kind.BIND, this.local.port);
    return 0;
  }

  /** @type {(address: string, port: number) => number} */
  connect(address, port) {
    this.peer = endpoint(address, port);
    return 0;
  }

  disconnect() {
    this.peer = undefined;
    return 0;
  }

  recvStart() {
    this.setActive(true);
    return 0;
  }

  recvStop() {
    this.setActive(false);
    return 0;
  }

  /**
   * One more than the length tells Node that it has been sent already.
   * @type {(request: unknown, parts: Uint8Array[], count: number, port: number, address: string) => number}
   */
  send(_request, parts, _count, port, address) {
    const to = this.peer ?? { address, port };
    const payload = Buffer.concat([encodeAddress(to.address), ...parts]);
    const length = payload.length - ADDRESS_BYTES;
    if (length > LONGEST_DATAGRAM) {
      return errors.UV_EMSGSIZE;
    }
    this.loop.send(Kind.DATAGRAM, this.local.port, to.port, payload);
    return length + 1;
  }

  /** @param {number} bytes zero to ask */
  bufferSize(bytes) {
    this.#bufferBytes = bytes || this.#bufferBytes;
    return this.#bufferBytes;
  }

  /** @param {() => void} [closed] */
  close(closed) {
    if (bound.delete(this.local.port)) {
      this.loop.send(Kind.UNBIND, this.local.port);
    }
    super.close(closed);
  }

  /** @param {import("./channel.mjs").Frame} frame */
  arrive({ b: port, payload }) {
    if (!this.peer || this.peer.port === port) {
      // Programs expect a datagram to have an ArrayBuffer of its own.
      const data = Buffer.from(new Uint8Array(payload.subarray(ADDRESS_BYTES)).buffer);
      this.native.onmessage(data.length, this.native, data, endpoint(decodeAddress(payload, this.local.family), port));
    }
  }
}

/** @param {import("./loop.mjs").EventLoop} loop */
export function replaceUdp(loop) {
  const { UDP } = binding("udp_wrap");
  const methods = UDP.prototype;
  for (const option of Object.getOwnPropertyNames(methods).filter((name) => /^set|Membership$/.test(name))) {
    methods[option] = () => 0;
  }
  delegate(UDP, UdpHandle, (native) => new UdpHandle(loop, native));
  Object.assign(methods, { bind6: methods.bind, connect6: methods.connect, send6: methods.send });
  loop.receive(Kind.DATAGRAM, (frame) => bound.get(frame.a)?.arrive(frame));
}
