package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.settings.Nanos;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays again with each remedy. The first is taken, since up to there the two runs meet the same link. */
class RemediesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            netcode.timeout              | netcode: { model: intent, timeout: 200ms }, network: { latency: 300ms, jitter: 50ms }                | { press: blink, at: 1s }
            netcode.commands.blink.timeout | netcode: { model: intent, commands: { blink: { timeout: 200ms } } }, network: { latency: 300ms, transport: tcp } | { press: blink, at: 1s }
            game.abilities.blink.grace   | netcode: intent, network: { latency: 150ms, jitter: 60ms }              | { press: blink, when: ready }
            netcode.tolerance.position   | game: { name: walker, drift: 1% }, network: { latency: 100ms }          | { move: forward }
            netcode.redundancy           | game: walker, netcode: { redundancy: 1 }, network: { latency: 100ms, loss: 10% } | { move: forward }
            netcode.redundancy           | game: walker, netcode: { model: tick, redundancy: 1 }, network: { latency: 100ms, loss: 20% } | { move: circle }
            netcode.late_ticks           | netcode: tick, network: { latency: 100ms }, timeline: [ { at: 1s, for: 600ms, event: stall } ] | { press: blink, at: 1s }
            netcode.lead.margin          | netcode: tick, network: { latency: 100ms, jitter: 10ms }, timeline: [ { at: 1s, for: 250ms, event: stall } ] | { press: blink, at: 1s }
            netcode.lead.margin          | netcode: tick, network: { latency: 100ms, stall: 200ms every 5s }        | { move: circle }
            netcode.history              | netcode: { model: tick, history: 250ms }, network: { latency: 250ms }    | { move: wander }
            netcode.input_delay          | netcode: peer, network: { latency: 100ms, jitter: 10ms }                | { move: wander }
            """)
    void theSettingAvoidsTheEvent(String key, String keys, String script) {
        int count = keys.contains("peer") ? 2 : 1;
        String yaml =
                "{ duration: 10s, " + keys + ", players: [ { count: " + count + ", script: [ " + script + " ] } ] }";
        int tried = 0;
        for (int seed = 1; seed <= 8; seed++) {
            Incident first = ExplainTest.explain(yaml, "seed=" + seed).stream()
                    .filter(each -> each.remedy() != null && each.remedy().key().equals(key))
                    .findFirst()
                    .orElse(null);
            if (first != null) {
                tried++;
                assertThat(ExplainTest.explain(
                                yaml, "seed=" + seed, key + "=" + first.remedy().value()))
                        .as("seed %d, after %s", seed, first)
                        .noneMatch(each -> each.kind() == first.kind()
                                && each.player() == first.player()
                                && Math.abs(each.at() - first.at()) < 30 * Nanos.MILLI);
            }
        }
        assertThat(tried).isGreaterThan(3);
    }
}
