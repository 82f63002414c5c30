import { existsSync } from "node:fs";
import { serveNetcode, useVirtualTime } from "lagbench";

if (!existsSync(new URL("node_modules/rollback-netcode", import.meta.url))) {
  console.error("The package rollback-netcode is not installed. Run `npm ci` in examples/rollback-netcode first.");
  process.exit(1);
}

// Before the library loads, so that it only ever sees the bench's clock, timers and chance.
useVirtualTime();
const { LibraryPeer } = await import("./peer.mjs");

await serveNetcode({
  name: "rollback-netcode",
  reports: ["made_input", "ran_frame", "stalled", "late_input", "mispredicted", "rewound", "confirmed_frame"],
  counters: [
    {
      name: "desyncs",
      better: "lower",
      help: "Times that the library found the other peer's hash to differ from its own.",
    },
    { name: "resyncs", better: "lower", help: "Times that the host was asked for its state, and sent it." },
    { name: "library_errors", better: "lower", help: "The library's error events." },
  ],
  reusable: true,
  settlesWithin: 5000,
  peer: (node) => new LibraryPeer(node),
});
