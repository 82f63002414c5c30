package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    private static final Path PAGE = Path.of("../docs/reference.md");

    @Test
    void thePageIsCurrent() throws IOException {
        if (System.getProperty("regenerate") != null) {
            Files.writeString(PAGE, Reference.text());
        }
        assertThat(PAGE)
                .as("stale; run: mvn test -Dtest=ReferenceTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate")
                .usingCharset(UTF_8)
                .hasContent(Reference.text());
    }

    @Test
    void itReachesNestedKeysOfEveryModelAndMarksOverlappingCounters() {
        assertThat(Reference.text())
                .contains("`network.jitter.sd`", "`netcode.rate_limit`", "`netcode.redundancy`", "`players.N.count`")
                .contains("| `rollbacks.false` † |", "| `timeouts.ack_lost` |", "| `packets.up` |", "| `rtt` |");
    }
}
