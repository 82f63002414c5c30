// Makes the mistake that its argument names.
import { serveNetcode } from "lagbench";

const mistakes = {
  throws() {
    throw new Error("planted");
  },
  async rejects() {
    await Promise.resolve();
    throw new Error("planted");
  },
  undeclared: (node) => node.report("round_trip", { ms: 1 }),
  counter: (node) => node.count("hit"),
  self: (node) => node.send("hello", { to: node.player }),
  press: (node) => node.report("resolved", { press: 7 }),
  state: (node) => node.agree({ position: [0, 0, 0], positon: 1 }, { position: [0, 0, 0] }),
  spins(node) {
    node.after(0, () => mistakes.spins(node));
  },
  overflows: (node) => node.buffer("queue", 3, 2),
};
const [mistake] = process.argv.slice(2);

await serveNetcode({
  name: "faulty",
  reports: mistake === "lonely" ? ["stalled"] : [],
  counters: [{ name: mistake === "taken" ? "rollbacks" : "hits" }],
  peer: (node) => ({ onTick: () => mistakes[mistake]?.(node) }),
});
