// The frames of the lock step, over a connection that blocks.

export const Kind = Object.freeze({
  HELLO: 0,
  GO: 1,
  WAIT: 2,
  BIND: 3,
  LISTEN: 4,
  UNBIND: 5,
  UNLISTEN: 6,
  DATAGRAM: 7,
  CONNECT: 8,
  ACCEPT: 9,
  CONNECTED: 10,
  WRITE: 11,
  SHUTDOWN: 12,
  RESET: 13,
  PRINTED: 14,
  LOOKUP: 15,
  UNSUPPORTED: 16,
});

/** @typedef {{kind: number, a: number, b: number, time: number, payload: Buffer}} Frame */

/**
 * Each moves at least a byte unless it is interrupted, and says how many. It ends the process if the bench has gone.
 * @typedef {(bytes: Buffer, from: number, to: number) => number} Transfer
 * @typedef {{read: Transfer, write: Transfer}} Connection
 */

export const EMPTY = Buffer.alloc(0);
const HEADER_BYTES = 24;
const BUFFER_BYTES = HEADER_BYTES + 2 ** 20;
const WORD = 2 ** 32;

/** @type {(bytes: Buffer, at: number) => number} */
export const readLong = (bytes, at) => bytes.readUInt32LE(at) + bytes.readInt32LE(at + 4) * WORD;

/**
 * Infinity is written as the largest number.
 * @type {(bytes: Buffer, value: number, at: number) => void}
 */
export function writeLong(bytes, value, at) {
  bytes.writeUInt32LE(value === Infinity ? WORD - 1 : value % WORD, at);
  bytes.writeInt32LE(value === Infinity ? WORD / 2 - 1 : Math.floor(value / WORD), at + 4);
}

export class Channel {
  #out = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  #written = 0;
  #in = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  #start = 0;
  #end = 0;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * It goes with the next flush.
   * @type {(kind: number, a: number, b: number, time: number, payload: Uint8Array) => void}
   */
  put(kind, a, b, time, payload) {
    if (this.#written + HEADER_BYTES + payload.length > BUFFER_BYTES) {
      this.flush();
    }
    const at = this.#written;
    this.#out.writeInt32LE(kind, at);
    this.#out.writeInt32LE(a, at + 4);
    this.#out.writeInt32LE(b, at + 8);
    this.#out.writeInt32LE(payload.length, at + 12);
    writeLong(this.#out, time, at + 16);
    this.#out.set(payload, at + HEADER_BYTES);
    this.#written += HEADER_BYTES + payload.length;
  }

  flush() {
    for (let sent = 0; sent < this.#written; ) {
      sent += this.#connection.write(this.#out, sent, this.#written);
    }
    this.#written = 0;
  }

  /** @returns {Frame} */
  take() {
    this.#fill(HEADER_BYTES);
    const length = this.#in.readInt32LE(this.#start + 12);
    this.#fill(HEADER_BYTES + length);
    const at = this.#start;
    this.#start += HEADER_BYTES + length;
    return {
      kind: this.#in.readInt32LE(at),
      a: this.#in.readInt32LE(at + 4),
      b: this.#in.readInt32LE(at + 8),
      time: readLong(this.#in, at + 16),
      payload: Buffer.from(this.#in.subarray(at + HEADER_BYTES, this.#start)),
    };
  }

  /** @param {number} bytes */
  #fill(bytes) {
    while (this.#end - this.#start < bytes) {
      this.#in.copyWithin(0, this.#start, this.#end);
      this.#end -= this.#start;
      this.#start = 0;
      this.#end += this.#connection.read(this.#in, this.#end, BUFFER_BYTES);
    }
  }
}
