// A server that echoes and a client that pings, over UDP or TCP. $FAULT names a way for one of them to go wrong.
import { spawn } from "node:child_process";
import dgram from "node:dgram";
import fs from "node:fs";
import net from "node:net";

const [role, transport] = process.argv.slice(2);
const { HOST, PORT, SCRATCH, FAULT = "" } = process.env;
const has = (fault) => FAULT === `${role}_${fault}`;
const note = (pid) => fs.appendFileSync("started.txt", `${pid} ${SCRATCH}\n`);
note(process.pid);
fs.writeFileSync(`${SCRATCH}/save.dat`, "");
setInterval(() => {}, 1000);
if (has("mute")) console.log = () => {};

// Play begins a second after the first answer, which is after 50 messages. By the 65th it is well under way.
let heard = 0;
function hear() {
  heard++;
  if (heard === 65 && has("crashes")) throw new Error("boom \u001b[2J<script>");
  if (heard === 65 && has("hangs")) for (;;) {}
  if (heard === 65 && has("pauses")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
  if (has("floods")) setInterval(() => process.stdout.write("x".repeat(600000)), 10);
  if (has("binary")) fs.writeSync(1, Buffer.from([0, 255, 254, 27, 7, 10]));
  if (has("misprints")) console.log("pong 1 NaN");
  if (has("repeats")) console.log(`${"a".repeat(60)}!`);
}

if (has("stubborn")) {
  process.on("SIGTERM", () => {});
  note(spawn("sh", ["-c", "trap '' TERM; while :; do sleep 1; done"], { stdio: "ignore" }).pid);
}

function serve() {
  fs.writeFileSync("port.txt", PORT);
  if (transport === "tcp") {
    const echo = (socket) => {
      socket.setNoDelay().on("error", () => {});
      socket.on("data", (data) => socket.write(data, hear));
    };
    net.createServer(echo).listen(Number(PORT), HOST);
    return;
  }
  const socket = dgram.createSocket("udp4");
  socket.on("message", (data, from) => socket.send(data, from.port, from.address, hear));
  socket.bind(Number(PORT), HOST);
}

function play() {
  const port = Number(has("dials_round") ? fs.readFileSync("port.txt", "utf8") : PORT);
  let sent = 0;
  let newest = 0;
  const take = (data) => {
    for (const line of String(data).trim().split("\n")) {
      const [number, stamp] = line.split(" ").map(Number);
      console.log(`pong ${number} ${(performance.now() - stamp).toFixed(2)}`);
      if (number > newest + 1) console.error(`gap \u001b[31m<b>of ${number - newest - 1}</b>`);
      if (has("fragile") && number - newest > 11) throw new Error("gap too wide");
      newest = number;
      hear();
    }
  };
  console.log(`told ${process.env.PLAYER} of ${process.env.PLAYERS}, ${process.argv.slice(4)}, ${process.env.MORE}`);
  const tcp = transport === "tcp" && net.connect(port, HOST).setNoDelay().on("data", take);
  const udp = !tcp && dgram.createSocket("udp4").on("message", take);
  if (tcp) tcp.on("error", () => {});
  setInterval(() => {
    const ping = `${++sent} ${performance.now()}\n`;
    if (tcp) tcp.write(ping);
    else udp.send(ping, port, HOST);
  }, 20);
}

if (role === "client") play();
else if (!has("deaf")) serve();
