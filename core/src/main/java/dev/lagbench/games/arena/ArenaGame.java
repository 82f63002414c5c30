package dev.lagbench.games.arena;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Start;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.World;
import dev.lagbench.games.parts.Legs;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An action game on foot, with held inputs, abilities that a scenario describes, and things that the server does. */
public final class ArenaGame implements GameType {
    private static final Setting<Map<String, Values>> ABILITIES = Setting.of(
            "abilities",
            AbilitySettings.ABILITIES,
            Map.of(),
            "An entry overrides keys of dash, blink, strike or shoot, or adds an ability.");
    /** Who counts a slow down. */
    private enum Slow {
        PREDICTED,
        STREAMED
    }

    private static final Setting<Slow> SLOW = Setting.of(
            "slow",
            Choice.of("way", Slow.values()),
            Slow.PREDICTED,
            "Whether both ends count a slow down, or the server alone does and clients follow its snapshots.");

    private static final double KNOCKBACK_SPEED = 8;
    private static final double KNOCKBACK_LIFT = 4;
    private static final double TELEPORT_METRES = 10;

    @Override
    public String name() {
        return "arena";
    }

    @Override
    public String help() {
        return "On foot, with sprint, block, aim, jump, and abilities that are data: dash, blink, strike and shoot.";
    }

    @Override
    public Block settings() {
        return Block.of(ABILITIES, Legs.RAMP, SLOW);
    }

    @Override
    public boolean trusted() {
        return true;
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        Fighter fighter = new Fighter(declare, settings, settings.get(SLOW) == Slow.STREAMED);
        List<Ability> declared = new ArrayList<>();
        AbilitySettings.ABILITIES.resolve(settings.get(ABILITIES)).forEach((name, values) -> {
            Ability ability = new Ability(name, values, fighter, declare);
            if (AbilitySettings.endSpeed(values) > 0 && !Legs.slowsDown(settings)) {
                throw new BadValue(
                        "the end_speed of '" + name + "' would be lost at once; give ramp: { down: 150ms } too");
            }
            declare.command(name, ability, ability.refusals());
            declared.add(ability);
        });
        Ability[] abilities = declared.stream().filter(Ability::lasts).toArray(Ability[]::new);
        declareEvents(declare, fighter, declared);
        declare.script(Map.of("move", "wander"));
        declare.script(Map.of("press", "dash", "every", "3s..5s"));
        declare.script(Map.of("hold", "sprint", "for", "1s", "every", "5s"));
        return new Game() {
            @Override
            public void step(State me, Controls controls, Step step) {
                for (Ability ability : abilities) {
                    ability.step(me, step);
                }
                fighter.step(me, controls, step.seconds());
            }

            @Override
            public void world(World world) {
                fighter.countSlowsDown(world.players());
            }

            @Override
            public void spawn(State me, Start start) {
                me.set(fighter.facing, start.heading());
            }
        };
    }

    private static void declareEvents(Declarations declare, Fighter fighter, List<Ability> abilities) {
        declare.event("knockback", declare.ticks(250 * Nanos.MILLI), ticks -> player -> {
            fighter.legs.pushAhead(player, -KNOCKBACK_SPEED, ticks, 1, Legs.KEPT);
            fighter.legs.launch(player, KNOCKBACK_LIFT);
        });
        declare.event(
                "slow",
                declare.ticks(2 * Nanos.SECOND),
                ticks -> player -> player.set(fighter.slow, Math.max(ticks, player.get(fighter.slow))));
        declare.event("teleport", player -> player.move(0, 0, TELEPORT_METRES));
        declare.event("refill", player -> {
            fighter.refill(player);
            abilities.forEach(ability -> ability.refill(player));
        });
    }
}
