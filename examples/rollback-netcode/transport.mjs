// The library's transport, over the bench's link to the one other peer. Like its WebRTC transport, it has two
// channels: one that may lose and reorder, and one that delivers everything in order.

/** @import { TransportAdapter } from "rollback-netcode" */

const UNRELIABLE = 0;
const RELIABLE = 1;
const ACK = 2;
const RESEND_MS = 200;

/** @implements {TransportAdapter} */
export class BenchTransport {
  /** @type {TransportAdapter["onMessage"]} */
  onMessage = null;
  /** @type {TransportAdapter["onConnect"]} */
  onConnect = null;
  /** @type {TransportAdapter["onDisconnect"]} */
  onDisconnect = null;

  #post;
  #nextToSend = 0;
  #nextToDeliver = 0;
  /** @type {Map<number, ReturnType<typeof setInterval>>} */
  #resending = new Map();
  /** @type {Map<number, Uint8Array>} */
  #early = new Map();

  /**
   * @param {string} localPeerId
   * @param {string} otherPeerId
   * @param {(packet: Uint8Array) => void} post puts a packet on the link
   */
  constructor(localPeerId, otherPeerId, post) {
    this.localPeerId = localPeerId;
    this.connectedPeers = new Set([otherPeerId]);
    this.#post = post;
  }

  /** The link is there from the start. */
  async connect() {}

  disconnect() {
    this.disconnectAll();
  }

  disconnectAll() {
    this.connectedPeers.clear();
    this.#resending.forEach(clearInterval);
  }

  /**
   * @param {string} peerId
   * @param {Uint8Array} message
   * @param {boolean} reliable
   */
  send(peerId, message, reliable) {
    if (!this.connectedPeers.has(peerId)) {
      return;
    }
    if (!reliable) {
      this.#post(Uint8Array.of(UNRELIABLE, ...message));
      return;
    }
    const sequence = this.#nextToSend++;
    const post = () => this.#post(numbered(RELIABLE, sequence, message));
    this.#resending.set(sequence, setInterval(post, RESEND_MS));
    post();
  }

  /**
   * @param {Uint8Array} message
   * @param {boolean} reliable
   */
  broadcast(message, reliable) {
    for (const peerId of this.connectedPeers) {
      this.send(peerId, message, reliable);
    }
  }

  /**
   * Takes a packet from the link.
   * @param {Uint8Array} packet
   * @returns {Uint8Array[]} the messages that are now due to the library
   */
  unpack(packet) {
    if (packet[0] === UNRELIABLE) {
      return [packet.slice(1)];
    }
    const sequence = new DataView(packet.buffer, packet.byteOffset).getUint32(1);
    if (packet[0] === ACK) {
      clearInterval(this.#resending.get(sequence));
      this.#resending.delete(sequence);
      return [];
    }
    this.#post(numbered(ACK, sequence, new Uint8Array()));
    if (sequence >= this.#nextToDeliver) {
      this.#early.set(sequence, packet.slice(5));
    }
    const due = [];
    for (let next = this.#early.get(this.#nextToDeliver); next; next = this.#early.get(this.#nextToDeliver)) {
      this.#early.delete(this.#nextToDeliver++);
      due.push(next);
    }
    return due;
  }
}

/**
 * @param {number} kind
 * @param {number} sequence
 * @param {Uint8Array} message
 */
function numbered(kind, sequence, message) {
  const packet = Uint8Array.of(kind, 0, 0, 0, 0, ...message);
  new DataView(packet.buffer).setUint32(1, sequence);
  return packet;
}
