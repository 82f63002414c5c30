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
import { replaceTcp } from "./tcp.mjs";
import { replaceUdp } from "./udp.mjs";
import { optimizeWasmLater } from "./wasm.mjs";

const { LAGBENCH_SOCKET = "", LAGBENCH_OUTPUT = "", LAGBENCH_SEED = "", LAGBENCH_EPOCH = "" } = process.env;

if (isMainThread && String(process.ppid) === process.env.LAGBENCH_PARENT) {
  const loop = new EventLoop(await Channel.open(LAGBENCH_SOCKET), LAGBENCH_OUTPUT, watchRealWork());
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
