package dev.lagbench.analysis.tune;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.Operator;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import java.util.Comparator;
import java.util.List;

/**
 * One value that was tried.
 *
 * @param place its place among the values, from the preferred end
 * @param fresh whether it was played to confirm an answer, on a seed that the search never saw
 * @param exhausted whether it has had all the runs that it may
 */
public record Trial(int place, String value, boolean fresh, boolean exhausted, ScenarioReport report) {
    /** What the runs so far say of {@code expect} as a whole. */
    public enum Verdict {
        HOLDS,
        UNDECIDED,
        FAILS
    }

    public Verdict verdict() {
        if (!report.violations().isEmpty() || report.expectations().stream().anyMatch(this::isRefuted)) {
            return Verdict.FAILS;
        }
        return obstacles().isEmpty() ? Verdict.HOLDS : Verdict.UNDECIDED;
    }

    /** The lines that fail beyond chance, or if none does, those not yet proven. The furthest off comes first. */
    public List<Judgement> obstacles() {
        boolean refuted = report.expectations().stream().anyMatch(this::isRefuted);
        return report.expectations().stream()
                .filter(line -> refuted ? isRefuted(line) : !isSettled(line))
                .sorted(Comparator.comparingDouble(this::missOf).reversed())
                .toList();
    }

    boolean holds() {
        return verdict() == Verdict.HOLDS;
    }

    /** How far the worst line is past its limit, relative to it; negative if it is inside. */
    double miss() {
        return obstacles().stream().mapToDouble(this::missOf).max().orElse(0);
    }

    private double missOf(Judgement judgement) {
        if (judgement.value().isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        double limit = judgement.expectation().limit();
        double unit = judgement.expectation().stat() == Stat.COUNT ? report.runs() : 1;
        double distance = Math.abs(judgement.value().getAsDouble() - limit) / (limit == 0 ? unit : limit);
        return judgement.passed() ? -distance : distance;
    }

    private boolean isSettled(Judgement line) {
        return line.proven() || (exhausted && line.passed() && isExact(line.expectation()));
    }

    private boolean isRefuted(Judgement judgement) {
        return judgement.refuted() || (!judgement.passed() && isExact(judgement.expectation()));
    }

    /** Whether the line allows a single value, as {@code == 0} does, which no interval can lie within. */
    public static boolean isExact(Expectation line) {
        double least = line.stat() == Stat.COUNT ? 1 : Double.MIN_VALUE;
        return line.operator() == Operator.EQUAL
                || (line.operator().holds(0, line.limit()) && !line.operator().holds(least, line.limit()));
    }

    /** Whether more runs would change what the line asks, as with {@code timeouts < 5}. */
    static boolean isTotal(Expectation line) {
        boolean onlyAboutZero = line.limit() == 0 || (line.operator() != Operator.EQUAL && isExact(line));
        return line.stat() == Stat.COUNT && !onlyAboutZero;
    }
}
