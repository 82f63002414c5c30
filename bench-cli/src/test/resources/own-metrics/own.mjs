// On each tick it counts and records its setting 'level'. At zero it reports nothing.
import { serveNetcode } from "lagbench";

const COUNTERS = [];
const HISTOGRAMS = [];

await serveNetcode({
  name: "own",
  reusable: true,
  settings: { level: { default: 4, max: 10, whole: true } },
  counters: COUNTERS,
  histograms: HISTOGRAMS,
  server: (node) => ({ onMessage: (data, from) => node.send(data, { to: from }) }),
  client: (node) => ({
    onMessage() {},
    onTick() {
      node.send("x");
      for (let i = 0; i < node.settings.level; i++) {
        node.count("hits");
        node.record("miss", node.settings.level);
      }
    },
  }),
});
