package dev.lagbench.games.parts;

import dev.lagbench.game.Angles;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.game.Walls;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import org.jspecify.annotations.Nullable;

/** A body on foot: it walks where the stick points, falls, and can be pushed. */
public final class Legs {
    public static final double WALKING_SPEED = 5;
    public static final double RADIUS = 0.3;

    public static final double GRAVITY = 9.8;

    private static final Amount RAMP_TIME = Amount.time(0, 10 * Nanos.SECOND).off(0);
    private static final Setting<Double> UP = Setting.of("up", RAMP_TIME, 0.0, "The time to gain 5m/s.");
    private static final Setting<Double> DOWN = Setting.of("down", RAMP_TIME, 0.0, "The time to lose 5m/s.");
    public static final Setting<Values> RAMP = Setting.of(
            "ramp",
            Block.of(UP, DOWN).suchAs("ramp: { up: 100ms, down: 150ms }"),
            "How a walker's velocity follows the stick. Off means at once.");

    /** As the speed at the end of a push. */
    public static final double KEPT = -1;

    // In m/s², and infinite for at once.
    private final double acceleration;
    private final double deceleration;
    private final boolean ramps;

    /** Only a body that slows down by degrees has any speed left after a push. */
    private final @Nullable Field endSpeed;

    private final Walls walls;
    private final Field velocity;
    private final Field facing;
    private final Field pushLeft;
    private final Field pushPriority;

    public Legs(Declarations declare, Values settings, Field velocity, Field facing) {
        this.acceleration = WALKING_SPEED * Nanos.SECOND / settings.get(RAMP).get(UP);
        this.deceleration = WALKING_SPEED * Nanos.SECOND / settings.get(RAMP).get(DOWN);
        this.ramps = Double.isFinite(acceleration) || Double.isFinite(deceleration);
        this.walls = declare.walls();
        this.velocity = velocity;
        this.facing = facing;
        this.pushLeft = declare.motion(Field.number("push"));
        this.pushPriority = declare.motion(Field.exact("push_priority"));
        this.endSpeed = slowsDown(settings) ? declare.motion(Field.number("push_end_speed")) : null;
    }

    public static boolean slowsDown(Values settings) {
        return settings.get(RAMP).get(DOWN) > 0;
    }

    /** Steers at a share of walking speed, unless a push holds the velocity, and then moves. */
    public void step(State me, Controls controls, double speedFactor, double seconds) {
        double vx = me.x(velocity);
        double vz = me.z(velocity);
        if (!me.is(pushLeft)) {
            vx = controls.stickX() * WALKING_SPEED * speedFactor;
            vz = controls.stickZ() * WALKING_SPEED * speedFactor;
            if (ramps) {
                double share = shareOfChange(me, vx, vz, seconds);
                vx -= (vx - me.x(velocity)) * (1 - share);
                vz -= (vz - me.z(velocity)) * (1 - share);
            }
            if (controls.moving()) {
                me.set(facing, controls.heading());
            }
        }
        walls.slide(me, vx * seconds, vz * seconds, RADIUS);
        double vy = me.y(velocity);
        if (vy != 0 || me.y() > 0) {
            vy -= GRAVITY * seconds;
            me.move(0, Math.max(-me.y(), vy * seconds), 0);
            vy = me.y() > 0 ? vy : 0;
        }
        if (me.countDown(pushLeft)) {
            me.set(pushPriority, 0);
            double share = shareKept(me, Math.sqrt(vx * vx + vz * vz));
            vx = vx * share + 0.0;
            vz = vz * share + 0.0;
        }
        me.set(velocity, vx, vy, vz);
    }

    /** How much of the way to this velocity one tick covers. */
    private double shareOfChange(State me, double vx, double vz, double seconds) {
        double dx = vx - me.x(velocity);
        double dz = vz - me.z(velocity);
        boolean slowing = dx * me.x(velocity) + dz * me.z(velocity) < 0;
        return Math.min(1, (slowing ? deceleration : acceleration) * seconds / Math.sqrt(dx * dx + dz * dz));
    }

    private double shareKept(State me, double speed) {
        if (endSpeed == null) {
            return 0;
        }
        double most = me.get(endSpeed);
        me.set(endSpeed, 0);
        return most == KEPT || speed <= most ? 1 : most / speed;
    }

    /** Holds a velocity along the ground for some ticks, unless a push of a higher priority holds one already. */
    public void push(State me, double vx, double vz, int ticks, int priority, double speedAfter) {
        if (priority >= me.get(pushPriority)) {
            if (endSpeed != null) {
                me.set(endSpeed, speedAfter);
            }
            me.set(velocity, vx, me.y(velocity), vz);
            me.set(pushLeft, ticks);
            me.set(pushPriority, priority);
        }
    }

    /** A push along the way that the body faces; a negative speed pushes it back. */
    public void pushAhead(State me, double speed, int ticks, int priority, double speedAfter) {
        push(me, speed * Angles.sin(me.get(facing)), speed * Angles.cos(me.get(facing)), ticks, priority, speedAfter);
    }

    public void launch(State me, double upSpeed) {
        me.set(velocity, me.x(velocity), upSpeed, me.z(velocity));
    }

    /** Places the body ahead at once, short of the first wall. */
    public void blink(State me, double metres) {
        double dx = metres * Angles.sin(me.get(facing));
        double dz = metres * Angles.cos(me.get(facing));
        double share = walls.reach(me, dx, dz, RADIUS);
        me.move(dx * share, 0, dz * share);
    }
}
