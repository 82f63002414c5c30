package dev.lagbench.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void longWorkOnATerminalGetsABar() {
        assertThat(drawn(true, Duration.ZERO)).contains("25%");
    }

    @Test
    void shortWorkGetsNone() {
        assertThat(drawn(true, Duration.ofDays(1))).isEmpty();
    }

    @Test
    void aPipeGetsNone() {
        assertThat(drawn(false, Duration.ZERO)).isEmpty();
    }

    private static String drawn(boolean terminal, Duration patience) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = Streams.of(new PrintStream(out), new PrintStream(err), terminal, terminal, Map.of());
        try (Progress progress = new Progress(streams, 4e9, patience)) {
            progress.advance(1_000_000_000);
        }
        assertThat(out.size()).isZero();
        return err.toString(UTF_8);
    }
}
