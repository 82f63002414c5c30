package dev.lagbench.sim.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Input;
import dev.lagbench.game.InputChange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ButtonChangesTest {
    private static final Input BEAT = new Input("beat", Input.Kind.TIMED, 0);
    private static final Controls UP = Controls.beforePlay(List.of(BEAT)).atRest();

    private final ButtonChanges buttons = new ButtonChanges();

    private void change(int times) {
        for (int i = 0; i < times; i++) {
            buttons.add(new InputChange(BEAT, i % 2 == 0, 0.5));
        }
    }

    @Test
    void aNinthChangeWaitsForTheNextTick() {
        change(9);
        Controls down = UP.with(BEAT, 1);
        assertThat(buttons.read(down).changes()).hasSize(8);
        assertThat(buttons.read(down).changes()).containsExactly(new InputChange(BEAT, true, 0));
        assertThat(buttons.any()).isFalse();
    }

    @Test
    void aTapThatWaitsIsHeldOnItsOwnTick() {
        change(10);
        assertThat(buttons.read(UP).held(BEAT)).isTrue();
        assertThat(buttons.read(UP).held(BEAT)).isTrue();
        assertThat(buttons.read(UP).held(BEAT)).isFalse();
    }

    @Test
    void aLongFreezeKeepsABoundedNumberThatStillAlternate() {
        change(100_000);
        List<Boolean> levels = new ArrayList<>();
        while (buttons.any()) {
            buttons.read(UP).changes().forEach(change -> levels.add(change.down()));
        }
        assertThat(levels)
                .isEqualTo(IntStream.range(0, 64).mapToObj(i -> i % 2 == 0).toList());
    }
}
