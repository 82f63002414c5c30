package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LongStallTest {
    @Test
    void aLateCommandKeepsItsBlameAmongMoreMissedInputsThanAreRemembered() {
        Played played = Played.play("""
                seed: 83
                runs: 5
                duration: 8s
                network: {latency: 18ms, stall: 8s every 9s, up: {loss: 50%}}
                netcode: {model: tick, tick_rate: 128Hz, history: 20s, tolerance: {position: 0}, rate_limit: 0.5/s}
                players:
                  - count: 2
                    script: [{press: dash, every: 50ms..2s}, {press: blink, when: ready}, {press: jump, every: 300ms..2s}]
                timeline: [{at: 2.99s, event: stall, for: 1min}]
                """);
        assertThat(played.parts("corrections")).containsKey("command_late").doesNotContainKey("drift");
    }
}
