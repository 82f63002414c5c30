package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimedInputsTest {
    /** A tick of sprint takes 0.2 stamina, and the 10 ticks from one tap to the next would bring back 1. */
    @ParameterizedTest
    @ValueSource(strings = {"replay", "tick"})
    void everyShortTapIsHeldForOneTick(String model) {
        Ending end = Ending.of("""
                duration: 10s
                network: {latency: 100ms}
                netcode: {model: %s, tick_rate: 100Hz}
                players: [{script: [{move: forward}, {hold: sprint, at: 50ms, for: 1ms, every: 97ms}]}]
                """.formatted(model));
        int taps = 1 + (10_000 - 50) / 97;
        assertThat(end.server(0).z()).isCloseTo(50 + taps * 0.025, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void everyTimedChangeArrives(String model) {
        // Twenty changes in each tick, for two ticks.
        String burst = IntStream.range(0, 20)
                .mapToObj(tap -> "{hold: beat, at: " + (1000 + tap) + "ms, for: 0.5ms}")
                .collect(Collectors.joining(", "));
        Ending end = Ending.of(Fleet.playing(model, burst, ""));
        assertThat(end.value(0, "changes")).isEqualTo(40);
        assertThat(end.played().count("corrections")).isZero();
    }

    /** The same six changes in a tick cost 2 bytes each, in each of three packets. */
    @Test
    void timedChangesCostTheirBytes() {
        long quiet = Played.play(Fleet.playing("replay", "", ""), "runs=1").count("bytes.up");
        Played tapped =
                Played.play(Fleet.playing("replay", "{hold: beat, at: 1s, for: 1ms, every: 3.5s}", ""), "runs=1");
        assertThat(tapped.count("bytes.up") - quiet).isEqualTo(6 * 2 * 3);
    }

    /** Two presses 2.5ms apart are a quarter of a tick apart, to within the 256ths that travel. */
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void aPressCarriesHowFarIntoItsTickItWas(String model) {
        String cast = "{press: cast, with: {slot: 1, side: left}, at: %s}";
        double early = Ending.of(Fleet.playing(model, cast.formatted("1s"), "")).value(0, "timing");
        double late =
                Ending.of(Fleet.playing(model, cast.formatted("1.0025s"), "")).value(0, "timing");
        assertThat((late - early + 1) % 1).isCloseTo(0.25, within(1.0 / 256));
    }

    /** A lead that is 40ms short runs every command 4 ticks late, which carries 4 ticks in 50 out of the window. */
    @ParameterizedTest
    @CsvSource({"press, 0", "tick, 0.08"})
    void aLateCommandKeepsItsMoment(String judgedBy, double unfair) {
        Played played = Played.play("""
                network: {latency: 100ms}
                netcode: {model: tick, tick_rate: 100Hz, lead: 15ms}
                game: {name: arena, abilities: {parry: {timing: {every: 500ms, window: 200ms, judged_by: %s}}}}
                players: [{script: [{press: parry, every: 100ms..300ms}]}]
                """.formatted(judgedBy));
        assertThat(played.rate("commands.accepted")).isCloseTo(0.4, within(0.02));
        assertThat(played.count("commands.ran_late")).isEqualTo(played.count("commands.accepted"));
        assertThat(played.rate("rollbacks.unfair")).isCloseTo(unfair, within(unfair / 5));
    }
}
