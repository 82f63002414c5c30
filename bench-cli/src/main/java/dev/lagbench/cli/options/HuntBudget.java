package dev.lagbench.cli.options;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a hunt searches. */
public final class HuntBudget {
    private static final int USUAL_TRIALS = 500;

    @Option(
            names = "--trials",
            paramLabel = "N",
            order = 1,
            description = "How many timelines to try. Default: " + USUAL_TRIALS + ", or no limit with --time.")
    @Nullable
    String trials;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            order = 2,
            description = "Start no trial after this much wall time, such as 10min.")
    @Nullable
    String time;

    public long trials() {
        return trials != null
                ? read("--trials", trials, Amount.count(1, 1e12))
                : time == null ? USUAL_TRIALS : Long.MAX_VALUE;
    }

    public long nanos() {
        return time == null ? Long.MAX_VALUE : read("--time", time, Amount.time(Nanos.MILLI, 30 * Nanos.DAY));
    }

    private static long read(String option, String text, Amount amount) {
        try {
            return (long) amount.parse(text, 60);
        } catch (BadValue bad) {
            throw new BadScenario(Origin.of(option + " " + text), String.valueOf(bad.getMessage()));
        }
    }
}
