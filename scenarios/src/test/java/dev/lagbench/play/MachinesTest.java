package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.lagbench.node.Client;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients and servers that freeze, disconnect, keep bad time or run in batches. */
@ParameterizedClass
@ValueSource(strings = {"intent", "replay", "tick"})
class MachinesTest {
    @Parameter
    String model;

    private String yaml() {
        return """
                runs: 2
                duration: 30s
                network: {latency: 150ms, jitter: 20ms}
                netcode: %s
                game: {name: arena, abilities: {wave: {}}}
                players: [{script: [{move: wander}]}]
                """.formatted(model);
    }

    /** Recovered means that ten seconds more of play add ten accepted presses and nothing that went wrong. */
    @ParameterizedTest
    @CsvSource({"5, 1", "5, 20", "5, 7200", "7200, 5"})
    void theClientRecoversByItself(int at, int length) {
        for (String event : List.of("freeze", "server_freeze", "disconnect")) {
            int recovered = at + length + 8;
            String[] settings = {
                "runs=1",
                "netcode.tick_rate=" + (at + length > 100 ? "10Hz" : "60Hz"),
                "timeline=[{at: %ds, for: %ds, event: %s}]".formatted(at, length, event),
                "players.1.script=[{move: wander}, {press: wave, at: %ds, every: 1s}]".formatted(recovered),
                "duration=" + recovered + "s"
            };
            Played until = play(yaml(), settings);
            settings[4] = "duration=" + (recovered + 10) + "s";
            Played longer = play(yaml(), settings);
            assertThat(longer.count("commands.accepted")).as(event).isEqualTo(10);
            assertThat(longer.count("corrections")).as(event).isEqualTo(until.count("corrections"));
            if (!model.equals("intent")) {
                assertThat(longer.count("inputs.late")).as(event).isEqualTo(until.count("inputs.late"));
                assertThat(longer.count("inputs.history_full")).as(event).isEqualTo(until.count("inputs.history_full"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "freeze, 5s",
        "freeze, 20s",
        "disconnect, 30ms",
        "disconnect, 100ms",
        "disconnect, 1s",
        "disconnect, 10s"
    })
    void comingBackCostsOneResyncUnderTickAndNothingElsewhere(String event, String length) {
        Played played = play(
                yaml(),
                "players.1.script=[{move: forward}]",
                "timeline=[{at: 5s, for: " + length + ", event: " + event + "}]");
        if (model.equals("tick")) {
            assertThat(played.parts("corrections")).containsExactly(entry("resync", 2L));
            assertThat(played.count("inputs.lost") + played.count("inputs.late"))
                    .isZero();
        } else if (event.equals("freeze")) {
            assertThat(played.count("corrections")).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"clock=+200ppm", "clock=-2%", "clock=+2%", "frame_rate=10Hz", "frame_rate=144Hz"})
    void aPoorClockOrFrameRateCorrectsNothing(String fault) {
        Played played =
                play(yaml(), "players.1." + fault, "players.1.script=[{move: wander}, {press: dash, every: 5s}]");
        assertThat(played.count("commands.accepted")).isEqualTo(2 * 6);
        assertThat(played.count("corrections")).isZero();
    }

    @Test
    void aFrozenClientWakesToOnePressAndOneRejoin() {
        AtomicLong changes = new AtomicLong();
        Tampering counting = new Tampering(Client.class, "onSession", call -> {
            changes.incrementAndGet();
            return call.proceed();
        });
        Played played = play(counting.of(
                yaml(),
                "runs=1",
                "players.1.script=[{press: wave, every: 100ms}]",
                "timeline=[{at: 0, for: 30s, event: freeze}, {at: 1s, every: 100ms, for: 10ms, event: disconnect}]"));
        assertThat(played.count("commands")).isEqualTo(1);
        assertThat(changes).hasValue(2);
    }

    @Test
    void aFrozenServerWakesToOneEventOfEachEntry() {
        Ending end = Ending.of(
                yaml(),
                "players.1.script=[]",
                "timeline=[{at: 0, for: 30s, event: server_freeze}, {at: 1s, every: 1s, event: teleport}]");
        assertThat(end.server(0).z()).isEqualTo(10);
    }

    @Test
    void aPressOnWakingIsNotDatedBackToTheFreeze() {
        Played played = play(
                yaml(), "players.1.script=[{press: wave, at: 5.5s}]", "timeline=[{at: 5s, for: 1s, event: freeze}]");
        assertThat(played.rate("commands.accepted")).isEqualTo(1);
    }
}
