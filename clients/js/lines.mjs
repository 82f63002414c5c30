// The line loop. It blocks on standard input, since a turn of Node's event loop costs more than a round trip.
import { readSync, writeSync } from "node:fs";
import { Writable } from "node:stream";

const VERSION = 1;
const NEWLINE = 10;
const CLIENT_FOLDER = new URL(".", import.meta.url).href;

/** @typedef {Record<string, any>} Message */

// Standard output is for replies, and Node's own standard error may wait for an event loop that never turns.
const log = new Writable({
  write(chunk, _encoding, done) {
    writeAll(2, chunk);
    done();
  },
});
for (const name of ["stdout", "stderr"]) {
  Object.defineProperty(process, name, { value: log });
}
globalThis.console = new console.Console(log);

/** Whether the bench has closed standard input. */
let finished = false;

// The listeners run inside process.exit, so the stack still has its caller.
process.on("exit", () => {
  const lines = finished ? "" : userLines();
  if (lines) {
    console.error(`process.exit was called\n${lines}`);
  }
});

/** @returns {never} */
function finish() {
  finished = true;
  process.exit(0);
}

/**
 * Answers the bench's requests until it closes standard input. A handler's exception goes back as an error.
 * @param {"game" | "netcode"} role
 * @param {Record<string, (request: Message) => Message | Promise<Message>>} handlers one for each type of request; that
 *   for "hello" is optional. The event loop turns only while a handler's promise is pending.
 * @returns {Promise<never>}
 */
export async function serve(role, handlers) {
  for (let line = readLine(); line !== null; line = readLine()) {
    const request = JSON.parse(line);
    awaited = request.id;
    let reply;
    try {
      const answer = handle(role, handlers, request);
      reply = encode(answer instanceof Promise ? await answer : answer);
    } catch (thrown) {
      reply = encode({ error: describe(thrown) });
    }
    writeReply(reply);
  }
  finish();
}

/** The id of the request that awaits its reply. */
let awaited = 0;

/** @param {string} reply */
function writeReply(reply) {
  const keys = reply === "{}" ? "}" : `,${reply.slice(1)}`;
  writeAll(1, Buffer.from(`{"id":${awaited}${keys}\n`));
}

/**
 * From inside a handler: replies with a question, and gives the request that answers it. What the handler returns is
 * then the reply to that.
 * @param {Message} reply
 * @returns {Message}
 */
export function call(reply) {
  writeReply(encode(reply));
  const request = JSON.parse(readLine() ?? finish());
  awaited = request.id;
  return request;
}

/**
 * @param {string} role
 * @param {Parameters<typeof serve>[1]} handlers
 * @param {Message} request
 */
function handle(role, handlers, request) {
  const handler = handlers[request.type];
  if (request.type === "hello") {
    const greeting = { version: VERSION, role };
    const agreed = request.version === VERSION && request.role === role;
    return Promise.resolve(agreed ? handler?.(request) : {}).then((more) => ({
      ...greeting,
      ...more,
    }));
  }
  if (!handler) {
    throw new Error(`no handler for '${request.type}'`);
  }
  return handler(request);
}

/**
 * An exception with the user's own part of its stack.
 * @param {unknown} thrown
 */
export function describe(thrown) {
  if (!(thrown instanceof Error) || !thrown.stack) {
    return String(thrown);
  }
  return thrown.stack
    .split("\n")
    .filter((line) => !line.includes(CLIENT_FOLDER))
    .filter((line) => !/^\s+at .*(node:|<anonymous>\)$)/.test(line))
    .join("\n");
}

/** The user's own part of the present stack. */
export function userLines() {
  return describe(new Error()).split("\n").slice(1).join("\n");
}

/**
 * As JSON.stringify, which would drop the sign of -0.
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  if (typeof value === "number" && Number.isFinite(value)) {
    return Object.is(value, -0) ? "-0.0" : `${value}`;
  }
  let text = "";
  if (Array.isArray(value)) {
    for (const item of value) {
      text += text ? `,${encode(item)}` : encode(item);
    }
    return `[${text}]`;
  }
  if (typeof value === "object" && value !== null) {
    for (const [key, item] of Object.entries(value)) {
      if (item !== undefined) {
        text += `${text && ","}${JSON.stringify(key)}:${encode(item)}`;
      }
    }
    return `{${text}}`;
  }
  return JSON.stringify(value) ?? "null";
}

let input = Buffer.alloc(1 << 16);

/** In lockstep, nothing follows a request until it is answered. Null at the end of the input. */
function readLine() {
  let filled = 0;
  do {
    if (filled === input.length) {
      input = Buffer.concat([input], 2 * filled);
    }
    const read = whenReady(() => readSync(0, input, filled, input.length - filled, null));
    if (read === 0) {
      return null;
    }
    filled += read;
  } while (input[filled - 1] !== NEWLINE);
  return input.toString("utf8", 0, filled);
}

/**
 * @param {number} descriptor
 * @param {Buffer} bytes
 */
function writeAll(descriptor, bytes) {
  for (let done = 0; done < bytes.length; ) {
    done += whenReady(() => writeSync(descriptor, bytes, done));
  }
}

/**
 * A library that so much as looks at process.stdin makes the pipe non-blocking.
 * @param {() => number} transfer
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {{ code?: string }} */ (error).code !== "EAGAIN") {
        throw error;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.05);
    }
  }
}
