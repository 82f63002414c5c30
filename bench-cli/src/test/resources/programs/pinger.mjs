// A server that echoes and a client that pings every 20ms, over UDP or TCP. As it starts, the client calls the function
// of extras.mjs that $EXTRA names, and the server calls the one with "Server" after that name.
import dgram from "node:dgram";
import net from "node:net";
import { createInterface } from "node:readline";
import * as extras from "./extras.mjs";

const role = process.argv[2];
const { HOST, PORT, TRANSPORT, EXTRA } = process.env;

/** The server stamps each answer, so that the client's lines show any change in the server's order or times. */
function serve() {
  let answers = 0;
  const answer = (ping) => `${ping} ${++answers} ${performance.now()}`;
  const udp = dgram.createSocket("udp4").bind(Number(PORT), HOST);
  udp.on("message", (ping, from) => udp.send(answer(ping), from.port, from.address));
  const tcp = net.createServer((socket) => {
    createInterface(socket).on("line", (ping) => socket.write(`${answer(ping)}\n`));
  });
  tcp.listen(Number(PORT), HOST);
}

function connect(hear) {
  if (TRANSPORT === "tcp") {
    const socket = net.connect(Number(PORT), HOST);
    createInterface(socket).on("line", hear);
    return (ping) => socket.write(`${ping}\n`);
  }
  const socket = dgram.createSocket("udp4").on("message", (pong) => hear(String(pong)));
  return (ping) => socket.send(ping, Number(PORT), HOST);
}

function play() {
  let sent = 0;
  let heard = 0;
  let tickedAt = performance.now();
  const send = connect((pong) => {
    const [number, sentAt] = pong.split(" ").map(Number);
    console.log(`pong after ${performance.now() - sentAt} of ${pong}`);
    if (number !== ++heard) console.log("out of turn");
    heard = number;
  });
  setInterval(() => {
    console.log(`tick after ${performance.now() - tickedAt}`);
    tickedAt = performance.now();
    send(`${++sent} ${tickedAt} ${"x".repeat(Math.random() * 40)}`);
  }, 20);
}

if (role === "server") serve();
else if (EXTRA !== "silent") play();
await Reflect.get(extras, role === "server" ? `${EXTRA}Server` : EXTRA)?.();
