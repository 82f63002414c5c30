package dev.lagbench.reports;

import dev.lagbench.measure.Distribution;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Tally;
import dev.lagbench.study.Report;
import dev.lagbench.time.Nanos;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.Deflater;
import org.HdrHistogram.Histogram;

/** A report's histograms in the forms that HdrHistogram's tools read. */
final class HdrFormats {
    private static final int DEFLATE_HEADROOM = 1024;

    private HdrFormats() {}

    /** The {@code HISTF...} form. It is stored without compression, whose bytes depend on the JDK's zlib. */
    static String encoded(Distribution distribution) {
        Histogram histogram = distribution.toHdr();
        ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity() + DEFLATE_HEADROOM);
        int length = histogram.encodeIntoCompressedByteBuffer(buffer, Deflater.NO_COMPRESSION);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    /** An {@code .hgrm} file: the table of percentiles, in the metric's unit. */
    static String percentiles(Distribution distribution, Metric.Unit unit) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, false, StandardCharsets.UTF_8);
        distribution.toHdr().outputPercentileDistribution(out, (double) unit.steps());
        return bytes.toString(StandardCharsets.UTF_8);
    }

    /** An {@code .hlog} file, with one tagged line per histogram. HdrHistogram's own writer always compresses. */
    static String log(Report report) {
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
                            decimal((double) report.durationNanos() / Nanos.SECOND),
                            decimal((double) distribution.quantile(1)
                                    / histogram.unit().steps()),
                            encoded(distribution)))
                    .append('\n');
        }
        return log.toString();
    }

    /** A histogram's name as a tag or a file's name, since a user's own netcode may declare any. */
    static String stem(String histogram) {
        return histogram.replaceAll("[^\\w.-]", "_");
    }

    private static String decimal(double value) {
        return new BigDecimal(value).setScale(3, RoundingMode.HALF_UP).toPlainString();
    }
}
