package dev.lagbench.programs.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.measure.Metric;
import dev.lagbench.programs.Mutations;
import dev.lagbench.programs.Watch;
import dev.lagbench.programs.monitor.Sighting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a program prints gives the number that it printed, no number, or a clear error. */
class WatchedLinesFuzzTest {
    private static final Watch SECONDS = new Watch(
            Metric.histogram("wait", Metric.Unit.MILLISECONDS, "A wait."),
            Pattern.compile("wait: (\\S+)?"),
            1000,
            0,
            false);

    private static final List<String> PIECES = List.of(
            "",
            "\n",
            "\r\n",
            "\0",
            "\033[31m",
            "\033[",
            "-",
            "+",
            ".",
            ",",
            "e",
            "e306",
            "e999",
            "e-999",
            "NaN",
            "Infinity",
            "0x1p3",
            "f",
            " ",
            "\u0663",
            "\uD83D\uDE00",
            "wait: ",
            "9".repeat(305),
            "x".repeat(5000));

    @Test
    void damagedOutputGivesItsOwnNumbersOrAClearError() {
        int samples = 0;
        int refused = 0;
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed * 7919L);
            byte[] printed = "ready\nwait: 12.5\n\033[1mwait: 3\033[0m\r\nwait: 1e2".getBytes(UTF_8);
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                byte[] piece = random.nextInt(4) == 0
                        ? Mutations.noise(random.nextInt(5), random)
                        : PIECES.get(random.nextInt(PIECES.size())).getBytes(UTF_8);
                printed = Mutations.splice(printed, piece, random);
            }
            List<String> lines = lines(printed, 1 + random.nextInt(9));
            assertThat(lines).as("seed %d", seed).isEqualTo(lines(printed, printed.length));
            for (String line : lines) {
                assertThat(line).hasSizeLessThanOrEqualTo(4096).doesNotContain("\0", "\033", "\r", "\n");
                try {
                    Optional<Sighting> seen = Sighting.of(SECONDS, line);
                    assertThat(seen.isPresent()).as(line).isEqualTo(line.contains("wait: "));
                    if (seen.isPresent()) {
                        String number = line.split("wait: ", 2)[1].split("\\s", 2)[0].strip();
                        assertThat(seen.get().sample())
                                .as(line)
                                .isFinite()
                                .isCloseTo(Double.parseDouble(number) * 1000, within(1e-9));
                        samples++;
                    }
                } catch (CodeFailure clear) {
                    assertThat(clear.getMessage())
                            .contains("the pattern of 'wait'")
                            .doesNotContain("'null'")
                            .hasSizeLessThan(600);
                    refused++;
                }
            }
        }
        assertThat(samples).isGreaterThan(3000);
        assertThat(refused).isGreaterThan(300);
    }

    @ParameterizedTest
    @CsvSource({"'wait: 1e306', 1e306", "'wait: ', ''", "'wait: 0x1p3', 0x1p3", "'wait: 2f', 2f"})
    void whatCannotBeASampleIsQuoted(String line, String found) {
        assertThatThrownBy(() -> Sighting.of(SECONDS, line))
                .isInstanceOf(CodeFailure.class)
                .hasMessageContaining("found '" + found + "'");
    }

    /** 2^50 microseconds are 1,125,899,906.8 seconds. */
    @Test
    void aSampleTooLargeToHoldIsRefused() {
        assertThat(Sighting.of(SECONDS, "wait: 1125899906").orElseThrow().sample())
                .isEqualTo(1_125_899_906_000.0);
        assertThatThrownBy(() -> Sighting.of(SECONDS, "wait: 1125899907"))
                .isInstanceOf(CodeFailure.class)
                .hasMessageContaining("found '1125899907', which is over the limit of 1125899906842 ms,");
    }

    private static List<String> lines(byte[] printed, int bytesInARead) {
        List<String> lines = new ArrayList<>();
        OutputLines output = new OutputLines("the client", lines::add);
        for (int from = 0; from < printed.length; from += bytesInARead) {
            byte[] read = Arrays.copyOfRange(printed, from, Math.min(printed.length, from + bytesInARead));
            output.take(read, read.length, 0);
        }
        output.flush();
        return lines;
    }
}
