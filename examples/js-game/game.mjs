// A miner who walks, sprints, and spends energy on digging for gold. The server hands out energy.
import { serveGame } from "lagbench";

const GRIP = 0.25;
const FULL = 100;
const DIG_COST = 30;
const RATION = 50;
const RATION_TICKS = 300;

serveGame({
  name: "Miner",
  settings: {
    speed: { default: 4, max: 100, help: "Walking speed, in metres a second." },
  },
  create({ speed }, declare) {
    // Whatever lasts from one step to the next is a field, so that netcode can rewind it. Position is built in.
    const velocity = declare.motion("velocity", { kind: "vector" });
    const energy = declare.kept("energy", { min: 0, max: FULL, initial: FULL });
    const gold = declare.kept("gold");
    const sprint = declare.input("sprint", "button");
    declare.command("dig", {
      refusals: ["tired"],
      check: (me) => (me.get(energy) < DIG_COST ? "tired" : true),
      apply(me, step) {
        me.add(energy, -DIG_COST);
        // Both ends draw the same number for the same tick.
        me.add(gold, step.random() < 0.25 ? 5 : 1);
      },
    });
    const feed = declare.change("feed", (me, amount) => me.set(energy, Math.min(FULL, me.get(energy) + amount)));
    declare.script({ move: "wander" });

    return {
      // Predicted: it runs on the client, on the server, and again after each correction.
      step(me, controls, step) {
        const top = controls.held(sprint) ? speed * 2 : speed;
        const x = me.x(velocity) + (controls.stickX * top - me.x(velocity)) * GRIP;
        const z = me.z(velocity) + (controls.stickZ * top - me.z(velocity)) * GRIP;
        me.setVector(velocity, x, 0, z);
        me.move(x * step.seconds, 0, z * step.seconds);
      },

      // On the server alone, so each ration comes to a client as a correction.
      world(world) {
        if (world.tick % RATION_TICKS === 0) {
          for (let player = 0; player < world.players.length; player++) {
            world.grant(player, feed(RATION));
          }
        }
      },
    };
  },
});
