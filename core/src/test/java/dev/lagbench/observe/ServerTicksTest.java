package dev.lagbench.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.settings.Nanos;
import org.junit.jupiter.api.Test;

class ServerTicksTest {
    @Test
    void aMomentBetweenTicksGoesByThePaceOfThatTime() {
        ServerTicks ticks = new ServerTicks();
        ticks.stepped(0, 0, 10 * Nanos.MILLI);
        for (int slow = 0; slow < 1000; slow++) {
            ticks.stepped(1 + slow, (10 + 40 * slow) * Nanos.MILLI, 40 * Nanos.MILLI);
        }
        assertThat(ticks.timeOf(0.5)).isEqualTo(5 * Nanos.MILLI);
        assertThat(ticks.timeOf(1.5)).isEqualTo(30 * Nanos.MILLI);
    }
}
