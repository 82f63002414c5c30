package dev.lagbench.reports.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.Examples;
import dev.lagbench.results.Distribution;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FormatsTest {
    private static final ScenarioReport DASH = Examples.report("dash", 20, "timeouts.rate < 20%", "snaps.rate < 1%");

    private static JsonNode read(ScenarioReport report) {
        return JsonMapper.shared().readTree(ReportJson.of(report));
    }

    @Test
    void theReportHasItsKeysInOrder() throws IOException {
        JsonNode json = read(DASH);
        assertThat(json.propertyNames())
                .containsExactly(
                        "format",
                        "version",
                        "scenario",
                        "player_minutes",
                        "counters",
                        "histograms",
                        "groups",
                        "expectations",
                        "warnings",
                        "violations",
                        "worst_run",
                        "batches",
                        "passed");
        assertThat(json.at("/counters/timeouts").toString())
                .startsWith(
                        "{\"count\":200,\"per_run\":10,\"per_minute\":10,\"rate\":0.1,\"ci95\":{\"per_minute\":[9.0");
        assertThat(json.at("/histograms/confirm_time").toString())
                .startsWith("{\"unit\":\"ms\",\"count\":2000,\"min\":101,\"mean\":331,")
                .contains("\"p50\":150,", "\"p99.9\":2000,\"max\":2000,\"hdr\":\"HISTF");
        assertThat(json.at("/groups/phone/counters")).isEqualTo(json.get("counters"));
        assertThat(json.at("/expectations/0/proven").asBoolean()).isTrue();
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<version>" + json.get("version").asString() + "<");
    }

    @Test
    void whatWasNotMeasuredIsNullRatherThanZero() {
        JsonNode json = read(DASH);
        assertThat(List.of("/counters/snaps/rate", "/histograms/error/max", "/expectations/1/value"))
                .allMatch(path -> json.at(path).isNull());
        assertThat(json.get("passed").asBoolean()).isFalse();
        assertThat(read(Examples.report("once", 1)).at("/counters/timeouts").has("ci95"))
                .isFalse();
    }

    @Test
    void usersTextStaysText() {
        String text = "\"}\n</script>日本🎮";
        JsonNode json = read(Examples.troubled(text));
        assertThat(json.at("/scenario/name").asString()).isEqualTo(text);
        assertThat(json.get("groups").propertyNames()).containsExactly(text, "desk");
        assertThat(json.at("/violations/0/at_ms").toString()).isEqualTo("12400");
    }

    @Test
    void hdrHistogramDecodesEvenAWideHistogram() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        Distribution wide = Distribution.of(LongStream.generate(() -> random.nextLong(1L << random.nextInt(1, 50)))
                .limit(200_000)
                .toArray());
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(HdrFormats.encoded(wide)));
        assertThat(Histogram.decodeFromCompressedByteBuffer(bytes, 0)).isEqualTo(wide.toHdr());
    }

    @Test
    void hdrHistogramReadsTheLog() {
        Map<String, Histogram> byTag = new LinkedHashMap<>();
        try (HistogramLogReader reader = new HistogramLogReader(
                new ByteArrayInputStream(HdrFormats.log(DASH).getBytes(StandardCharsets.UTF_8)))) {
            while (reader.nextIntervalHistogram() instanceof Histogram histogram) {
                byTag.put(histogram.getTag(), histogram);
            }
        }
        assertThat(byTag.keySet()).containsExactly("confirm_time", "error", "delay.up", "delay.down");
        Histogram confirm = byTag.get("confirm_time");
        assertThat(confirm.getCountAtValue(2_000_000)).isEqualTo(200);
        assertThat(List.of(confirm.getStartTimeStamp(), confirm.getEndTimeStamp()))
                .containsExactly(0L, 60_000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100, 900})
    void percentilesAreAsHdrHistogramWritesThem(int samples) {
        Distribution distribution = Distribution.of(
                new SplittableRandom(1).longs(samples, 0, 3_000_000).toArray());
        ByteArrayOutputStream reference = new ByteArrayOutputStream();
        distribution
                .toHdr()
                .outputPercentileDistribution(new PrintStream(reference, true, StandardCharsets.UTF_8), 1000.0);
        assertThat(HdrFormats.percentiles(distribution, Metric.Unit.MILLISECONDS))
                .isEqualTo(reference.toString(StandardCharsets.UTF_8).replaceAll("#\\[Buckets.*\n", ""));
    }

    @Test
    void percentilesKeepSmallDistances() {
        assertThat(HdrFormats.percentiles(Distribution.of(400), Metric.Unit.METRES))
                .contains(" 0.000400 1.000000000000");
    }
}
