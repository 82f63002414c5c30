package dev.lagbench.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Rig;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SnapshotTraceTest {
    @Test
    void aLongOutageKeepsTheOldestAwaitedSnapshotAndTheNewest() {
        SnapshotTrace trace = new SnapshotTrace(new Rig("latency: 100ms").link.down());
        LongStream.rangeClosed(1, 3000).forEach(trace::sent);
        assertThat(trace.nextSentAt()).isEqualTo(1);

        trace.arrived(2900, 4000);
        assertThat(trace.nextSentAt()).isEqualTo(2901);
    }
}
