// Code that knows only the global clocks, timers and Math.random.
import { serveNetcode, useVirtualTime } from "lagbench";

useVirtualTime();
const { now } = Date;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let endsMade = 0;

async function ping(node) {
  for (;;) {
    await sleep(250);
    await Promise.resolve();
    node.send(`ping ${performance.now()}`, { to: 1 - node.player });
  }
}

await serveNetcode({
  name: "clocks",
  reports: ["round_trip"],
  counters: [{ name: "beats" }, { name: "cancelled" }],
  histograms: ["by_date", "by_new_date", "draw", "ends_made"].map((name) => ({ name, unit: "ms" })),
  reusable: process.argv.includes("reusable"),
  peer(node) {
    endsMade++;
    let [last, lastDate] = [now(), new Date()];
    setInterval(() => {
      node.count("beats");
      node.record("by_date", now() - last);
      const date = new Date();
      node.record("by_new_date", date - lastDate);
      node.record("draw", Math.random());
      if (!process.argv.includes("reusable")) {
        node.record("ends_made", endsMade);
      }
      [last, lastDate] = [now(), date];
      clearTimeout(setTimeout(() => node.count("cancelled"), 5));
      clearTimeout(Number(setTimeout(() => node.count("cancelled"), 5)));
    }, 100).unref();
    ping(node);
    return {
      onMessage(text, from) {
        const [word, sentAt] = text.split(" ");
        if (word === "ping") {
          node.send(`pong ${sentAt}`, { to: from });
        } else {
          node.report("round_trip", { ms: performance.now() - Number(sentAt) });
        }
      },
    };
  },
});
