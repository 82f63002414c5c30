// Loaded with --import, this puts a Node program on the bench's clock and network. See docs/lock-step.md.
import { syncBuiltinESMExports } from "node:module";
import { isMainThread } from "node:worker_threads";
import { watchAddons } from "./addons.mjs";
import { seedChance } from "./chance.mjs";
import { Channel, Kind } from "./channel.mjs";
import { replaceClocks } from "./clocks.mjs";
import { refuseEscapes, refuseSockets } from "./escapes.mjs";
import { replaceLookups } from "./lookups.mjs";
import { EventLoop } from "./loop.mjs";
import { watchRealWork } from "./real-work.mjs";
import { connectThroughThread } from "./relay.mjs";
import { replaceTcp } from "./tcp.mjs";
import { replaceUdp } from "./udp.mjs";
import { connectToSocket } from "./unix-socket.mjs";
import { optimizeWasmLater } from "./wasm.mjs";

const { LAGBENCH_SOCKET = "", LAGBENCH_OUTPUT = "", LAGBENCH_SEED = "", LAGBENCH_EPOCH = "" } = process.env;
const { LAGBENCH_PORT, LAGBENCH_PASSWORD = "" } = process.env;

if (isMainThread && String(process.ppid) === process.env.LAGBENCH_PARENT) {
  const connection = await (LAGBENCH_PORT
    ? connectThroughThread(Number(LAGBENCH_PORT))
    : connectToSocket(LAGBENCH_SOCKET));
  const loop = new EventLoop(new Channel(connection), LAGBENCH_PASSWORD, LAGBENCH_OUTPUT, watchRealWork());
  replaceClocks(loop, Number(BigInt(LAGBENCH_EPOCH) / 1_000_000n), seedChance(LAGBENCH_SEED));
  replaceLookups((name) => loop.send(Kind.LOOKUP, 0, 0, Buffer.from(name)));
  replaceUdp(loop);
  replaceTcp(loop);
  refuseEscapes(loop);
  watchAddons(loop);
  optimizeWasmLater();
} else {
  replaceLookups(() => {});
  refuseSockets();
}
syncBuiltinESMExports();
