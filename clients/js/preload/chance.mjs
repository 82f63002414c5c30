// Takes the program's random numbers from its seed. Keys that OpenSSL makes for itself stay random.
import crypto from "node:crypto";
import { intercept } from "./bindings.mjs";

const POOL_BYTES = 4096;
const INTEGER_RANGE = 2 ** 48;

/**
 * Replaces the random functions of node:crypto and Web Crypto, and gives a stand-in for Math.random.
 * @param {string} seed
 */
export function seedChance(seed) {
  const cipher = crypto.createCipheriv(
    "aes-256-ctr",
    crypto.createHash("sha256").update(seed).digest(),
    Buffer.alloc(16),
  );
  /** @param {number} count */
  const bytes = (count) => cipher.update(Buffer.alloc(count));
  let pool = bytes(0);
  let used = 0;
  const random = () => {
    if (used === pool.length) {
      pool = bytes(POOL_BYTES);
      used = 0;
    }
    used += 8;
    return (pool.readUInt32LE(used - 8) * 2 ** 21 + (pool.readUInt32LE(used - 4) >>> 11)) / 2 ** 53;
  };

  /** @type {(target: any, offset?: number, count?: number) => unknown} */
  const fill = (target, offset = 0, count = undefined) => {
    const width = target.BYTES_PER_ELEMENT ?? 1;
    const whole = Buffer.from(target.buffer ?? target, target.byteOffset, target.byteLength);
    const part = whole.subarray(offset * width, count === undefined ? undefined : (offset + count) * width);
    part.set(bytes(part.length));
    return target;
  };
  const uuid = () => {
    const id = bytes(16);
    id[6] = (id[6] & 0x0f) | 0x40;
    id[8] = (id[8] & 0x3f) | 0x80;
    return id.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  };
  /** @type {(...limits: number[]) => number} */
  const integer = (...limits) => {
    const [least, end] = limits.length > 1 && limits[1] !== undefined ? limits : [0, limits[0]];
    const fair = INTEGER_RANGE - (INTEGER_RANGE % (end - least));
    const drawn = bytes(6).readUIntLE(0, 6);
    return drawn < fair ? least + (drawn % (end - least)) : integer(least, end);
  };

  // The real one cannot be called without a callback.
  crypto.randomFill = /** @type {any} */ (crypto.randomFillSync);
  for (const name of ["randomBytes", "pseudoRandomBytes"]) {
    replace(crypto, name, bytes);
  }
  replace(crypto, "randomFill", fill);
  replace(crypto, "randomFillSync", fill);
  replace(crypto, "randomInt", integer);
  replace(crypto, "randomUUID", uuid);
  replace(Object.getPrototypeOf(crypto.webcrypto), "getRandomValues", fill);
  replace(Object.getPrototypeOf(crypto.webcrypto), "randomUUID", uuid);
  return random;
}

/**
 * The real function still runs, without its callback, so that it checks the arguments.
 * @type {(owner: object, name: string, draw: (...args: any[]) => unknown) => void}
 */
function replace(owner, name, draw) {
  intercept(owner, name, (proceed, args) => {
    const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
    proceed();
    return callback ? void setImmediate(callback, null, draw(...args)) : draw(...args);
  });
}
