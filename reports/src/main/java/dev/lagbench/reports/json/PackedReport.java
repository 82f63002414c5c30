package dev.lagbench.reports.json;

import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Statistics;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** What a comparison's outputs need of a report, in little memory: its JSON, and the estimates to plot. */
public final class PackedReport {
    /** A measure with its 95% interval. */
    public record Estimate(OptionalDouble value, Optional<Interval> interval) {}

    private final byte[] deflated;
    private final Map<String, Estimate> estimates = new HashMap<>();

    public PackedReport(ScenarioReport report) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater quickest = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(bytes, quickest)) {
            out.write(ReportJson.of(report).getBytes(StandardCharsets.UTF_8));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            quickest.end();
        }
        deflated = bytes.toByteArray();
        Statistics total = report.total();
        Stream.concat(
                        Measure.watchedIn(Stream.of(total.pooled().catalog())).stream(),
                        report.expectations().stream()
                                .map(line -> new Measure(
                                        line.expectation().metric(),
                                        line.expectation().stat())))
                .forEach(measure -> estimates.put(
                        measure.name(),
                        new Estimate(
                                total.value(measure.metric(), measure.stat()),
                                total.interval(measure.metric(), measure.stat()))));
    }

    String json() {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public Optional<Estimate> estimate(Measure measure) {
        return Optional.ofNullable(estimates.get(measure.name()));
    }
}
