package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each model sends on a steady link, and how old it is when it is used. */
class TrafficTest {
    /** 200 ticks of 10ms, with trips of 4.5 ticks. */
    private static final String STEADY = """
            runs: 1
            duration: 2s
            network: { latency: 90ms }
            netcode: { model: replay, tick_rate: 100Hz }
            game: { name: arena, input_size: 5B, snapshot_size: 100B, abilities: { wave: {} } }
            players: [ { name: p, script: [] } ]
            """;

    private static final int UDP_AND_IP = 28;
    private static final int COMMAND_BYTES = 9;
    private static final int VERDICT_BYTES = 7;
    private static final String WAVE = "players.p.script=[{press: wave, at: 1s}]";
    private static final String TWO = "players.p.count=2";

    private static long payload(Played played, String way) {
        return played.count("bytes." + way) - UDP_AND_IP * played.count("packets." + way);
    }

    @ParameterizedTest
    @CsvSource({"replay, 13, 13", "tick, 16, 15"})
    void eachTickSendsThreeInputsAndEachFifthASnapshot(String model, int upHeader, int downHeader) {
        Played played = play(STEADY, "netcode.model=" + model);
        assertThat(played.count("packets.up")).isCloseTo(200, within(1L));
        assertThat(payload(played, "up")).isEqualTo((upHeader + 3 * 5) * played.count("packets.up"));
        assertThat(played.count("snapshots")).isEqualTo(40);
        assertThat(played.count("snapshots.stale")).isZero();
        assertThat(payload(played, "down")).isEqualTo((downHeader + 100) * 40);
    }

    /** A command rides with its input under replay. Under tick it goes for the trip up, the margin and the trip down. */
    @ParameterizedTest
    @CsvSource({"replay, 13, 13, 3, 3", "tick, 16, 15, 12, 13"})
    void aCommandAndItsVerdictAreSentUntilTheyAreNoLongerNeeded(
            String model, int upHeader, int downHeader, long fewest, long most) {
        Played played = play(STEADY, "netcode.model=" + model, "netcode.snapshot_rate=100Hz", WAVE);
        assertThat(payload(played, "up") - (upHeader + 3 * 5) * played.count("packets.up"))
                .isBetween(fewest * COMMAND_BYTES, most * COMMAND_BYTES);
        // The round trip, and the wait for a tick at each end.
        assertThat(payload(played, "down") - (downHeader + 100) * played.count("packets.down"))
                .isBetween(9L * VERDICT_BYTES, 11L * VERDICT_BYTES);
    }

    @Test
    void intentSendsPosesUpdatesAndPingsAndOnePacketEachWayForAPress() {
        Played played = play(STEADY, "netcode.model=intent", WAVE);
        assertThat(played.count("packets.up")).isEqualTo(40 + 8 + 1);
        assertThat(payload(played, "up")).isEqualTo(40 * (8 + 100 + 5) + 8 * 4 + 4);
        assertThat(payload(played, "down")).isEqualTo(40 * (4 + 100) + 8 * 4 + 5);
    }

    @Test
    void aPeerResendsARoundTripOfInputs() {
        // A trip ends before the fifth tick, so ten inputs are unacknowledged. Each takes a bit, except the first of
        // play, which differs from the one before it.
        Played played = play(STEADY, "netcode.model=peer", TWO);
        assertThat(played.count("frames")).isEqualTo(2 * 200);
        assertThat(payload(played, "up")).isEqualTo(2 * (200 * (26 + 2) + 10 * 5));
        Played waving = play(STEADY, "netcode.model=peer", TWO, WAVE);
        assertThat(payload(waving, "up") - payload(played, "up")).isEqualTo(2 * 10 * COMMAND_BYTES);
        assertThat(waving.mean("confirm_time")).isBetween(50.0, 60.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void theRoundTripLeavesOutTheTimeThatTheOtherEndHeldIt(String model) {
        Played played = play(STEADY, "netcode.model=" + model, TWO);
        assertThat(played.min("rtt")).isCloseTo(90, withinPercentage(0.1));
        assertThat(played.max("rtt")).isCloseTo(90, withinPercentage(0.1));
        assertThat(played.samples("rtt")).isCloseTo(2 * 2 * (model.equals("intent") ? 4 : 10), within(2L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay", "tick"})
    void aSnapshotAgesFromItsTripUntilTheNextComes(String model) {
        Played played = play(STEADY, "netcode.model=" + model);
        assertThat(played.samples("snapshot_age")).isCloseTo(200, within(1L));
        assertThat(played.min("snapshot_age")).isBetween(44.9, 55.1);
        assertThat(played.max("snapshot_age")).isBetween(84.9, 95.1);
        assertThat(played.samples("error")).isEqualTo(40);
    }

    @Test
    void underReplayAnInputWaitsOnlyForItsTrip() {
        Played played = play(STEADY);
        assertThat(played.samples("input_delay")).isEqualTo(200);
        assertThat(played.mean("input_delay")).isCloseTo(45, withinPercentage(0.1));
    }

    @Test
    void aPressThatNeverLeavesHasNoConfirmTime() {
        Played played = play(
                STEADY,
                "netcode={model: tick, rate_limit: 1/s, burst: 1}",
                "players.p.script=[{press: wave, at: 1s}, {press: wave, at: 1.1s}]");
        assertThat(played.count("commands.refused.too_fast")).isEqualTo(1);
        assertThat(played.samples("confirm_time")).isEqualTo(1);
    }
}
