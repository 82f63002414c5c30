package dev.lagbench.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.results.DowntimeCause;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SilenceTest {
    private static final long GAP = 20 * Nanos.MILLI;

    /** A sender on a 50ms link, whose messages from the 100th on are lost. */
    private static List<DowntimeCause> causesAfter(int messages) {
        List<DowntimeCause> causes = new ArrayList<>();
        Silence silence = new Silence(10 * Nanos.SECOND, false, span -> causes.add(span.cause()));
        silence.isTheOnlySign();
        for (int message = 0; message < messages; message++) {
            silence.sent(message * GAP);
            if (message < 100) {
                silence.arrived(message * GAP, message * GAP + 50 * Nanos.MILLI);
            }
        }
        silence.stillOpen(10 * Nanos.SECOND, span -> causes.add(span.cause()));
        return causes;
    }

    @Test
    void aSenderThatStopsJustAfterALossIsSilent() {
        assertThat(causesAfter(102)).containsExactly(DowntimeCause.SILENT);
    }

    @Test
    void aSenderThatGoesOnIsCutOff() {
        assertThat(causesAfter(500)).containsExactly(DowntimeCause.CUT_OFF);
    }
}
