// Gives node:net handles that send and receive frames. HTTP, fetch and WebSockets run on top as they are.
import { createRequire } from "node:module";
import { encodeAddress, endpoint, Ports } from "./addresses.mjs";
import { binding, delegate, errors, intercept } from "./bindings.mjs";
import { Kind } from "./channel.mjs";
import { Handle } from "./handle.mjs";

const { TCP, constants } = binding("tcp_wrap");
const { streamBaseState, kReadBytesOrError, kArrayBufferOffset, kBytesWritten, kLastWriteWasAsync } =
  binding("stream_wrap");

/** As much as Node reads at once. */
const LONGEST_WRITE = 65_536;

/** @type {Ports<TcpHandle>} */
const listeners = new Ports();

/** @type {Map<number, TcpHandle>} */
const streams = new Map();
let lastStream = 0;

class TcpHandle extends Handle {
  bytesRead = 0;
  bytesWritten = 0;
  #stream = 0;
  #reading = false;
  #shut = false;
  #encrypted = false;

  /** @type {((status: number) => void) | undefined} */
  #connecting;

  /**
   * Data, or the number of an error or of the end.
   * @type {(Buffer | number)[]}
   */
  #unread = [];

  /** @type {(address: string, port: number) => number} */
  bind(address, port) {
    this.local = endpoint(address, port || listeners.free());
    return 0;
  }

  listen() {
    if (listeners.has(this.local.port)) {
      return errors.UV_EADDRINUSE;
    }
    listeners.set(this.local.port, this);
    this.loop.send(Kind.LISTEN, this.local.port);
    this.setActive(true);
    return 0;
  }

  /** @type {(request: any, address: string, port: number) => number} */
  connect(request, address, port) {
    this.#connecting = (status) => request.oncomplete(status, this.native, request, true, true);
    this.local = endpoint(address.includes(":") ? "::1" : "127.0.0.1", this.local.port || listeners.free());
    this.begin(++lastStream, endpoint(address, port));
    this.loop.send(Kind.CONNECT, this.#stream, port, encodeAddress(address));
    return 0;
  }

  /** @type {(stream: number, peer: import("./addresses.mjs").Endpoint) => void} */
  begin(stream, peer) {
    this.#stream = stream;
    this.peer = peer;
    streams.set(stream, this);
    this.setActive(true);
  }

  /** @param {number} status */
  connected(status) {
    const tell = this.#connecting;
    this.#connecting = undefined;
    if (status === 0) {
      this.#refuseTls();
    }
    tell?.(status);
  }

  /** TLS would write to the native handle. A connection that is refused never gets that far. */
  encrypt() {
    this.#encrypted = true;
    if (this.peer && !this.#connecting) {
      this.#refuseTls();
    }
  }

  #refuseTls() {
    if (this.#encrypted) {
      this.loop.unsupported("it used TLS between a client and the server");
    }
  }

  useUserBuffer() {
    this.loop.unsupported("it gave a socket the option 'onread'");
  }

