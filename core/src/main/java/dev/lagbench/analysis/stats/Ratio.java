package dev.lagbench.analysis.stats;

import dev.lagbench.results.Batches;
import dev.lagbench.results.Tally;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One sum divided by another, both taken over independent batches, with its interval. That is Student's interval for
 * a ratio estimator, widened where it is known to cover too little: on the long side of a skewed sum, and where every
 * batch happens to agree.
 *
 * @param variance of the sum, given the base
 * @param skew the third moment of the sum over its second: about the size of one burst, and negative for a rare dip
 * @param bounded whether the sum is a share of the base
 */
public record Ratio(double sum, double base, double variance, double skew, boolean bounded, int runs) {
    /** A Poisson count with a mean above this is zero under 2.5% of the time: -ln(0.025). */
    private static final double MOST_UNSEEN = 3.689;
    /** A Poisson count with a mean below this is zero over 97.5% of the time: -ln(0.975). */
    private static final double LEAST_SEEN = 0.0253;

    /** A count of events out of a number of chances. */
    static Ratio share(List<Tally> batches, ToDoubleFunction<Tally> events, ToDoubleFunction<Tally> chances) {
        Ratio ratio = of(batches, events, chances);
        return new Ratio(ratio.sum, ratio.base, ratio.variance, ratio.skew, ratio.sum <= ratio.base, ratio.runs);
    }

    static Ratio of(List<Tally> batches, ToDoubleFunction<Tally> top, ToDoubleFunction<Tally> bottom) {
        int size = batches.size();
        double[] tops = new double[size];
        double sum = 0;
        double base = 0;
        int runs = 0;
        for (int i = 0; i < size; i++) {
            tops[i] = top.applyAsDouble(batches.get(i));
            sum += tops[i];
            base += bottom.applyAsDouble(batches.get(i));
            runs += batches.get(i).runs();
        }
        double squares = 0;
        double cubes = 0;
        for (int i = 0; i < size; i++) {
            double residual = tops[i] - sum * bottom.applyAsDouble(batches.get(i)) / base;
            squares += residual * residual;
            cubes += residual * residual * residual;
        }
        return new Ratio(sum, base, squares * size / (size - 1), squares == 0 ? 0 : cubes / squares, false, runs);
    }

    /** What this many runs would give, were they like these. */
    Ratio over(int otherRuns) {
        double growth = (double) otherRuns / runs;
        return new Ratio(sum * growth, base * growth, variance * growth, skew, bounded, otherRuns);
    }

    /** For a sum of whole events, of which a few may have gone unseen even where all batches agree. */
    public Interval ofEvents() {
        double low = Math.max(sum - Math.max(reachDown(), MOST_UNSEEN), Math.min(sum, LEAST_SEEN));
        double high = sum + Math.max(reachUp(), MOST_UNSEEN);
        if (bounded) {
            high = Math.min(high, Math.max(sum, base - LEAST_SEEN));
        }
        return new Interval(low / base, high / base);
    }

    /** For a sum of measurements that are never negative. */
    Interval ofAmounts() {
        return new Interval(Math.max(0, sum - reachDown()) / base, (sum + reachUp()) / base);
    }

    private double reachUp() {
        return reach(Math.max(skew, dispersion()));
    }

    private double reachDown() {
        return reach(Math.max(-skew, -dispersion()));
    }

    /** How fast the variance grows with the sum, if events come in independent bursts. */
    private double dispersion() {
        return burstSize(sum) - (bounded ? burstSize(base - sum) : 0);
    }

    /** A few bursts tell little of how large one can be, so the part beyond a single event is raised by 2/bursts. */
    private double burstSize(double events) {
        if (events <= 0) {
            return 0;
        }
        double size = variance / events;
        return size + 2 * Math.max(0, size - 1) * Math.min(1, size / events);
    }

    /** Solves d² = t²(variance + slope·d): as in Wilson's interval, the variance is the one at the bound. */
    private double reach(double slope) {
        double t = new StudentT(Math.min(runs, Batches.MOST) - 1).beyond(0.025);
        double shift = t * t * Math.max(0, slope) / 2;
        return shift + Math.sqrt(t * t * variance + shift * shift);
    }
}
