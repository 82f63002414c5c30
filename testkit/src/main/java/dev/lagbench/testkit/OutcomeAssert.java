package dev.lagbench.testkit;

import dev.lagbench.analysis.expect.Judgement;
import java.util.Optional;
import java.util.function.Consumer;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractDoubleAssert;
import org.assertj.core.api.Assertions;

/** Assertions on an {@link Outcome}. A failure prints the summary, an explanation, and the command that repeats it. */
public final class OutcomeAssert extends AbstractAssert<OutcomeAssert, Outcome> {
    OutcomeAssert(Outcome outcome) {
        super(outcome, OutcomeAssert.class);
    }

    /** Every line of the scenario's {@code expect} holds, and so does every invariant. */
    public OutcomeAssert passes() {
        return require(actual.report().passed(), "The scenario failed.", actual);
    }

    /** These lines, written as in {@code expect}, hold, and so does every invariant. */
    public OutcomeAssert meets(String... rules) {
        Outcome judged = actual.judgedBy(rules);
        return require(judged.report().passed(), "Expected " + String.join(", ", rules), judged);
    }

    /** As {@link #meets}, and each line holds beyond chance: over its whole 95% interval. */
    public OutcomeAssert proves(String... rules) {
        Outcome judged = actual.judgedBy(rules);
        boolean proven = judged.report().expectations().stream().allMatch(Judgement::proven);
        return require(judged.report().passed() && proven, "Expected proof of " + String.join(", ", rules), judged);
    }

    /** Any AssertJ assertion on one {@link Outcome#value}, as in {@code has("snaps", it -> it.isZero())}. */
    public OutcomeAssert has(String metric, Consumer<AbstractDoubleAssert<?>> assertion) {
        AbstractDoubleAssert<?> value =
                Assertions.assertThat(actual.value(metric)).as(metric);
        try {
            assertion.accept(value);
        } catch (AssertionError failed) {
            failWithMessage(
                    "%s%n%n%s",
                    failed.getMessage(),
                    actual.explain(Optional.of(actual.subject(metric).metric())));
        }
        return this;
    }

    private OutcomeAssert require(boolean holds, String claim, Outcome outcome) {
        if (!holds) {
            failWithMessage("%s%n%n%s", claim, outcome.explain());
        }
        return this;
    }
}
