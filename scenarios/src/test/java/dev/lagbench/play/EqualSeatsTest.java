package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Registry;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** No seat has an advantage: a mirrored scene gives mirrored results, in either order of its groups. */
class EqualSeatsTest {
    /** Some 2,000 statistics are compared in all, so this leaves about one chance in 500 of a false alarm. */
    private static final double CHANCE = 1e-6;

    static Stream<Arguments> modelsAndGames() {
        return Registry.MODELS.stream()
                .flatMap(model -> Registry.GAMES.stream().map(game -> Arguments.of(model.name(), game.name())));
    }

    @ParameterizedTest
    @MethodSource("modelsAndGames")
    void aMirroredSceneGivesMirroredResultsInEitherOrder(String model, String game) {
        Random random = new Random((model + game).hashCode());
        int latency = 60 + random.nextInt(120);
        // Two who close in on each other and scrape. In the arena they strike at the same instants.
        String script = "{move: forward, amount: 50%}"
                + (game.equals("arena") ? ", {press: strike, at: 300ms, every: 700ms}" : "");
        String group = "{name: %s, start: {x: %s0.725m, z: 0, heading: %s0.02rad, speed: 15m/s}, script: [%s]}";
        String left = group.formatted("left", "-", "", script);
        String right = group.formatted("right", "", "-", script);
        String yaml =
                "runs: 40\nduration: 4s\nnetcode: %s\ngame: %s\nnetwork: {latency: %dms, jitter: 20ms, loss: 2%%}\n"
                        .formatted(model, game, latency);

        Results one = Played.play(yaml + "players: [" + left + ", " + right + "]", "seed=" + random.nextInt(1000))
                .results();
        Results other = Played.play(
                        yaml + "players: [" + right + ", " + left + "]", "seed=" + (1000 + random.nextInt(1000)))
                .results();
        assertAlike(digest(one, "left", 1), digest(one, "right", 2));
        assertAlike(digest(one, "left", 1), digest(other, "left", 2));
        assertAlike(digest(one, "right", 1), digest(other, "right", 2));
    }

    /** The one in the middle has two targets at the same distance. Each run draws one, so each gets about half of 80. */
    @Test
    void aTieBetweenTargetsFavoursNoSeat() {
        Played played = Played.play("""
                runs: 80
                duration: 1s
                netcode: { tolerance: { health: 1 } }
                players:
                  - { name: first, start: { x: -1m, z: 0 }, script: [] }
                  - { name: second, start: { x: 1m, z: 0 }, script: [] }
                  - { name: middle, start: { x: 0, z: 0 }, script: [ { press: strike, at: 100ms } ] }
                """);
        assertThat(played.count("corrections.other_player")).isEqualTo(80);
        assertThat(played.group("first").count("corrections.other_player")).isBetween(22L, 58L);
    }

    /** Unequal seeds keep the two from being taken for pairs. */
    private static Digest digest(Results results, String group, long seed) {
        return Digest.of(new Statistics(results.groups().get(group)), seed);
    }

    private static void assertAlike(Digest one, Digest other) {
        for (Metric metric : one.catalog().all()) {
            Stat stat = metric instanceof Metric.Counter ? Stat.PER_RUN : Stat.MEAN;
            if (metric.meaning().watched()) {
                Difference.between(one, other, metric.name(), stat)
                        .filter(found -> Math.abs(found.relative()) > 0.01)
                        .ifPresent(found -> assertThat(found.pValue())
                                .as("%s: %s against %s", metric.name(), found.before(), found.after())
                                .isGreaterThan(CHANCE));
            }
        }
    }
}
