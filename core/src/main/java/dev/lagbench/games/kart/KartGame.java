package dev.lagbench.games.kart;

import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.settings.Values;
import java.util.Map;

/** A kart racer, in which players bump each other. */
public final class KartGame implements GameType {
    private static final double LAUNCH_SPEED = 25;

    @Override
    public String name() {
        return "kart";
    }

    @Override
    public String help() {
        return "Karts that drift and bump each other; walkers can share the track.";
    }

    @Override
    public boolean trusted() {
        return true;
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        Track track = new Track(declare);
        declare.positionWithin(0.1);
        declare.snapDistance(4);
        declare.body("kart", true);
        declare.body(Track.WALKER, false);
        declare.event("launch", body -> track.launch(body, LAUNCH_SPEED));
        declare.script(Map.of("move", "circle"));
        return track;
    }
}
