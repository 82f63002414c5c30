package dev.lagbench.reports.json;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Distribution;
import dev.lagbench.results.Tally;
import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.DoubleFunction;
import java.util.zip.Deflater;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** A report's histograms in the forms that HdrHistogram's tools read. */
public final class HdrFormats {
    private static final int DEFLATE_HEADROOM = 1024;
    private static final int ROWS_PER_HALVING = 5;

    private HdrFormats() {}

    /** The {@code HISTF...} form. It is stored without compression, whose bytes depend on the JDK's zlib. */
    static String encoded(Distribution distribution) {
        Histogram histogram = distribution.toHdr();
        ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity() + DEFLATE_HEADROOM);
        int length = histogram.encodeIntoCompressedByteBuffer(buffer, Deflater.NO_COMPRESSION);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    /**
     * An {@code .hgrm} file: the table of percentiles, in the metric's unit. HdrHistogram's own writer stops at three
     * decimals, which would show an error of 0.4mm as none, and it is slow to start.
     */
    public static String percentiles(Distribution distribution, Metric.Unit unit) {
        int places = Integer.toString(unit.steps()).length() - 1;
        DoubleFunction<String> value = steps -> padded(decimal(steps / unit.steps(), places), 12);
        StringBuilder table = new StringBuilder("       Value     Percentile TotalCount 1/(1-Percentile)\n\n");
        long max = 0;
        for (HistogramIterationValue row : distribution.toHdr().percentiles(ROWS_PER_HALVING)) {
            double share = row.getPercentileLevelIteratedTo() / 100;
            max = row.getValueIteratedTo();
            table.append(value.apply((double) max) + " " + decimal(share, 12) + " "
                    + padded(Long.toString(row.getTotalCountToThisValue()), 10)
                    + (share == 1 ? "" : " " + padded(decimal(1 / (1 - share), 2), 14)) + "\n");
        }
        return table + "#[Mean    = " + value.apply(distribution.mean()) + ", StdDeviation   = "
                + value.apply(distribution.sd()) + "]\n#[Max     = " + value.apply((double) max) + ", Total count    = "
                + padded(Long.toString(distribution.count()), 12) + "]\n";
    }

    /** An {@code .hlog} file, with one tagged line per histogram. HdrHistogram's own writer always compresses. */
    public static String log(ScenarioReport report) {
        StringBuilder log = new StringBuilder("""
                #[Histogram log format version 1.3]
                #Values are in microseconds, micrometres or thousandths of a tick; Interval_Max is in ms, m or ticks.
                "StartTimestamp","Interval_Length","Interval_Max","Interval_Compressed_Histogram"
                """);
        Tally all = report.total().pooled();
        for (Metric.Histogram histogram : all.catalog().histograms()) {
            Distribution distribution = all.distribution(histogram.name());
            log.append(String.join(
                            ",",
                            "Tag=" + stem(histogram.name()),
                            "0.000",
                            decimal((double) report.durationNanos() / Nanos.SECOND, 3),
                            decimal(
                                    (double) distribution.quantile(1)
                                            / histogram.unit().steps(),
                                    3),
                            encoded(distribution)))
                    .append('\n');
        }
        return log.toString();
    }

    /** A histogram's name as a tag or a file's name, since a user's own netcode may declare any. */
    public static String stem(String histogram) {
        return histogram.replaceAll("[^\\w.-]", "_");
    }

    private static String decimal(double value, int places) {
        return BigDecimal.valueOf(Math.round(value * StrictMath.pow(10, places)), places)
                .toPlainString();
    }

    private static String padded(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }
}
