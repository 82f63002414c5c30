package dev.lagbench.usercode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserStackTest {
    private static RuntimeException thrownIn(String loader, String module, String type) {
        RuntimeException thrown = new IllegalStateException();
        thrown.setStackTrace(
                new StackTraceElement[] {new StackTraceElement(loader, module, null, type, "m", "F.java", 7)});
        return thrown;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tools.jackson.core.JsonParser",
                "org.snakeyaml.engine.v2.api.Load",
                "org.apache.commons.statistics.distribution.TDistribution",
                "picocli.CommandLine"
            })
    void whatALibraryOfTheBenchThrowsIsTheBenchs(String type) {
        RuntimeException thrown = thrownIn("app", null, type);
        assertThatThrownBy(() -> CodeFailure.of(thrown, Simulation.class)).isSameAs(thrown);
    }

    @Test
    void aUserMayHaveAModuleOrBorrowOurPackage() {
        assertThat(CodeFailure.of(thrownIn("app", "com.studio", "com.studio.Mine"), Simulation.class))
                .hasMessageContaining("com.studio.Mine.m(F.java:7)");
        assertThat(CodeFailure.of(thrownIn(UserStack.LOADER, null, "dev.lagbench.games.Mine"), Simulation.class))
                .hasMessageContaining("dev.lagbench.games.Mine.m(F.java:7)");
    }
}