  readStart() {
    this.#reading = true;
    if (this.#unread.length > 0) {
      this.loop.soon(() => this.#read());
    }
    return 0;
  }

  readStop() {
    this.#reading = false;
    return 0;
  }

  /** @param {Buffer | number} data */
  arrive(data) {
    this.#unread.push(data);
    this.#read();
  }

  #read() {
    const data = this.#reading ? this.#unread.shift() : undefined;
    if (data === undefined) {
      return;
    }
    if (this.#unread.length > 0) {
      this.loop.soon(() => this.#read());
    }
    streamBaseState[kArrayBufferOffset] = 0;
    if (typeof data === "number") {
      this.setActive(false);
      streamBaseState[kReadBytesOrError] = data;
      this.native.onread();
    } else {
      this.bytesRead += data.length;
      streamBaseState[kReadBytesOrError] = data.length;
      // Programs expect what they read to have an ArrayBuffer of its own.
      this.native.onread(new Uint8Array(data).buffer);
    }
  }

  wasReset() {
    streams.delete(this.#stream);
    if (this.#connecting) {
      this.connected(errors.UV_ECONNREFUSED);
    } else {
      this.arrive(errors.UV_ECONNRESET);
    }
  }

  /** @type {(request: unknown, data: Uint8Array) => number} */
  writeBuffer(_request, data) {
    if (!streams.has(this.#stream)) {
      return errors.UV_EPIPE;
    }
    for (let at = 0; at < data.length; at += LONGEST_WRITE) {
      this.loop.send(Kind.WRITE, this.#stream, 0, data.subarray(at, at + LONGEST_WRITE));
    }
    this.bytesWritten += data.length;
    streamBaseState[kBytesWritten] = data.length;
    streamBaseState[kLastWriteWasAsync] = 0;
    return 0;
  }

  /**
   * Unless all are buffers, each chunk is followed by its encoding.
   * @type {(request: unknown, chunks: any[], allBuffers: boolean) => number}
   */
  writev(request, chunks, allBuffers) {
    const parts = allBuffers
      ? chunks
      : chunks.flatMap((chunk, i) => (i % 2 ? [] : [Buffer.from(chunk, chunks[i + 1])]));
    return this.writeBuffer(request, Buffer.concat(parts));
  }

  /** Node takes this error to mean that there is nothing to wait for. */
  shutdown() {
    if (streams.has(this.#stream) && !this.#shut) {
      this.#shut = true;
      this.loop.send(Kind.SHUTDOWN, this.#stream);
    }
    return errors.UV_ENOTCONN;
  }

  /** @param {() => void} [closed] */
  reset(closed) {
    if (streams.delete(this.#stream)) {
      this.loop.send(Kind.RESET, this.#stream);
    }
    this.close(closed);
    return 0;
  }

  /** @param {() => void} [closed] */
  close(closed) {
    if (listeners.get(this.local.port) === this) {
      listeners.delete(this.local.port);
      this.loop.send(Kind.UNLISTEN, this.local.port);
    }
    if (!this.#connecting) {
      this.shutdown();
    }
    streams.delete(this.#stream);
    this.#reading = false;
    super.close(closed);
  }
}

/** @param {import("./loop.mjs").EventLoop} loop */
export function replaceTcp(loop) {
  const find = delegate(TCP, TcpHandle, (native) => new TcpHandle(loop, native));
  const methods = TCP.prototype;
  Object.assign(methods, { bind6: methods.bind, connect6: methods.connect });
  for (const encoding of ["Utf8", "Latin1", "Ascii", "Ucs2"]) {
    /** @type {(this: object, request: unknown, text: string) => number} */
    methods[`write${encoding}String`] = function (request, text) {
      return find(this).writeBuffer(request, Buffer.from(text, /** @type {BufferEncoding} */ (encoding)));
    };
  }
  for (const count of /** @type {const} */ (["bytesRead", "bytesWritten"])) {
    Object.defineProperty(methods, count, {
      get() {
        return find(this)[count];
      },
    });
  }
  // Otherwise Node's HTTP parsers would read from the native handle. TLS accepts no other kind.
  Object.defineProperty(methods, "isStreamBase", { value: false, writable: true });
  intercept(createRequire(import.meta.url)("node:tls").TLSSocket.prototype, "_wrapHandle", (proceed) => {
    methods.isStreamBase = true;
    try {
      const secure = proceed();
      if (secure._parent instanceof TCP) {
        find(secure._parent).encrypt();
      }
      return secure;
    } finally {
      methods.isStreamBase = false;
    }
  });

  /** @type {(stream: number, use: (handle: TcpHandle) => void) => void} */
  const useOrReset = (stream, use) => {
    const handle = streams.get(stream);
    return handle ? use(handle) : loop.send(Kind.RESET, stream);
  };
  loop.receive(Kind.CONNECTED, ({ a }) => useOrReset(a, (handle) => handle.connected(0)));
  loop.receive(Kind.WRITE, ({ a, payload }) => useOrReset(a, (handle) => handle.arrive(payload)));
  loop.receive(Kind.SHUTDOWN, ({ a }) => streams.get(a)?.arrive(errors.UV_EOF));
  loop.receive(Kind.RESET, ({ a }) => streams.get(a)?.wasReset());
  loop.receive(Kind.ACCEPT, ({ a: stream, b: port }) => {
    const listener = listeners.get(port);
    if (!listener) {
      loop.send(Kind.RESET, stream);
      return;
    }
    const accepted = find(new TCP(constants.SOCKET));
    const address = listener.local.family === "IPv6" ? "::ffff:127.0.0.1" : "127.0.0.1";
    accepted.local = endpoint(address, port);
    accepted.begin(stream, endpoint(address, -stream));
    listener.native.onconnection(0, accepted.native);
  });
}
