// Addresses as frames carry them, and the ports that a program has taken.

export const ADDRESS_BYTES = 16;
const IPV4_PREFIX = Buffer.from("00000000000000000000ffff", "hex");

const FIRST_FREE_PORT = 30_000;
const PORTS = 65_536;

/** @typedef {{address: string, family: string, port: number}} Endpoint */

/** @type {(address: string, port: number) => Endpoint} */
export const endpoint = (address, port) => ({ address, family: address.includes(":") ? "IPv6" : "IPv4", port });

/**
 * The shortest form, with no dotted part.
 * @param {string} address
 */
const normalIpv6 = (address) => new URL(`http://[${address.split("%")[0]}]`).hostname.slice(1, -1);

/** @param {string} address a numeric one */
export function encodeAddress(address) {
  if (!address.includes(":")) {
    return Buffer.from([...IPV4_PREFIX, ...address.split(".").map(Number)]);
  }
  const [head, tail = ""] = normalIpv6(address)
    .split("::")
    .map((part) => part.replace(/(\w+):?/g, (_all, group) => group.padStart(4, "0")));
  return Buffer.from(head.padEnd(2 * ADDRESS_BYTES - tail.length, "0") + tail, "hex");
}

/**
 * @param {Buffer} bytes which begin with the address
 * @param {string} family that of the socket which sees it
 */
export function decodeAddress(bytes, family) {
  if (IPV4_PREFIX.compare(bytes, 0, IPV4_PREFIX.length) !== 0) {
    return normalIpv6(bytes.toString("hex", 0, ADDRESS_BYTES).replace(/.{4}(?!$)/g, "$&:"));
  }
  return `${family === "IPv6" ? "::ffff:" : ""}${bytes[12]}.${bytes[13]}.${bytes[14]}.${bytes[15]}`;
}

/**
 * @template T
 * @extends {Map<number, T>}
 */
export class Ports extends Map {
  #given = 0;

  /**
   * A port is not given again soon, so that late packets for one socket do not reach another.
   * @returns {number}
   */
  free() {
    const port = FIRST_FREE_PORT + (this.#given++ % (PORTS - FIRST_FREE_PORT));
    return this.has(port) ? this.free() : port;
  }
}
