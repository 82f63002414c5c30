package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.exec.Runner;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Input;
import dev.lagbench.game.Rule;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.World;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One deliberately broken game for each check. */
@ParameterizedClass
@ValueSource(strings = {"intent", "replay", "tick"})
class PredictionChecksTest {
    @Parameter
    String model;

    /** A game with the field {@code mana} and the command {@code dash}. */
    private record Custom(Function<Field, Game> game, BiFunction<State, Field, Verdict> check) implements GameType {
        @Override
        public String name() {
            return "custom";
        }

        @Override
        public String help() {
            return "";
        }

        @Override
        public Game create(Values settings, Declarations declare) {
            Field mana = declare.kept(Field.number("mana"));
            Rule rule = new Rule() {
                @Override
                public Verdict check(State me, Step step) {
                    return check.apply(me, mana);
                }

                @Override
                public void apply(State me, Step step) {
                    me.add(mana, step.random());
                }
            };
            declare.command("dash", rule, List.of());
            return game.apply(mana);
        }
    }

    @Test
    void aStepThatWritesAStreamedField() {
        GameType game = (settings, declare) -> {
            Field haste = declare.kept(Field.number("haste").streaming());
            declare.input("dash", Input.Kind.EDGE);
            return (me, controls, step) -> me.add(haste, 1);
        };
        assertThat(findings(game)).anyMatch(found -> found.message().contains("'haste', which is streamed"));
    }

    private List<Violation> findings(GameType game) {
        Scenario base = Scenarios.parse(
                        "{runs: 1, duration: 3s, network: {latency: 100ms}, players: [{script: [{press: dash, every: 1s}]}]}",
                        "netcode=" + model)
                .scenario();
        Scenario scenario = new Scenario(
                base.name(),
                base.durationNanos(),
                1,
                1,
                base.model(),
                base.netcode(),
                new Rules(game, Values.NONE, 60),
                base.groups(),
                base.timeline());
        return new Runner(scenario).playAll(1, nanos -> {}).violations();
    }

    private static Custom stepping(Function<Field, Game> game) {
        return new Custom(game, (me, mana) -> Verdict.ACCEPTED);
    }

    private static Custom checking(BiFunction<State, Field, Verdict> check) {
        return new Custom(mana -> (me, controls, step) -> {}, check);
    }

    private void assertCaught(Custom game, String check, String naming) {
        assertThat(findings(game)).anySatisfy(finding -> {
            assertThat(finding.check()).isEqualTo(check);
            assertThat(finding.message()).contains(naming).containsPattern("tick \\d+");
        });
    }

    @Test
    void aSoundGameWithPredictedDrawsHasNoFinding() {
        assertThat(findings(stepping(mana -> (me, controls, step) -> me.add(mana, step.random()))))
                .isEmpty();
    }

    @Test
    void stateOutsideTheFields() {
        AtomicLong hidden = new AtomicLong();
        assertCaught(
                stepping(mana -> (me, controls, step) -> me.set(mana, hidden.incrementAndGet())),
                "unrepeatable_step",
                "'mana'");
    }

    @Test
    void aClockThatSeldomMoves() {
        AtomicLong clock = new AtomicLong();
        assertCaught(
                stepping(mana -> new Game() {
                    @Override
                    public void step(State me, Controls controls, Step step) {
                        me.set(mana, clock.get());
                    }

                    @Override
                    public void world(World world) {
                        clock.set(world.tick() / 60);
                    }
                }),
                "unrepeatable_step",
                "'mana'");
    }

    @Test
    void randomnessOfItsOwn() {
        assertCaught(
                stepping(mana -> (me, controls, step) -> me.set(mana, Math.random())), "unrepeatable_step", "'mana'");
    }

    @Test
    void aStepThatWritesOnTheServerAlone() {
        assertCaught(
                stepping(mana -> (me, controls, step) -> me.set(mana, step.authoritative())),
                "undeclared_write",
                "'mana'");
    }

    @Test
    void aWorldStepThatWritesWithoutAGrant() {
        assertCaught(
                stepping(mana -> new Game() {
                    @Override
                    public void step(State me, Controls controls, Step step) {}

                    @Override
                    public void world(World world) {
                        world.players().get(0).add(mana, 1);
                    }
                }),
                "undeclared_write",
                "'mana'");
    }

    @Test
    void anOutcomeOnAClient() {
        assertCaught(
                stepping(mana -> (me, controls, step) -> {
                    if (step.tick() % 100 == 0) {
                        step.outcome(0, victim -> {});
                    }
                }),
                "client_outcome",
                "outcome");
    }

    @Test
    void aCheckThatWrites() {
        assertCaught(
                checking((me, mana) -> {
                    me.add(mana, 1);
                    return Verdict.ACCEPTED;
                }),
                "check_writes",
                "'mana'");
    }

    @Test
    void aCommandLeftUnsettled() {
        assertCaught(checking((me, mana) -> null), "unsettled_command", "'dash'");
        assertCaught(checking((me, mana) -> Verdict.refused("tired")), "unsettled_command", "'tired'");
    }

    @Test
    void aRuleThatThrows() {
        assertCaught(
                checking((me, mana) -> {
                    throw new IllegalStateException("no spellbook");
                }),
                "faulted_command",
                "no spellbook");
    }

    @ParameterizedTest
    @ValueSource(strings = {"arena", "kart", "flyer", "walker"})
    void theBuiltInGamesPassEveryCheck(String game) {
        Played played = play(
                "{runs: 1, duration: 10s, players: [{count: 12}], network: {latency: 100ms, loss: 10%}}",
                "netcode=" + model, "game={name: " + game + ", checks: true}");
        assertThat(played.results().violations()).isEmpty();
    }
}
