package dev.lagbench.measure;

import org.jspecify.annotations.Nullable;

/**
 * What a metric says about a game. Every summary, page, comparison and gate reads this, and none keeps a list.
 *
 * @param own whether a user declared the metric, which is then shown and gated whatever its role
 * @param sizeOf for a histogram with one sample for each time that a fault happens, that fault's counter. Any other
 *     histogram is an observation, and ought to have samples.
 * @param paysFor the fault that a game can trade for more of this
 * @param byMean whether a histogram is compared by its mean, since its 95th percentile can hide a change
 */
public record Meaning(
        Role role,
        Metric.Better better,
        boolean own,
        @Nullable String sizeOf,
        @Nullable String paysFor,
        boolean byMean) {
    static final Meaning FAULT = of(Role.FAULT, Metric.Better.LOWER);
    static final Meaning CAUSE = of(Role.CAUSE, Metric.Better.LOWER);
    static final Meaning COST = of(Role.COST, Metric.Better.LOWER);
    static final Meaning PROGRESS = of(Role.PROGRESS, Metric.Better.HIGHER);
    static final Meaning DETAIL = of(Role.DETAIL, Metric.Better.NEITHER);

    /** A detail of which a player would rather have less. */
    static final Meaning NUISANCE = of(Role.DETAIL, Metric.Better.LOWER);

    /** The part that a metric plays in a verdict. */
    public enum Role {
        /** Something went wrong. */
        FAULT,
        /** A part of a fault, which says why it happened. It is shown under that fault, and gated through it. */
        CAUSE,
        /** What playing takes, even when nothing goes wrong. */
        COST,
        /** A sign that the game was being played. */
        PROGRESS,
        /** It is reported, and judged only where a scenario names it. */
        DETAIL
    }

    private static Meaning of(Role role, Metric.Better better) {
        return new Meaning(role, better, false, null, null, false);
    }

    /** A user's counter or histogram takes its role from the way that is better. */
    public static Meaning own(Metric.Better better, boolean counter) {
        Role role = switch (better) {
            case LOWER -> counter ? Role.FAULT : Role.COST;
            case HIGHER -> Role.PROGRESS;
            case NEITHER, UNDECLARED -> Role.DETAIL;
        };
        return new Meaning(role, better, true, null, null, !counter);
    }

    public Meaning asSizeOf(@Nullable String fault) {
        return new Meaning(role, better, own, fault, paysFor, byMean);
    }

    Meaning payingFor(Metric.Counter fault) {
        return new Meaning(role, better, own, sizeOf, fault.name(), byMean);
    }

    Meaning comparedByMean() {
        return new Meaning(role, better, own, sizeOf, paysFor, true);
    }

    /** What a part of a counter means. */
    Meaning ofPart() {
        return role == Role.FAULT && !own ? CAUSE : this;
    }

    /** Whether it is shown, compared and gated without being asked for. */
    public boolean watched() {
        return own || (role != Role.DETAIL && role != Role.CAUSE);
    }

    /** Whether a game could keep it low merely by standing still. */
    public boolean flatteredByStandstill() {
        return better == Metric.Better.UNDECLARED
                || sizeOf != null
                || (better == Metric.Better.LOWER && role != Role.DETAIL);
    }
}
