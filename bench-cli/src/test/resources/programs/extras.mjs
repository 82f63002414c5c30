// What a program of pinger.mjs does besides its pings.
import assert from "node:assert/strict";
import { execSync, fork, spawnSync } from "node:child_process";
import crypto from "node:crypto";
import dgram from "node:dgram";
import dns from "node:dns";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import http2 from "node:http2";
import { register } from "node:module";
import net from "node:net";
import timers from "node:timers/promises";
import tls from "node:tls";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import zlib from "node:zlib";

const { HOST, PORT, OTHER } = process.env;
const inPlay = (action) => setTimeout(action, 1500);
const nanosFor = async (action) => {
  const start = process.hrtime.bigint();
  await action();
  return Number(process.hrtime.bigint() - start);
};
const failure = async (socket) => (await once(socket, "error"))[0].code;

export const crash = () => inPlay(() => JSON.parse("boom"));
export const failServer = crash;
export const worker = () => new Worker("", { eval: true });
export const child = () => fork("pinger.mjs");
export const slowChild = () => inPlay(() => spawnSync(process.execPath, ["-e", "setTimeout(() => {}, 60_000)"]));
export const shell = () => execSync("true");
export const encrypted = () => tls.connect(Number(PORT), HOST);
export const addon = () => assert.throws(() => process.dlopen({ exports: {} }, OTHER), /self-register/);
export const uncontrolled = () => inPlay(() => console.log(`pong after ${process.pid}`));

export function endless() {
  inPlay(() => {
    for (;;) {}
  });
}

export function flood() {
  for (;;) fs.writeSync(1, "x".repeat(60_000));
}

/** Waits in a loop for 3ms in every 70, so that horizons fall inside the loop. */
export function busy() {
  setInterval(() => {
    let turns = 0;
    for (const end = performance.now() + 3; performance.now() < end; ) turns++;
    console.log(`waited for ${turns} turns`);
  }, 70);
}

export async function clocks() {
  const date = Date.now();
  assert.equal(await nanosFor(() => timers.setTimeout(1000 / 60)), 16e6);
  assert.equal(new Date().toISOString(), new Date(date + 16).toISOString());
  assert.equal(await nanosFor(() => promisify(setTimeout)(5)), 5e6);
  assert.equal(await nanosFor(() => timers.setImmediate()), 0);
  assert.equal(await nanosFor(() => once(AbortSignal.timeout(7), "abort")), 7e6);
  await assert.rejects(timers.setTimeout(50, 0, { signal: AbortSignal.timeout(1) }), { name: "AbortError" });
  const beats = timers.setInterval(10);
  assert.equal(await nanosFor(() => Promise.all([beats.next(), beats.next(), beats.next()])), 30e6);
  const frame = () => new Promise(requestAnimationFrame);
  assert.equal((-(await frame()) + (await frame())).toFixed(3), "16.667");
  const cell = new Int32Array(new SharedArrayBuffer(4));
  assert.equal(await nanosFor(() => Atomics.wait(cell, 0, 0, 250)), 250e6);
  assert.equal(await nanosFor(() => Atomics.wait(cell, 0, 1, 250)), 0);
  assert.equal(await nanosFor(() => Atomics.waitAsync(cell, 0, 0, 40).value), 40e6);
  const cleared = setTimeout(assert.fail, 1);
  clearTimeout(cleared);
  cleared.refresh();
  const idle = net.connect(Number(PORT), HOST);
  await once(idle, "connect");
  assert.equal(await nanosFor(() => once(idle.setTimeout(30), "timeout")), 30e6);
  for (const end = Date.now() + 5; Date.now() < end; ) await timers.setImmediate();
  for (const end = Date.now() + 5; Date.now() < end; ) {}
  console.log("checked");
}

export async function realWork() {
  const nanos = await nanosFor(async () => {
    await fs.promises.readFile("pinger.mjs");
    await promisify(zlib.gzip)(Buffer.alloc(1e6));
    await assert.rejects(promisify(zlib.gunzip)(Buffer.alloc(99, 1)));
    await promisify(crypto.pbkdf2)("a", "b", 20_000, 8, "sha1");
    await crypto.subtle.digest("SHA-256", Buffer.alloc(1e7));
    await WebAssembly.compile(Buffer.from("0061736d01000000", "hex"));
    register("data:text/javascript,export const load = (url, context, next) => next(url, context)");
    await import("./extras.mjs?again");
  });
  assert.equal(nanos, 0);
  console.log("checked");
}

export async function chance() {
  const drawn = [
    Math.random(),
    crypto.randomInt(2 ** 40),
    crypto.randomUUID(),
    globalThis.crypto.randomUUID(),
    crypto.randomBytes(8).toString("hex"),
    (await promisify(crypto.randomFill)(Buffer.alloc(8))).toString("hex"),
    crypto.getRandomValues(new Uint32Array(2)).join(""),
  ];
  for (const value of drawn) console.log(`drew ${value}`);
}

export async function webServer() {
  const answer = async (request, response) => response.end(Buffer.concat(await request.toArray()));
  http.createServer(answer).listen(8080);
  http2.createServer(answer).listen(8081);
  net.createServer((socket) => socket.resetAndDestroy()).listen(8082);
  net
    .createServer({ allowHalfOpen: true }, (socket) => socket.resume().on("end", () => socket.end("half")))
    .listen(8083);
}

export async function web() {
  await timers.setTimeout(1500);
  const body = crypto.randomBytes(1_500_000);
  const response = await fetch("http://localhost:8080", { method: "POST", body });
  assert.ok(body.equals(Buffer.from(await response.arrayBuffer())));
  assert.equal(new Date(response.headers.get("date")).getUTCFullYear(), new Date().getUTCFullYear());
  const request = http2.connect("http://localhost:8081").request({ ":method": "POST" });
  assert.equal(String(await request.end("two").toArray()), "two");
  assert.equal(await failure(net.connect(8082).resume()), "ECONNRESET");
  assert.equal(String(await net.connect(8083, "::1").end("bye").toArray()), "half");
  console.log("checked");
}

/** $OTHER is a port on which the test listens. */
export async function stray() {
  const port = Number(OTHER);
  assert.equal(await failure(net.connect(port, HOST)), "ECONNREFUSED");
  assert.equal(await failure(tls.connect(port, HOST)), "ECONNREFUSED");
  assert.equal(await failure(http2.connect(`http://${HOST}:${port}`)), "ECONNREFUSED");
  await assert.rejects(fetch(`http://localhost:${port}`));
  dgram.createSocket("udp4").send("stray", port, HOST);
  const resolver = new dns.promises.Resolver({ timeout: 100, tries: 1 });
  resolver.setServers([`${HOST}:${port}`]);
  await assert.rejects(resolver.resolve4("game.invalid"), { code: "ENOTFOUND" });
  // The system would read this name as 127.0.0.1, and ask nobody.
  await assert.rejects(dns.promises.lookup("127.1"), { code: "ENOTFOUND" });
  assert.equal(await failure(net.connect(port, "127.1")), "ENOTFOUND");
  const dial = `
    require("net").connect(${port}, "${HOST}").on("error", (error) => console.log(error.code));
    require("dgram").createSocket("udp4").on("error", (error) => console.log(error.code)).unref().send("x", ${port});`;
  assert.equal(String(spawnSync(process.execPath, ["-e", dial]).stdout), "EACCES\nEACCES\n");
  console.log("checked");
}
