package dev.lagbench.chance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.settings.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChanceTest {
    private static final int DRAWS = 200_000;

    @Test
    void isTheSplitMix64OfTheJdk() {
        Chance chance = new Chance(1234567);
        SplittableRandom jdk = new SplittableRandom(1234567);
        for (int i = 0; i < 100; i++) {
            assertThat(chance.nextLong()).isEqualTo(jdk.nextLong());
            assertThat(chance.nextDouble()).isEqualTo(jdk.nextDouble());
        }
    }

    @Test
    void splitsAndIndexedDrawsIgnoreWhatWasDrawn() {
        Chance fresh = Chance.of(1, 7);
        Chance used = Chance.of(1, 7);
        for (int i = 0; i < 10; i++) {
            assertThat(used.nextDouble()).isEqualTo(fresh.at(i)).isEqualTo(used.at(i));
        }
        assertThat(used.split("loss").nextLong()).isEqualTo(fresh.split("loss").nextLong());
        assertThat(used.split(3).nextLong()).isEqualTo(fresh.split(3).nextLong());
    }

    @Test
    void neighbouringKeysShareNoDraws() {
        List<Chance> streams = new ArrayList<>();
        for (int seed = 0; seed < 12; seed++) {
            for (int run = 0; run < 12; run++) {
                Chance root = Chance.of(seed, run);
                streams.addAll(List.of(root, root.split("Aa"), root.split("BB"), root.split("")));
                streams.addAll(List.of(
                        root.split(0), root.split(1).split(2), root.split(2).split(1)));
            }
        }
        assertThat(streams.stream()
                        .flatMapToLong(stream -> stream.longs(20))
                        .distinct()
                        .count())
                .isEqualTo(streams.size() * 20L);
    }

    @Test
    void theFirstDrawsOfSuccessiveRunsAreIndependent() {
        double bothLow = IntStream.range(0, DRAWS)
                .filter(run ->
                        Chance.of(1, run).at(0) < 0.5 && Chance.of(1, run + 1).at(0) < 0.5)
                .count();
        assertThat(bothLow / DRAWS).isCloseTo(0.25, within(0.005));
    }

    @Test
    void normalsHaveTheTabulatedTails() {
        Chance chance = Chance.of(1, 1);
        double[] draws = IntStream.range(0, DRAWS)
                .mapToDouble(i -> chance.nextGaussian())
                .sorted()
                .toArray();
        assertThat(draws[DRAWS / 2]).isCloseTo(0, within(0.012));
        assertThat(draws[DRAWS / 40]).isCloseTo(-1.960, within(0.025));
        assertThat(draws[DRAWS - DRAWS / 100]).isCloseTo(2.326, within(0.035));
    }

    @Test
    void aRangeGivesEachValueAlike() {
        Chance chance = Chance.of(1, 1);
        Map<Long, Long> seen = Stream.generate(() -> chance.draw(new Range(5, 7)))
                .limit(30_000)
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        assertThat(seen).containsOnlyKeys(5L, 6L, 7L);
        assertThat(seen.values()).allSatisfy(count -> assertThat(count).isCloseTo(10_000, within(350L)));
    }
}
