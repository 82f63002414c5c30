package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RandomScenariosTest {
    /** Raise it with {@code -Dlagbench.cases=N} for a longer search. */
    private static final int CASES = Integer.getInteger("lagbench.cases", 1000);

    @Test
    void noLegitimateScenarioBreaksAnInvariant() {
        List<String> failures = new ArrayList<>();
        Set<String> causes = new TreeSet<>();
        for (int seed = 1; seed <= CASES && failures.size() < 5; seed++) {
            String yaml = RandomScenarios.yaml(seed);
            try {
                Played played = Played.play(yaml);
                Set<String> corrections = played.parts("corrections").keySet();
                if (!yaml.contains("drift") && !yaml.contains("float32")) {
                    assertThat(corrections)
                            .as("causes where both ends step alike")
                            .doesNotContain("drift");
                }
                causes.addAll(corrections);
                causes.addAll(played.parts("timeouts").keySet());
            } catch (AssertionError | RuntimeException failure) {
                failures.add(yaml + "\n" + failure + "\n");
            }
        }
        assertThat(failures).isEmpty();
        assertThat(causes)
                .contains(
                        "input_lost",
                        "input_late",
                        "command_late",
                        "other_player",
                        "resync",
                        "command_refused",
                        "timeout",
                        "server_event",
                        "drift",
                        "request_lost",
                        "request_late",
                        "ack_lost",
                        "ack_late",
                        "rate_limited",
                        "no_session",
                        "locked");
    }
}
