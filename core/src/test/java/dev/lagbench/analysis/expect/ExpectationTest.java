package dev.lagbench.analysis.expect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Synthetic;
import dev.lagbench.settings.BadValue;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeouts.rate < 20%                | timeouts          | RATE       | BELOW    | 0.2
            timeouts==0                        | timeouts          | COUNT      | EQUAL    | 0
            Timeouts.AckLost.Per-Minute ≥ 1.5  | timeouts.ack_lost | PER_MINUTE | AT_LEAST | 1.5
            confirmTime.P99.9 <= 2.5 s         | confirm_time      | P99_9      | AT_MOST  | 2500
            confirm_time.p50 < 10 ticks        | confirm_time      | P50        | BELOW    | 200
            confirm_time.count > 7             | confirm_time      | COUNT      | ABOVE    | 7
            error.max < 5cm                    | error             | MAX        | BELOW    | 0.05
            replay_depth.mean < 100ms          | replay_depth      | MEAN       | BELOW    | 5
            replay_depth.p95 = 12              | replay_depth      | P95        | EQUAL    | 12
            bytes.up.per_minute < 64kB         | bytes.up          | PER_MINUTE | BELOW    | 64000
            """)
    void reads(String text, String metric, Stat stat, Operator operator, double limit) {
        assertThat(Synthetic.line(text))
                .isEqualTo(new Expectation(
                        text, null, Synthetic.CATALOG.find(metric).orElseThrow(), stat, operator, limit));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout.rate < 20%        | did you mean 'timeouts.rate'?
            timeouts.rat < 20%        | did you mean 'timeouts.rate'?
            timeouts.ack_lots < 2     | did you mean 'timeouts.ack_lost'?
            timeouts < 20%            | did you mean 'timeouts.rate'?
            timeouts.rate < 0.2       | write 20% or 0.2%
            rollbacks.rate < 1%       | this model has no metric 'rollbacks'
            corrections.rate < 1%     | has no 'rate'. Allowed: count, per_run, per_minute
            confirm_time < 1s         | needs a statistic
            confirm_time.p75 < 1s     | p50
            confirm_time.p50 < 250    | write 250ms or 250s
            error.p50 < 3s            | a distance
            timeouts != 0             | unknown comparison '!='
            1 < timeouts < 5          | one comparison
            timeouts                  | one comparison
            """)
    void saysWhatToWriteInstead(String text, String message) {
        assertThatThrownBy(() -> Synthetic.line(text))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(message);
    }

    @Test
    void anyTextGivesALineOrAMessage() {
        String[] pieces = {
            "timeouts", "error", ".", ".", "p99.9", "p99", "9", "rate", " ", "_", "<", "=", "%", "m", "İ", "-"
        };
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 3000; i++) {
            String text = random.ints(random.nextInt(6), 0, pieces.length)
                            .mapToObj(piece -> pieces[piece])
                            .collect(Collectors.joining())
                    + "<0";
            try {
                assertThat(Synthetic.line(text).limit()).isZero();
            } catch (BadValue e) {
                assertThat(e.getMessage()).isNotBlank();
            }
        }
    }
}
