// The twin of Brawl.java.
import { NOBODY, POSITION, serveGame } from "lagbench";

serveGame({
  name: "Brawl",
  settings: {
    rest: { default: 0.5, kind: "time", max: 9 },
    wind: { default: false },
    pace: { default: "slow", choices: ["slow", "fast"] },
  },
  create(settings, declare) {
    const pace = settings.pace === "fast" ? 6 : 3;
    const facing = declare.motion("facing", { kind: "angle", tolerance: 0.01 });
    const heavy = declare.kept("heavy", { kind: "exact" });
    const health = declare.kept("health", { unpredicted: true, initial: 50 });
    const resting = declare.timer("resting", 600);
    const hop = declare.input("hop", "edge");
    const lean = declare.input("lean", "axis");
    declare.body("light", false);
    declare.body("heavy", false);
    declare.positionWithin(0.02);
    declare.snapDistance(1);
    declare.event("stun", (me, ticks) => me.set(resting, ticks), 30);
    declare.script({ move: "wander" });
    const hit = declare.change("hit", (me, far) => {
      me.move(far, 0, 0);
      me.add(health, -20);
    });
    const home = declare.change("home", (me) => me.setVector(POSITION, 0, 0, 0));
    declare.command("shove", {
      refusals: ["resting"],
      range: 5,
      check: (me) => (me.is(resting) ? "resting" : true),
      apply(me, step) {
        me.set(resting, declare.ticks(settings.rest));
        const far = step.random() + step.random() + step.random();
        if (step.authoritative && step.target !== NOBODY) {
          step.outcome(step.target, hit(far));
        }
      },
    });
    return {
      step(me, controls, step) {
        me.countDown(resting);
        const stride = (pace * step.seconds) / (me.is(heavy) ? 2 : 1);
        const gust = settings.wind ? (step.random() - step.random()) / 10 : 0;
        const dx = controls.stickX * stride + gust + controls.value(lean) / 100;
        const dz = controls.stickZ * stride + (controls.held(hop) ? 1 : 0);
        declare.walls.slide(me, dx, dz, 0.3);
        if (controls.moving) {
          me.set(facing, controls.heading);
        }
        for (const [other, them] of step.tick % 20 < 3 ? step.players.entries() : []) {
          if (other !== step.player && them && Math.abs(them.x() - me.x()) < 2) {
            step.touch(other);
            me.move((me.x() - them.x()) / 10, 0, 0);
          }
        }
      },
      world(world) {
        for (const [player, me] of world.tick % 7 === 0 ? world.players.entries() : []) {
          if (me && me.get(health) < 0) {
            me.set(health, 50);
            world.grant(player, home());
          }
        }
      },
      spawn(me, start) {
        me.set(heavy, start.body === "heavy");
        me.set(facing, start.heading);
      },
    };
  },
});
