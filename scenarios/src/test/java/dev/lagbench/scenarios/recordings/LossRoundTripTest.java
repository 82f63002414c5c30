package dev.lagbench.scenarios.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.link.Pings;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pings a simulated link, reads the log, and holds the replay and the fit against the link itself. */
class LossRoundTripTest {
    private static final long MS = Nanos.MILLI;
    private static final long FRAME = Nanos.SECOND / 60;

    @TempDir
    Path folder;

    private Network network(String keys) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), "network: { " + keys + " }");
        return Scenarios.load(new Source.File(file), List.of())
                .scenario()
                .groups()
                .get(0)
                .network();
    }

    private RecordedDelays record(Network link, int pings, int intervalMillis) throws IOException {
        long[] trips = Pings.inOrder(link, pings, intervalMillis * MS, 7);
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < pings; i++) {
            if (trips[i] >= 0) {
                double at = 1.7e9 + (i * (double) intervalMillis + trips[i] / 1e6) / 1000;
                log.append(String.format(
                        Locale.ROOT,
                        "[%.6f] 64 bytes from h: icmp_seq=%d ttl=57 time=%d ms\n",
                        at,
                        i + 1,
                        trips[i] / MS));
            }
        }
        Path file = Files.writeString(folder.resolve("ping.txt"), log);
        return (RecordedDelays)
                new TraceFiles(null).find(file.toString(), Origin.DEFAULT).read(TraceFile.Hints.NONE);
    }

    /** The share of a game's round trips that are lost in runs of at least this many. */
    private static double lostInRuns(Network link, int least) {
        long[] trips = Pings.inOrder(link, 400_000, FRAME, 11);
        int lost = 0;
        int run = 0;
        for (long trip : trips) {
            lost += trip >= 0 && run >= least ? run : 0;
            run = trip < 0 ? run + 1 : 0;
        }
        return (double) lost / trips.length;
    }

    private static RecordedDelays samples(int count, IntPredicate lost) {
        return new RecordedDelays(
                LongStream.range(0, count).map(i -> i * 20 * MS).toArray(),
                IntStream.range(0, count)
                        .mapToLong(i -> lost.test(i) ? RecordedDelays.LOST : 30 * MS)
                        .toArray(),
                null,
                count * 20 * MS,
                false);
    }

    /**
     * Independent loss all but never takes ten in a row. Short outages come at uneven times, since one that kept step
     * with the pings would always be seen as too long or always as too short.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loss: 5%                              | 20   | loss
            loss: 5%                              | 200  | loss
            loss: 5%                              | 1000 | loss
            loss: 20%                             | 200  | loss
            loss: { rate: 3%, burst: 200ms }      | 20   | burst
            loss: { rate: 3%, burst: 200ms }      | 50   | burst
            loss: { rate: 3%, burst: 1s }         | 200  | burst
            outage: 500ms every 8s..12s           | 20   | outage
            outage: 500ms every 8s..12s           | 200  | outage
            outage: 2s..6s every 60s              | 1000 | outage
            loss: 2%, outage: 500ms every 8s..12s | 20   | loss outage
            loss: 2%, outage: 500ms every 8s..12s | 200  | loss outage
            loss: 5%, outage: 5s every 100s       | 1000 | loss outage
            """)
    void theReplayAndTheFitLoseAsTheLinkDid(String loss, int intervalMillis, String kinds) throws IOException {
        Network link = network("latency: 100ms, " + loss);
        NetworkFit fit = NetworkFit.of(record(link, 30_000, intervalMillis));
        assertThat(fit.isClose()).as("%s", fit).isTrue();
        assertThat(fit.network().entrySet().stream()
                        .filter(key -> !key.getKey().equals("latency"))
                        .map(key -> key.getValue() instanceof Map ? "burst" : key.getKey()))
                .as("%s at %dms: %s", loss, intervalMillis, fit)
                .containsExactly(kinds.split(" ", -1));
        for (Network copy : List.of(network("trace: ping.txt"), NetworkFit.read(fit.network()))) {
            assertThat(lostInRuns(copy, 1)).isCloseTo(lostInRuns(link, 1), withinPercentage(20));
            double inLongRuns = lostInRuns(link, 10);
            assertThat(lostInRuns(copy, 10)).isCloseTo(inLongRuns, within(0.0003 + 0.2 * inLongRuns));
        }
    }

    @ParameterizedTest
    @CsvSource({"60, 0.05", "600, 0.02", "3000, 0.1", "3000, 0.5"})
    void independentLossSeldomShowsAnOutage(int count, double loss) {
        Random random = new Random(1);
        assertThat(IntStream.range(0, 500)
                        .filter(log -> samples(count, i -> random.nextDouble() < loss)
                                        .losses()
                                        .outages()
                                > 0)
                        .count())
                .isLessThanOrEqualTo(15);
    }

    @Test
    void longOutagesDoNotMakeChancePairsIntoOutages() {
        // 100 lone losses and two pairs, as 2% independent loss has, and ten outages of 40 samples.
        RecordedDelays recording =
                samples(5000, i -> i % 50 == 2 || i == 103 || i == 2103 || (i % 500 >= 5 && i % 500 < 45));
        assertThat(recording.losses()).isEqualTo(new RecordedDelays.Losses(102, 400, 10, 8 * Nanos.SECOND));
        // Each is seen for 800ms, which includes the 15ms of the way back.
        assertThat(NetworkFit.of(recording).network()).containsEntry("outage", "785ms every 10s");
    }

    @Test
    void outagesOfTwoKindsDoNotFit() {
        NetworkFit fit = NetworkFit.of(samples(10_000, i -> i % 100 > 94 || (i > 5000 && i < 5300)));
        assertThat(fit.delaysFit()).isTrue();
        assertThat(fit.isClose()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 100, 100_000})
    void oneReplyAmongLossesStillGivesANetwork(int count) {
        assertThat(NetworkFit.read(NetworkFit.of(samples(count, i -> i > 0)).network()))
                .isNotNull();
    }
}
