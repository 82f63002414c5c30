package dev.lagbench.games.kart;

import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Point;
import dev.lagbench.game.Start;
import dev.lagbench.games.parts.Legs;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.NamedBlocks;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Map;

/** A kart racer, in which players bump each other. */
public final class KartGame implements GameType {
    private static final double LAUNCH_SPEED = 25;

    private static final Setting<Double> HEADING =
            Setting.of("heading", Amount.of(Dimension.ANGLE, -7, 7), 0.0, "The way that it faces: 0 is north.");
    static final Setting<Map<String, Values>> PARKED = Setting.of(
            "parked",
            new NamedBlocks("a kart", Point.BLOCK.and(List.of(HEADING)), Map.of()),
            Map.of(),
            "Karts that belong to nobody. With any, walkers have the commands enter and exit.");

    /** When a kart takes on a shove. */
    enum Shove {
        BEFORE_MOVE,
        AFTER_MOVE
    }

    static final Setting<Shove> SHOVE = Setting.of(
            "shove",
            Choice.of("moment", Shove.values()),
            Shove.BEFORE_MOVE,
            "Whether a struck kart gains its shove before its next move, or after it.");

    @Override
    public String name() {
        return "kart";
    }

    @Override
    public String help() {
        return "Karts that drift and bump each other; walkers can share the track.";
    }

    @Override
    public Block settings() {
        return Block.of(PARKED, SHOVE, Legs.RAMP);
    }

    @Override
    public boolean trusted() {
        return true;
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        Track track = new Track(declare, settings);
        settings.get(PARKED)
                .forEach((name, kart) -> declare.entity(
                        name, new Start(kart.get(Point.X), kart.get(Point.Z), kart.get(HEADING), 0, "kart")));
        declare.positionWithin(0.1);
        declare.snapDistance(4);
        declare.body("kart", true);
        declare.body(Track.WALKER, false);
        declare.event("launch", body -> track.launch(body, LAUNCH_SPEED));
        declare.script(Map.of("move", "circle"));
        return track;
    }
}
