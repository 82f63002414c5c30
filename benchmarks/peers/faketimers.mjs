// The work of w1.yaml on @sinonjs/fake-timers. Arguments: players and simulated seconds.
// Its timers are whole milliseconds, too coarse for 1/60s, so one fake millisecond stands for one microsecond.
import { createClock } from "@sinonjs/fake-timers";

/** @typedef {{ seq: number, dx: number, dy: number }} Input */
/** @typedef {{ tick: number, ack: number, x: number, y: number }} Snapshot */

const clock = createClock(0);
const players = Number(process.argv[2]);
const seconds = Number(process.argv[3]);
const TICK = 16667;
const SNAPSHOT = 50000;
const STEP = 5 / 60;
const buckets = new Float64Array(2000); // 100 us each
const count = { sent: 0, delivered: 0, corrections: 0, replayed: 0 };

const state = Int32Array.of(0x2545f491, 0x6c078965, 0x1b873593, 0x3c6ef372);
function random() {
  // xorshift128
  const t = state[0] ^ (state[0] << 11);
  const w = state[3];
  state[0] = state[1];
  state[1] = state[2];
  state[2] = w;
  state[3] = w ^ (w >>> 19) ^ t ^ (t >>> 8);
  return (state[3] >>> 0) / 2 ** 32;
}
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** @param {() => void} receive */
function send(receive) {
  count.sent++;
  if (random() < 0.02) return;
  const delay = Math.max(0, Math.round(75000 + 10000 * normal()));
  clock.setTimeout(() => {
    count.delivered++;
    buckets[Math.min(1999, (delay / 100) | 0)]++;
    receive();
  }, delay);
}

// One client and the server's state for it.
class Session {
  x = 0;
  y = 0;
  dx = 1;
  dy = 0;
  seq = 0;
  lastTick = 0;
  /** @type {Input[]} */
  pending = [];
  /** @type {Input[]} */
  recent = [];
  serverX = 0;
  serverY = 0;
  lastSeq = 0;

  tick() {
    if (random() < 1 / 32) {
      const angle = (Math.floor(random() * 8) * Math.PI) / 4;
      this.dx = Math.cos(angle);
      this.dy = Math.sin(angle);
    }
    const input = { seq: ++this.seq, dx: this.dx, dy: this.dy };
    this.x += input.dx * STEP;
    this.y += input.dy * STEP;
    this.pending.push(input);
    this.recent.push(input);
    if (this.recent.length > 3) this.recent.shift();
    const inputs = this.recent.slice();
    send(() => this.onInputs(inputs));
  }

  /** @param {Input[]} inputs */
  onInputs(inputs) {
    for (const input of inputs) {
      if (input.seq <= this.lastSeq) continue;
      this.serverX += input.dx * STEP;
      this.serverY += input.dy * STEP;
      this.lastSeq = input.seq;
    }
  }

  /** @param {Snapshot} snapshot */
  onSnapshot({ tick, ack, x, y }) {
    if (tick <= this.lastTick) return;
    this.lastTick = tick;
    this.pending = this.pending.filter((input) => input.seq > ack);
    for (const input of this.pending) {
      x += input.dx * STEP;
      y += input.dy * STEP;
    }
    count.replayed += this.pending.length;
    if ((x - this.x) ** 2 + (y - this.y) ** 2 > 1e-8) count.corrections++;
    this.x = x;
    this.y = y;
  }
}

const start = performance.now();
const sessions = Array.from({ length: players }, () => new Session());
for (const [i, s] of sessions.entries()) {
  clock.setTimeout(
    () => {
      s.tick();
      clock.setInterval(() => s.tick(), TICK);
    },
    Math.floor((TICK * i) / players),
  );
}
let serverTick = 0;
clock.setInterval(() => {
  serverTick++;
  for (const s of sessions) {
    const snapshot = { tick: serverTick, ack: s.lastSeq, x: s.serverX, y: s.serverY };
    send(() => s.onSnapshot(snapshot));
  }
}, SNAPSHOT);
for (let s = 0; s < seconds; s++) clock.tick(1e6);
const wall = (performance.now() - start) / 1000;

let seen = 0;
const p99 = buckets.findIndex((inBucket) => {
  seen += inBucket;
  return seen >= 0.99 * count.delivered;
});
console.log(
  Object.entries({ wall, ...count, p99_us: (p99 + 1) * 100 })
    .map(([k, v]) => `${k}=${v}`)
    .join(" "),
);
