// The twin of Fleet.java.
import { NOBODY, serveGame } from "lagbench";

serveGame({
  name: "Fleet",
  create(_settings, declare) {
    const pace = declare.kept("pace", { initial: 1 });
    const changes = declare.kept("changes");
    const timing = declare.kept("timing");
    const escort = declare.kept("escort");
    const haste = declare.kept("haste", { streamed: true });
    const beat = declare.input("beat", "timed");
    declare.entity("scout", { x: 10, body: "drone" });
    declare.entity("hauler", { x: 20, body: "drone" });
    declare.mostControlled(2);
    declare.event("haste", (me, ticks) => me.set(haste, ticks), 30);
    const check = () => true;
    declare.command("cast", {
      fields: {
        slot: { kind: "integer", min: 1, max: 3 },
        side: { kind: "choice", options: ["left", "right"] },
        aim: { kind: "vector", filled: true },
        allies: { kind: "entities", max: 2 },
      },
      fill: () => ({ aim: [0, 0, 0.5] }),
      check,
      apply(me, step) {
        const { slot, side, aim, allies } = step.arguments;
        me.move(slot * (side === "left" ? -1 : 1) + aim[0], allies.length, aim[2]);
        me.add(timing, step.pressedAt % 1);
      },
    });
    declare.command("fumble", {
      fields: { guess: { kind: "integer", min: 1, max: 3, filled: true } },
      fill: () => ({ guess: "four" }),
      check,
      apply: (me) => me.move(100, 0, 0),
    });
    declare.command("zap", {
      ray: { radius: 0.05, length: 40 },
      check,
      apply: (me, step) => me.add(changes, step.target + 1),
    });
    declare.command("take", {
      fields: { drone: { kind: "entity" } },
      check,
      apply: (_me, step) => step.authoritative && step.control(step.arguments.drone, step.player),
    });
    declare.command("boost", { fields: { drone: { kind: "through" } }, check, apply: (drone) => drone.add(pace, 1) });
    return {
      step(me, controls, step) {
        const speed = me.get(pace) * (me.is(haste) ? 2 : 1);
        me.move(0, 0, controls.stickZ * speed * step.seconds);
        if (step.entity === step.player) {
          me.set(escort, Math.max(0, ...[...step.controlled.values()].map((drone) => drone.z())));
          for (const { down, fraction } of controls.changes(beat)) {
            me.add(changes, 1);
            me.add(timing, down && controls.held(beat) ? fraction : 0);
          }
        }
      },
      world(world) {
        world.players.forEach((one, number) => {
          if (number < world.playerCount) {
            one?.countDown(haste);
          } else if (world.controller(number) !== NOBODY && one.z() > 12) {
            world.control(number, NOBODY);
          }
        });
      },
    };
  },
});
