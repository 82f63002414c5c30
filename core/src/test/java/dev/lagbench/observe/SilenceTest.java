package dev.lagbench.observe;

import static dev.lagbench.observe.Observed.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.results.DowntimeCause;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    /** The spans of 30s of play on a link with no delay. Times are in milliseconds. */
    private static List<String> spans(LongStream sends, LongPredicate lost, boolean onlySign) {
        List<String> spans = new ArrayList<>();
        Consumer<Downtime.Span> found =
                span -> spans.add(span.cause() + " " + span.start() / Nanos.MILLI + "-" + span.end() / Nanos.MILLI);
        Silence silence = new Silence(30 * Nanos.SECOND, false, found);
        if (onlySign) {
            silence.isTheOnlySign();
        }
        sends.forEach(time -> {
            silence.sent(time * Nanos.MILLI);
            if (!lost.test(time)) {
                silence.arrived(time * Nanos.MILLI, time * Nanos.MILLI);
            }
        });
        silence.stillOpen(30 * Nanos.SECOND, found);
        return spans;
    }

    private static LongStream every(long gap, long first, long last) {
        return LongStream.iterate(first, time -> time <= last, time -> time + gap);
    }

    /** Ten gaps of 500ms may pass. The span runs from the first message that was missed to the last. */
    @ParameterizedTest
    @CsvSource({"10000, ''", "10500, SILENT 5500-10000"})
    void aSteadySenderIsSilentOnceItMissesTenMessages(long resumes, String expected) {
        LongStream sends = LongStream.concat(every(500, 1000, 5000), every(500, resumes, 30_000));
        assertThat(String.join(", ", spans(sends, time -> false, true))).isEqualTo(expected);
    }

    @Test
    void aSteadySenderThatOwesNoAnswerIsSilentOnlyAfterTheLongestGap() {
        assertThat(spans(every(20, 0, 20_000), time -> false, false)).isEmpty();
        assertThat(spans(every(20, 0, 19_000), time -> false, false)).containsExactly("SILENT 19000-30000");
    }

    @Test
    void aSenderThatStopsLongAfterItWasCutOffIsStillCutOff() {
        assertThat(spans(every(20, 0, 25_000), time -> time > 24_000, true))
                .containsExactly("SILENT 25020-29980", "CUT_OFF 24000-30000");
    }

    @Test
    void aSparseSenderIsCutOffFromItsFirstLossIfItLosesTwoInARow() {
        assertThat(spans(every(2000, 0, 30_000), time -> time == 10_000, false)).isEmpty();
        assertThat(spans(every(2000, 0, 28_000), time -> time == 28_000, false)).isEmpty();
        assertThat(spans(every(2000, 0, 30_000), time -> time == 10_000 || time == 12_000, false))
                .containsExactly("CUT_OFF 10000-12000");
        assertThat(spans(every(2000, 0, 28_000), time -> time >= 26_000, false)).containsExactly("CUT_OFF 26000-30000");
    }

    /** The first message may take 10.25s, since there is none before it to be timed by. */
    @Test
    void aWayThatIsCutFromTheStartCounts() {
        assertThat(spans(every(20, 0, 30_000), time -> time < 15_000, false)).containsExactly("CUT_OFF 10250-15000");
    }

    /** Messages are sent a second apart and take longer than that, so the third was due a second after the second. */
    @Test
    void aPauseIsAllowedForThoughSeveralMessagesAreOnTheirWay() {
        List<Downtime.Span> spans = new ArrayList<>();
        Silence silence = new Silence(nanos(9000), false, spans::add);
        every(1000, 0, 3000).forEach(time -> silence.sent(nanos(time)));
        silence.arrived(0, nanos(3500));
        silence.arrived(nanos(1000), nanos(4500));
        silence.stillOpen(nanos(9000), spans::add);
        assertThat(spans).containsExactly(new Downtime.Span(DowntimeCause.CUT_OFF, nanos(5500), nanos(9000)));
    }

    /** It pauses 280 times while it is cut off, which is more than are kept. */
    @Test
    void aLongOutageKeepsItsStart() {
        assertThat(spans(every(100, 0, 30_000), time -> time > 1000 && time < 29_000, false))
                .containsExactly("CUT_OFF 1100-28900");
    }

    @Test
    void aSenderThatGoesOnIsCutOff() {
        assertThat(causesAfter(500)).containsExactly(DowntimeCause.CUT_OFF);
    }
}
