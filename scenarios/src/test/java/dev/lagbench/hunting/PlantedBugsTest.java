package dev.lagbench.hunting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.hunt.Budget;
import dev.lagbench.analysis.hunt.Find;
import dev.lagbench.analysis.hunt.Hunt;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.scenarios.load.ScenarioText;
import dev.lagbench.scenarios.load.Scenarios;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlantedBugsTest {
    private static final Hunt.Watcher UNWATCHED = new Hunt.Watcher() {};

    @ParameterizedTest
    @CsvSource({
        "SEQUENCE_DOES_NOT_WRAP, snapshot_age.max < 10s",
        "STALE_SNAPSHOT_ACCEPTED, snapshots_advance",
        "DUPLICATE_APPLIED_TWICE, applied_once",
        "LATE_ACK_RESOLVED_TWICE, resolved_once",
        "INPUTS_NEVER_RESENT, inputs.lost == 0",
        "REWIND_DROPPED_WHEN_FULL, ends_agree",
        "BUFFER_STAYS_LONG, input_delay.p50 < 600ms",
        "KEY_STUCK_AFTER_LOST_RELEASE, corrections.field.stamina == 0"
    })
    void eachBugIsFoundAndShrunkToFaultsThatSoundNetcodeWithstands(Bug bug, String broken) {
        HuntResult outcome = bug.hunt(bug, 1, 2).run(Budget.ofTrials(500), UNWATCHED);

        assertThat(outcome.already()).isEmpty();
        Find find = outcome.find();
        assertThat(find.failure().name()).isEqualTo(broken);
        assertThat(find.faults()).hasSizeBetween(1, 3);
        Experiment written = Scenarios.parse(ScenarioText.of(find.settings()));
        assertThat(Hunt.reproduces(bug.plant(written), find.failure(), 1)).isTrue();
        assertThat(Hunt.reproduces(Bug.NONE.plant(written), find.failure(), 1)).isFalse();
    }

    @Test
    void theSoundNetcodeHasNothingToFind() {
        HuntResult outcome = Bug.NONE.hunt(Bug.INPUTS_NEVER_RESENT, 1, 2).run(Budget.ofTrials(100), UNWATCHED);

        assertThat(outcome.find()).isNull();
        assertThat(outcome.tried().trials()).isEqualTo(100);
    }
}
