package dev.lagbench.link.path;

import static dev.lagbench.settings.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.TraceSettings;
import dev.lagbench.link.trace.RecordedDelays;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelayPlaybackTest {
    /**
     * A second of probes, 10ms apart, that take 50ms each way. Those from 400ms to 440ms are lost, and so are the last five.
     * The way down meets each sample 50ms later, and play starts 30ms into the recording.
     */
    @ParameterizedTest
    @CsvSource({
        "UP, 370, 370, 420",
        "UP, 415, 370, 420",
        "UP, 1395, 1370, 1420",
        "DOWN, 445, 420, 470",
        "UP, 965, 920, 970",
        "DOWN, 1015, 970, 1020"
    })
    void aRecordedOutageIsWholeWhereverAPacketMeetsIt(Direction direction, long at, long start, long end) {
        long[] times = LongStream.range(0, 100).map(i -> i * 10 * MILLI).toArray();
        long[] trips = LongStream.range(0, 100)
                .map(i -> i / 5 == 8 || i >= 95 ? RecordedDelays.LOST : 100 * MILLI)
                .toArray();
        RecordedDelays recording = new RecordedDelays(times, trips, null, 1000 * MILLI, false);
        DelayPlayback playback = new DelayPlayback(
                new TraceSettings("t", recording, direction, 0, true, true, false), recording, 30 * MILLI);

        assertThat(playback.outageAt(start * MILLI - 1)).isNull();
        assertThat(playback.outageAt(at * MILLI))
                .isEqualTo(new FaultWindow(FaultWindow.Kind.OUTAGE, start * MILLI, end * MILLI));
        assertThat(playback.outageAt(end * MILLI)).isNull();
    }
}
