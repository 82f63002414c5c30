package dev.lagbench.games.kart;

import dev.lagbench.game.Angles;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Game;
import dev.lagbench.game.Input;
import dev.lagbench.game.Start;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Walls;
import dev.lagbench.games.parts.Legs;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps of karts and of walkers among them. Both ends collide; only the server shoves what was hit. */
final class Track implements Game {
    static final String WALKER = "walker";

    private static final double HALF_WIDTH = 0.7;
    private static final double HALF_LENGTH = 1.1;
    private static final double HEIGHT = 0.6;
    /** Two karts whose centres are further apart than their diagonal cannot touch. */
    private static final double REACH = 2.61;

    private static final double THRUST = 18;
    private static final double DRAG = 0.6;
    private static final double TURN = 1.6;
    private static final double DRIFTING_TURN = 2.4;
    private static final double GRIP = 8;
    private static final double DRIFTING_GRIP = 2;
    private static final double DRIFTING_ABOVE = 8;
    /** Drag alone would never quite stop a kart. */
    private static final double STOPS_BELOW = 0.001;

    private static final double KART_SHOVE = 0.5;
    private static final double WALKER_SHOVE = 1.2;
    private static final double WALKER_LIFT = 4;

    private final Walls walls;
    private final Field velocity;
    private final Field yaw;
    private final Field drifting;
    private final Field onFoot;
    private final Legs legs;

    /** What a kart is to gain after its next move, where it does not gain it at once. */
    private final @Nullable Field shove;

    private final @Nullable Riding riding;
    private final Input drift;
    private final int flightTicks;

    Track(Declarations declare, Values settings) {
        walls = declare.walls();
        velocity = declare.motion(Field.vector("velocity").within(0.05));
        yaw = declare.motion(Field.angle("yaw").within(0.002));
        drifting = declare.motion(Field.exact("drifting"));
        onFoot = declare.kept(Field.exact("on_foot"));
        legs = new Legs(declare, settings, velocity, yaw);
        shove = settings.get(KartGame.SHOVE) == KartGame.Shove.AFTER_MOVE
                ? declare.motion(Field.vector("shove").within(0.05))
                : null;
        riding = settings.get(KartGame.PARKED).isEmpty() ? null : new Riding(declare, velocity, yaw, onFoot);
        drift = declare.input("drift", Input.Kind.BUTTON);
        flightTicks = declare.ticks((long) (2 * WALKER_LIFT / Legs.GRAVITY * Nanos.SECOND));
    }

    @Override
    public void spawn(State me, Start start) {
        me.set(yaw, start.heading());
        me.set(onFoot, start.body().equals(WALKER));
        me.set(velocity, start.speed() * Angles.sin(start.heading()), 0, start.speed() * Angles.cos(start.heading()));
    }

    @Override
    public void step(State me, Controls controls, Step step) {
        if (riding != null && me.is(onFoot) && riding.carry(me, step)) {
            return;
        }
        if (me.is(onFoot)) {
            legs.step(me, controls, 1, step.seconds());
        } else {
            drive(me, controls, step.seconds());
        }
        if (me.x(velocity) != 0 || me.z(velocity) != 0) {
            for (int other : step.players().near(me.x(), me.z(), REACH, step.entity())) {
                State body = Objects.requireNonNull(step.players().get(other));
                if (riding == null || (other != step.player() && !riding.rides(body))) {
                    collide(me, other, body, step);
                }
            }
        }
        if (shove != null) {
            me.add(velocity, me.x(shove), 0, me.z(shove));
            me.set(shove, 0, 0, 0);
        }
    }

    private void drive(State me, Controls controls, double seconds) {
        double aheadX = Angles.sin(me.get(yaw));
        double aheadZ = Angles.cos(me.get(yaw));
        double speed = me.x(velocity) * aheadX + me.z(velocity) * aheadZ;
        double slip = me.x(velocity) * aheadZ - me.z(velocity) * aheadX;
        boolean drifts = controls.held(drift) && speed > DRIFTING_ABOVE;
        me.set(drifting, drifts);
        me.set(yaw, Angles.wrap(me.get(yaw) + controls.stickX() * (drifts ? DRIFTING_TURN : TURN) * seconds));
        speed += (controls.stickZ() * THRUST - speed * DRAG) * seconds;
        // At a very low tick rate, a whole tick of grip would reverse the slide.
        slip *= Math.max(0, 1 - (drifts ? DRIFTING_GRIP : GRIP) * seconds);
        if (controls.stickZ() == 0 && Math.abs(speed) + Math.abs(slip) < STOPS_BELOW) {
            me.set(velocity, 0, 0, 0);
            return;
        }
        double x = me.x();
        double z = me.z();
        me.set(velocity, speed * aheadX + slip * aheadZ, 0, speed * aheadZ - slip * aheadX);
        if (walls.slide(me, me.x(velocity) * seconds, me.z(velocity) * seconds, HALF_WIDTH)) {
            me.set(velocity, (me.x() - x) / seconds, 0, (me.z() - z) / seconds);
        }
    }

    /** Slides along the other body, which counts as standing still, as a kinematic body's move does. */
    private void collide(State me, int struck, State other, Step step) {
        if ((me.is(onFoot) && other.is(onFoot)) || Math.abs(me.y() - other.y()) > HEIGHT) {
            return;
        }
        Box.Overlap out = spec(me).overlap(spec(other));
        double approach = out == null ? 0 : -(me.x(velocity) * out.x() + me.z(velocity) * out.z());
        if (out == null || approach <= 1e-9) {
            return;
        }
        step.touch(struck);
        double closing = approach + other.x(velocity) * out.x() + other.z(velocity) * out.z();
        if (step.authoritative() && !me.is(onFoot) && closing > 0) {
            step.outcome(struck, victim -> shove(victim, -out.x() * closing, -out.z() * closing));
        }
        double back = Math.min(out.depth(), approach * step.seconds());
        walls.slide(me, out.x() * back, out.z() * back, me.is(onFoot) ? Legs.RADIUS : HALF_WIDTH);
        me.add(velocity, out.x() * approach, 0, out.z() * approach);
    }

    private void shove(State victim, double closingX, double closingZ) {
        if (victim.is(onFoot)) {
            throwWalker(victim, closingX * WALKER_SHOVE, closingZ * WALKER_SHOVE);
        } else {
            victim.add(shove == null ? velocity : shove, closingX * KART_SHOVE, 0, closingZ * KART_SHOVE);
        }
    }

    private void throwWalker(State walker, double addedX, double addedZ) {
        legs.push(walker, walker.x(velocity) + addedX, walker.z(velocity) + addedZ, flightTicks, 1, Legs.KEPT);
        legs.launch(walker, WALKER_LIFT);
    }

    /** Sends a body off along its heading. */
    void launch(State body, double speed) {
        if (body.is(onFoot)) {
            legs.pushAhead(body, speed, flightTicks, 1, Legs.KEPT);
            legs.launch(body, WALKER_LIFT);
        } else {
            body.add(velocity, speed * Angles.sin(body.get(yaw)), 0, speed * Angles.cos(body.get(yaw)));
        }
    }

    private Box spec(State body) {
        if (body.is(onFoot)) {
            return new Box(body.x(), body.z(), 0, 1, Legs.RADIUS, Legs.RADIUS);
        }
        return new Box(
                body.x(), body.z(), Angles.sin(body.get(yaw)), Angles.cos(body.get(yaw)), HALF_WIDTH, HALF_LENGTH);
    }
}
