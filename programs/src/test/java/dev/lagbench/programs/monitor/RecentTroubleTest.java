package dev.lagbench.programs.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.results.Catalog;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Tally;
import dev.lagbench.settings.Nanos;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecentTroubleTest {
    private static final long MS = Nanos.MILLI;

    /** With a round trip of 100ms, trouble is recent for 600ms after it ends. */
    @Test
    void eachMomentOfPlayCountsUnderItsGravestRecentTrouble() {
        RecentTrouble trouble = new RecentTrouble(100 * MS, 10_000 * MS);
        trouble.met(new RecentTrouble.Met(Trouble.LOSS, 1000 * MS, 1000 * MS), 1000 * MS);
        trouble.met(new RecentTrouble.Met(Trouble.OUTAGE, 1200 * MS, 2000 * MS), 1200 * MS);
        trouble.met(new RecentTrouble.Met(Trouble.LOSS, 2500 * MS, 2500 * MS), 2500 * MS);
        assertThat(trouble.at(2599 * MS).orElseThrow().trouble()).isEqualTo(Trouble.OUTAGE);
        assertThat(trouble.at(2600 * MS).orElseThrow().trouble()).isEqualTo(Trouble.LOSS);
        assertThat(trouble.at(3100 * MS)).isEmpty();

        Meter meter = new Meter();
        trouble.finish(meter);
        Tally time = meter.toTally(
                new Catalog(Stream.of(Trouble.values()).map(Trouble::time).toList()), 10_000);
        assertThat(time.count("play_time.after_outage")).isEqualTo(2600 - 1200);
        assertThat(time.count("play_time.after_loss")).isEqualTo(200 + 500);
        assertThat(time.count("play_time.after_nothing")).isEqualTo(10_000 - 1400 - 700);
    }
}
