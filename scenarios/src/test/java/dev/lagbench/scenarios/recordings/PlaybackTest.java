package dev.lagbench.scenarios.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.link.Pings;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.scenario.TraceOffsets;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaybackTest {
    private static final long MS = Nanos.MILLI;

    @TempDir
    Path folder;

    /** Writes a table with a row every so many milliseconds. */
    private void table(int rows, int step, IntFunction<Object> roundTrip) throws IOException {
        Files.writeString(
                folder.resolve("t.csv"),
                IntStream.range(0, rows)
                        .mapToObj(i -> i * step + "," + roundTrip.apply(i))
                        .collect(Collectors.joining("\n", "time_ms,rtt_ms\n", "\n")));
    }

    private Experiment load(String yaml, String... settings) throws IOException {
        return Scenarios.load(
                new Source.File(Files.writeString(folder.resolve("s.yaml"), yaml)),
                Stream.of(settings).map(SettingOverride::set).toList());
    }

    private Network network(String keys, String... settings) throws IOException {
        return load("network: { " + keys + " }", settings)
                .scenario()
                .groups()
                .get(0)
                .network();
    }

    @Test
    void replayGivesBackTheDistributionAndTheLoss() throws IOException {
        Random random = new Random(1);
        double[] trips = new double[10_000];
        double level = 0;
        for (int i = 0; i < trips.length; i++) {
            level = 0.9 * level + 0.15 * random.nextGaussian();
            trips[i] = 30 + 20 * Math.exp(level);
        }
        table(trips.length, 10, i -> i % 50 == 7 ? "" : trips[i]);
        Arrays.sort(trips);
        long[] replayed = Pings.roundTrips(network("trace: t.csv"), 200_000, MS, 1);
        assertThat(1 - replayed.length / 200_000.0).isCloseTo(0.02, withinPercentage(10));
        for (double share : new double[] {0.1, 0.5, 0.9, 0.99}) {
            assertThat(RecordedDelays.quantile(replayed, share) / 1e6)
                    .isCloseTo(trips[(int) (share * trips.length)], withinPercentage(2));
        }
    }

    @Test
    void anOutageShorterThanATripIsNotDoubled() throws IOException {
        table(100, 10, i -> i == 40 || i == 41 ? "" : 100);
        assertThat(Pings.roundTrips(network("trace: t.csv"), 3000, MS, 1))
                .hasSize(2940)
                .containsOnly(100 * MS);
    }

    @Test
    void loneSlowLossesBecomeIndependentLoss() throws IOException {
        table(10, 1000, i -> i == 4 ? "" : 100);
        // All are sent within the first sample.
        assertThat(Pings.roundTrips(network("trace: t.csv"), 50_000, 1000, 1).length)
                .isCloseTo(45_000, within(300));
    }

    @Test
    void startPicksATimeOrTheLeadUpToTheWorst() throws IOException {
        table(60, 1000, i -> i == 10 ? 200 : i == 40 ? 400 : 20);
        assertThat(Pings.roundTrips(network("trace: { file: t.csv, start: 10s }"), 1, MS, 1))
                .containsExactly(200 * MS);
        Network worst = network("trace: t.csv", "network.trace.start=worst");
        assertThat(Pings.roundTrips(worst, 2, Nanos.SECOND, 1)).containsOnly(20 * MS);
        assertThat(Pings.roundTrips(worst, 3, Nanos.SECOND, 1)).endsWith(400 * MS);
    }

    @Test
    void irttKeepsEachDirectionWithoutTheClocksOffset() throws IOException {
        String probe = "{\"timestamps\":{\"client\":{\"send\":{\"wall\":%d}}},\"delay\":{\"rtt\":%d,\"send\":%d}}";
        Files.writeString(
                folder.resolve("i.json"),
                "{\"round_trips\":[" + probe.formatted(0, 20 * MS, -4990 * MS) + ","
                        + probe.formatted(1000 * MS, 50 * MS, -4960 * MS) + "]}");
        assertThat(Pings.roundTrips(network("up: { trace: i.json }"), 2, Nanos.SECOND, 1))
                .containsExactly(10 * MS, 40 * MS);
        assertThat(Pings.roundTrips(network("down: { trace: i.json }"), 2, 1500 * MS, 1))
                .containsOnly(10 * MS);
    }

    @Test
    void capacityIsSharedByteByByteAndLoops() throws IOException {
        Files.writeString(folder.resolve("m"), "10\n30\n");
        // Pings of 84 bytes, all at once: 17 fit 1500 bytes, 35 fit 3000, and the rest wait for the next loop.
        long[] trips = Pings.roundTrips(network("up: { trace: m, queue: off }"), 40, 0, 1);
        assertThat(Arrays.stream(trips)
                        .boxed()
                        .collect(Collectors.groupingBy(trip -> trip / MS, Collectors.counting())))
                .isEqualTo(Map.of(10L, 17L, 30L, 18L, 40L, 5L));
        // 10ms at 100kB/s is room for 11, behind the one that is crossing.
        assertThat(Pings.roundTrips(network("up: { trace: m, queue: 10ms }"), 40, 0, 1))
                .hasSize(12);
    }

    @Test
    void writtenKeysWinAndALaterTraceBeatsEarlierKeys() throws IOException {
        table(100, 10, i -> i < 10 ? "" : 100);
        assertThat(Pings.roundTrips(network("trace: t.csv, loss: off"), 1000, MS, 1))
                .hasSize(1000)
                .containsOnly(100 * MS);
        assertThat(Pings.roundTrips(network("trace: t.csv, down: { trace: off }, latency: 6ms"), 1000, MS, 1))
                .hasSize(900)
                .containsOnly(6 * MS);
        Network later = network("delay: 1s, jitter: 9ms, loss: 50%", "network.trace=" + folder.resolve("t.csv"));
        assertThat(Pings.roundTrips(later, 1000, MS, 1)).hasSize(900).containsOnly(100 * MS);
    }

    @Test
    void startsAreEvenAndCoverageIsTheirUnion() throws IOException {
        double[] places = IntStream.range(0, 24)
                .mapToDouble(i -> TraceOffsets.of(5, 1 + i / 3, i % 3, 3))
                .sorted()
                .toArray();
        for (int i = 1; i < places.length; i++) {
            assertThat(places[i] - places[i - 1]).isCloseTo(1.0 / 24, within(1e-9));
        }
        table(1000, 1000, i -> 20);
        for (int runs : new int[] {1, 3, 7, 20, 40}) {
            BitSet played = new BitSet();
            for (int i = 0; i < 2 * runs; i++) {
                int from = (int) (100_000 * TraceOffsets.of(5, 1 + i / 2, i % 2, 2));
                IntStream.range(from, from + 2000).forEach(at -> played.set(at % 100_000));
            }
            assertThat(TraceOffsets.covered(network("trace: t.csv"), Direction.UP, runs, 2, 20 * Nanos.SECOND)
                            .orElseThrow())
                    .isCloseTo(played.cardinality() / 100_000.0, within(0.001));
        }
    }

    @Test
    void aFileIsReadOnceUntilItChanges() throws IOException {
        table(3, 10, i -> 20);
        Supplier<Recording> read = () -> new TraceFiles(null)
                .find(folder.resolve("t.csv").toString(), Origin.DEFAULT)
                .read(TraceFile.Hints.NONE);
        Recording first = read.get();
        assertThat(read.get()).isSameAs(first);
        table(4, 10, i -> 20);
        assertThat(read.get().lengthNanos()).isEqualTo(40 * MS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            network: { trace: gone.txt }                              | gone.txt: no such file
            network: { trace: { start: worst } }                      | give a 'file'
            network: { trace: { file: t.csv, start: 1h } }            | past the end
            network: { latency: recorded }                            | none is given
            network: { trace: { file: t.csv, column: x } }            | no column
            players: [ { network: { trace: { file: t.csv, column: x } } } ] | no column
            timeline: [ { at: 1s, for: 1s, network: { trace: { file: t.csv, column: x } } } ] | no column
            """)
    void mistakesAreReportedAtTheirLine(String yaml, String message) throws IOException {
        table(3, 10, i -> 20);
        assertThatThrownBy(() -> load(yaml))
                .isInstanceOf(BadScenario.class)
                .hasMessageContainingAll("s.yaml:1", message);
    }
}
