package studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.settings.Values;
import dev.lagbench.testkit.Lagbench;
import dev.lagbench.testkit.Setup;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** This package is not the bench's, so its classes count as a user's. */
@Timeout(120)
class StuckGameTest {
    private static final CompletableFuture<Void> RELEASE = new CompletableFuture<>();

    static final class Stuck implements GameType {
        @Override
        public Game create(Values settings, Declarations declare) {
            return (me, controls, step) -> RELEASE.join();
        }
    }

    @Test
    void aHangFailsItsTestAndNoOther() {
        Setup brief = Lagbench.scenario().runs(1).set("duration", "1s");
        try {
            assertThatThrownBy(brief.game(Stuck.class)::run)
                    .isInstanceOf(CodeFailure.class)
                    .hasMessageContainingAll("run 1 of 'scenario'", "hung for", "StuckGameTest.java:");
            assertThat(brief.run().report().passed()).isTrue();
        } finally {
            RELEASE.complete(null);
        }
    }
}
