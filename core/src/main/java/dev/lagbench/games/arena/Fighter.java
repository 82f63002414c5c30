package dev.lagbench.games.arena;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Input;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Walls;
import dev.lagbench.games.parts.Legs;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;

/** An arena player apart from their abilities: walking, sprinting, blocking, aiming and jumping. */
final class Fighter {
    private static final double FULL = 100;
    private static final double SPRINT_FACTOR = 1.5;
    private static final double AIM_FACTOR = 0.6;
    private static final double SLOW_FACTOR = 0.7;
    private static final double STAMINA_DRAIN = 20;
    private static final double STAMINA_GAIN = 10;
    private static final double JUMP_SPEED = 5;

    final Legs legs;
    final Field facing;
    final Field focus;
    final Field slow;

    private final Walls walls;
    private final Field health;
    private final Field stamina;
    private final Field spent;
    private final Field blocking;
    private final Field parry;
    private final Field blockCooldown;
    private final Input sprint;
    private final Input block;
    private final Input aim;
    private final Input jump;
    private final int parryTicks;
    private final int blockCooldownTicks;

    Fighter(Declarations declare, Values settings, boolean streamsSlow) {
        walls = declare.walls();
        parryTicks = declare.ticks(200 * Nanos.MILLI);
        blockCooldownTicks = declare.ticks(500 * Nanos.MILLI);
        Field velocity = declare.motion(Field.vector("velocity"));
        facing = declare.motion(Field.angle("rotation"));
        legs = new Legs(declare, settings, velocity, facing);
        stamina = declare.kept(gauge("stamina"));
        spent = declare.kept(Field.exact("spent"));
        blocking = declare.kept(Field.exact("blocking"));
        parry = declare.timer("parry", parryTicks);
        blockCooldown = declare.timer("block_cooldown", blockCooldownTicks);
        slow = streamsSlow ? declare.kept(Field.number("slow").streaming()) : declare.timer("slow", Integer.MAX_VALUE);
        focus = declare.kept(gauge("focus"));
        health = declare.kept(gauge("health").unpredicted());
        sprint = declare.input("sprint", Input.Kind.BUTTON);
        block = declare.input("block", Input.Kind.BUTTON);
        aim = declare.input("aim", Input.Kind.AXIS);
        jump = declare.input("jump", Input.Kind.EDGE);
    }

    private static Field gauge(String name) {
        return Field.number(name).between(0, FULL).startingAt(FULL);
    }

    void step(State me, Controls controls, double seconds) {
        double factor = sprint(me, controls.held(sprint), seconds) ? SPRINT_FACTOR : 1;
        factor *= 1 - (1 - AIM_FACTOR) * Math.abs(controls.value(aim));
        factor *= me.is(slow) ? SLOW_FACTOR : 1;
        if (!slow.streamed()) {
            me.countDown(slow);
        }
        block(me, controls.held(block));
        if (controls.held(jump) && me.y() <= 0) {
            legs.launch(me, JUMP_SPEED);
        }
        legs.step(me, controls, factor, seconds);
    }

    void countSlowsDown(Crowd players) {
        for (int player = 0; slow.streamed() && player < players.size(); player++) {
            State state = players.get(player);
            if (state != null) {
                state.countDown(slow);
            }
        }
    }

    private boolean sprint(State me, boolean held, double seconds) {
        boolean running = held && !me.is(spent) && me.get(stamina) > 0;
        double left = me.get(stamina) + (running ? -STAMINA_DRAIN : STAMINA_GAIN) * seconds;
        // Rounding must not buy one more tick of sprint.
        me.set(stamina, left < 1e-9 ? 0 : left > FULL ? FULL : left);
        me.set(spent, held && (me.is(spent) || !me.is(stamina)));
        return running;
    }

    private void block(State me, boolean held) {
        me.countDown(parry);
        me.countDown(blockCooldown);
        if (held && !me.is(blocking) && !me.is(blockCooldown)) {
            me.set(parry, parryTicks);
            me.set(blockCooldown, blockCooldownTicks);
        }
        me.set(blocking, held);
    }

    /** Deals damage, unless the target has gone, stands behind a wall, or parries. */
    void strike(State me, int struck, double damage, Step step) {
        State other = step.players().get(struck);
        if (other != null && walls.reach(me, other.x() - me.x(), other.z() - me.z(), 0) == 1) {
            hurt(struck, damage, step);
        }
    }

    void hurt(int struck, double damage, Step step) {
        step.outcome(struck, victim -> {
            if (!victim.is(parry)) {
                victim.set(health, Math.max(0, victim.get(health) - damage));
            }
        });
    }

    void refill(State me) {
        me.set(focus, FULL);
    }
}
