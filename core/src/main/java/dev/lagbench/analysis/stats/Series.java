package dev.lagbench.analysis.stats;

import java.util.List;

/** One sum over another, with how far each batch lies from their ratio. */
public final class Series {
    private final double sum;
    private final double base;
    private final double[] residuals;
    private final int batches;

    private Series(double sum, double base, double[] residuals, int batches) {
        this.sum = sum;
        this.base = base;
        this.residuals = residuals;
        this.batches = batches;
    }

    /** Each of {@code bottoms} counts for {@code weight}. */
    static Series of(List<Long> tops, List<Long> bottoms, double weight) {
        double sum = 0;
        double base = 0;
        int batches = 0;
        for (int i = 0; i < tops.size(); i++) {
            sum += tops.get(i).doubleValue();
            base += bottoms.get(i).doubleValue();
            batches += bottoms.get(i) > 0 ? 1 : 0;
        }
        double[] residuals = new double[tops.size()];
        for (int i = 0; i < residuals.length; i++) {
            residuals[i] = tops.get(i).doubleValue() - sum * bottoms.get(i).doubleValue() / base;
        }
        return new Series(sum, base * weight, residuals, batches);
    }

    public double sum() {
        return sum;
    }

    public double base() {
        return base;
    }

    public double value() {
        return sum / base;
    }

    /** Only the batches that measured something tell of the spread. */
    int batches() {
        return batches;
    }

    /** The variance of the value. */
    public double variance() {
        return covariance(this);
    }

    /** About how many events come together, judging by how much more the sum varies than single events would. */
    public double burstSize() {
        return sum == 0 ? 1 : Math.max(1, variance() * base * base / sum);
    }

    /** The covariance of two values whose batches pair up. */
    double covariance(Series other) {
        double products = 0;
        for (int i = 0; i < residuals.length; i++) {
            products += residuals[i] * other.residuals[i];
        }
        int size = Math.min(batches, other.batches);
        return products * size / Math.max(1, size - 1) / (base * other.base);
    }
}
