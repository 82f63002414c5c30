package dev.lagbench.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.config.Direction;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Violation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LinkObserverTest {
    /** One end sends every 20ms up to 6s of the 10. The span leaves out one usual gap at each of its ends. */
    @ParameterizedTest
    @EnumSource(Direction.class)
    void anEndThatStopsSendingIsSilent(Direction stops) {
        Observed run = new Observed(10_000);
        LinkObserver observer = new LinkObserver(run.context, 0, run.meter, IncidentListener.NONE);
        for (long time = 0; time <= 10_000; time += 20) {
            for (Direction direction : Direction.values()) {
                if (direction != stops || time <= 6000) {
                    observer.sent(direction, run.at(time));
                    observer.arrived(direction, run.at(time));
                }
            }
        }
        observer.finish();
        assertThat(run.count(DowntimeCause.SILENT.counter())).isEqualTo(4000 - 2 * 20);
        assertThat(run.count(Metrics.DOWNTIME)).isEqualTo(4000 - 2 * 20);
    }

    /** A client may have nothing to say, but one that never hears anything did not play. */
    @ParameterizedTest
    @CsvSource({"DOWN, 0", "UP, 1000"})
    void trafficOneWayAloneIsPlayOnlyIfItComesDown(Direction direction, long downtime) {
        Observed run = new Observed(1000);
        LinkObserver observer = new LinkObserver(run.context, 0, run.meter, IncidentListener.NONE);
        observer.sent(direction, 0);
        observer.arrived(direction, 0);
        run.at(1000);
        observer.finish();
        assertThat(run.count(Metrics.DOWNTIME)).isEqualTo(downtime);
    }

    @Test
    void aBrokenInvariantIsKept() {
        Observed run = new Observed(1000);
        new LinkObserver(run.context, 0, run.meter, IncidentListener.NONE).violation("keeps_running", "it exited");
        assertThat(run.context.violations()).containsExactly(new Violation("keeps_running", 1, 1, 0, "it exited"));
    }
}
