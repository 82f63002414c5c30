// Takes about 30 steps a second, and says how long each took to show in the room's state.
import { Client } from "@colyseus/sdk";

const STEP_MS = 33;

const room = await new Client(process.argv[2]).joinOrCreate("field");
const sentAt = [];
let shown = 0;

room.onStateChange((state) => {
  for (const steps = state.players.get(room.sessionId)?.steps ?? 0; shown < steps; shown++) {
    console.log(`Step shown after ${(performance.now() - sentAt.shift()).toFixed(1)} ms`);
  }
});

setInterval(() => {
  sentAt.push(performance.now());
  room.send("step");
}, STEP_MS);
