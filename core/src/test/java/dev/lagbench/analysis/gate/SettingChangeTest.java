package dev.lagbench.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingChangeTest {
    @Test
    void aValueThatChangesItsFormIsOneChange() {
        assertThat(SettingChange.between(
                        Map.of("network", Map.of("loss", Map.of("rate", "3%"))),
                        Map.of("network", Map.of("loss", "8%"))))
                .containsExactly(new SettingChange("network.loss", "{ rate: 3% }", "8%"));
    }

    @Test
    void itemsAreComparedByTheirPlace() {
        assertThat(SettingChange.between(
                        Map.of("players", List.of(Map.of("count", 2.0))),
                        Map.of("players", List.of(Map.of("count", 2), Map.of("count", 3)))))
                .containsExactly(new SettingChange("players.2", "unset", "{ count: 3 }"));
    }
}
