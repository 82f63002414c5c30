package dev.lagbench.games.walker;

import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Walls;
import dev.lagbench.settings.Values;
import java.util.Map;

/** A position that a stick moves at 5m/s. */
public final class WalkerGame implements GameType {
    private static final double SPEED = 5;
    private static final double RADIUS = 0.3;

    @Override
    public String name() {
        return "walker";
    }

    @Override
    public String help() {
        return "A position moved at 5m/s by a stick: the smallest game.";
    }

    @Override
    public boolean trusted() {
        return true;
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        declare.script(Map.of("move", "wander"));
        Walls walls = declare.walls();
        return (me, controls, step) -> {
            double stride = SPEED * step.seconds();
            walls.slide(me, controls.stickX() * stride, controls.stickZ() * stride, RADIUS);
        };
    }
}
