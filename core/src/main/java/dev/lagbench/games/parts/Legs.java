package dev.lagbench.games.parts;

import dev.lagbench.game.Angles;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.game.Walls;

/** A body on foot: it walks where the stick points, falls, and can be pushed. */
public final class Legs {
    public static final double WALKING_SPEED = 5;
    public static final double RADIUS = 0.3;

    public static final double GRAVITY = 9.8;

    private final Walls walls;
    private final Field velocity;
    private final Field facing;
    private final Field pushLeft;
    private final Field pushPriority;

    public Legs(Declarations declare, Field velocity, Field facing) {
        this.walls = declare.walls();
        this.velocity = velocity;
        this.facing = facing;
        this.pushLeft = declare.motion(Field.number("push"));
        this.pushPriority = declare.motion(Field.exact("push_priority"));
    }

    /** Steers at a share of walking speed, unless a push holds the velocity, and then moves. */
    public void step(State me, Controls controls, double speedFactor, double seconds) {
        double vx = me.x(velocity);
        double vz = me.z(velocity);
        if (!me.is(pushLeft)) {
            vx = controls.stickX() * WALKING_SPEED * speedFactor;
            vz = controls.stickZ() * WALKING_SPEED * speedFactor;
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
            vx = 0;
            vz = 0;
        }
        me.set(velocity, vx, vy, vz);
    }

    /** Holds a velocity along the ground for some ticks, unless a push of a higher priority holds one already. */
    public void push(State me, double vx, double vz, int ticks, int priority) {
        if (priority >= me.get(pushPriority)) {
            me.set(velocity, vx, me.y(velocity), vz);
            me.set(pushLeft, ticks);
            me.set(pushPriority, priority);
        }
    }

    /** A push along the way that the body faces; a negative speed pushes it back. */
    public void pushAhead(State me, double speed, int ticks, int priority) {
        push(me, speed * Angles.sin(me.get(facing)), speed * Angles.cos(me.get(facing)), ticks, priority);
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
