package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Start;
import dev.lagbench.game.State;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotSizeTest {
    private static final String STILL = "runs: 1\nduration: 2s\ngame: walker\nplayers: [{ name: all, script: [] }]\n";

    private static double bytesPerSnapshot(String... settings) {
        Played played = play(STILL, settings);
        // 40 snapshots for each player in 2s, and under intent 8 pings of 4 bytes and a 28-byte header.
        double players = played.count("play_time") / 2000.0;
        return (played.count("bytes.down") / players - (settings[0].endsWith("intent") ? 8 * 32 : 0)) / 40;
    }

    @ParameterizedTest
    @CsvSource({
        "intent, 16, 31, 15",
        "replay, 16, 31, 15",
        "tick, 16, 31, 15",
        "replay, 40, 31, 31",
        "tick, 16, 3, 3",
        "intent, 16, 0, 0"
    })
    void aSnapshotIsChargedForEachPlayerThatItCarries(String model, int players, int visible, int others) {
        int stateBytes = Scenarios.parse(STILL).scenario().rules().stateBytes();
        double alone = bytesPerSnapshot("netcode.model=" + model);
        assertThat(bytesPerSnapshot(
                        "netcode.model=" + model, "players.all.count=" + players, "netcode.visible=" + visible))
                .isCloseTo(alone + others * stateBytes, within(0.5));
    }

    @Test
    void aGivenSizeIsTheWholeSnapshot() {
        assertThat(bytesPerSnapshot("players.all.count=5", "game.snapshot_size=200B"))
                .isEqualTo(bytesPerSnapshot("game.snapshot_size=200B"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 31, 99})
    void aPlayerSeesTheNearestAndNoOthers(int visible) {
        Rules rules = Scenarios.parse(STILL).scenario().rules();
        Random random = new Random(visible);
        List<State> states = Stream.generate(() ->
                        rules.spawn(new Start(40 * random.nextDouble(), 40 * random.nextDouble(), 0, 0, "walker")))
                .limit(60)
                .toList();
        for (int viewer = 0; viewer < states.size(); viewer++) {
            State me = states.get(viewer);
            List<Integer> nearest = IntStream.range(0, states.size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(other -> Field.POSITION.distance(me, states.get(other))))
                    .limit(visible + 1L)
                    .toList();
            Crowd seen = Crowd.of(states).visibleTo(viewer, visible);
            assertThat(seen.near(me.x() + 1, me.z(), 6, viewer))
                    .containsExactly(Arrays.stream(Crowd.of(states).near(me.x() + 1, me.z(), 6, viewer))
                            .filter(nearest::contains)
                            .toArray());
            assertThat(IntStream.range(0, states.size())
                            .filter(other -> seen.get(other) != null)
                            .boxed())
                    .containsExactlyInAnyOrderElementsOf(nearest)
                    .hasSize(seen.present());
        }
    }
}
