package dev.lagbench.games.flyer;

import dev.lagbench.game.Angles;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Input;
import dev.lagbench.game.Walls;
import dev.lagbench.settings.Values;
import java.util.Map;

/** A flyer at 30m/s, where a tick's mistake is half a metre. */
public final class FlyerGame implements GameType {
    private static final double SPEED = 30;
    private static final double RADIUS = 1;

    @Override
    public String name() {
        return "flyer";
    }

    @Override
    public String help() {
        return "Flies at 30m/s with no gravity; the angle 'pitch' makes it climb or dive.";
    }

    @Override
    public boolean trusted() {
        return true;
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        Field velocity = declare.motion(Field.vector("velocity"));
        Input pitch = declare.input("pitch", Input.Kind.ANGLE);
        Walls walls = declare.walls();
        declare.snapDistance(8);
        declare.script(Map.of("move", "wander"));
        return (me, controls, step) -> {
            double level = SPEED * Angles.cos(controls.value(pitch));
            double push = Math.sqrt(controls.stickX() * controls.stickX() + controls.stickZ() * controls.stickZ());
            me.set(
                    velocity,
                    controls.stickX() * level,
                    push * SPEED * Angles.sin(controls.value(pitch)),
                    controls.stickZ() * level);
            walls.slide(me, me.x(velocity) * step.seconds(), me.z(velocity) * step.seconds(), RADIUS);
            me.move(0, Math.max(-me.y(), me.y(velocity) * step.seconds()), 0);
        };
    }
}
