package dev.lagbench.reports.shards;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lagbench.explain.story.Story;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.Slug;
import dev.lagbench.settings.Dimension;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * A shard's file: JSON values, one a line, under gzip, whose checksum shows damage. First comes a {@link ShardHeader}, then
 * the {@link ShardPlan}, then the {@link dev.lagbench.results.SavedResults} and the {@link Recorded} of each case.
 * Last is the CRC-32 of those lines, which shows an edit, as gzip's own does not once the file is packed again.
 */
final class ShardFormat {
    /** Rises with any change to the records that are saved. */
    static final int NUMBER = 4;

    static final String ENDING = ".shard";

    static final JsonMapper JSON = JsonMapper.builder()
            .addMixIn(Metric.class, Kinds.class)
            .addModule(new SimpleModule().addSerializer(Double.class, new AsInReports()))
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** What every format will start with. */
    record ShardHeader(int format, String version, int shard, int of) {}

    /** A run for the case's page, which lets a merge draw it without playing anything. */
    record Recorded(@Nullable Story story) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Metric.Counter.class, name = "counter"),
        @JsonSubTypes.Type(value = Metric.Histogram.class, name = "histogram")
    })
    private interface Kinds {}

    /** Java 17 and 19 print some doubles differently, and shards from both have to match. */
    private static final class AsInReports extends ValueSerializer<Double> {
        @Override
        public void serialize(Double value, JsonGenerator json, SerializationContext context) {
            BigDecimal digits = Dimension.shortest(value);
            json.writeNumber(digits);
        }
    }

    private ShardFormat() {}

    /** The same scenarios always get the same name, so a shard that is played again replaces the earlier one. */
    static String fileName(ShardPlan plan, Shard shard) {
        String others = plan.names().size() > 1
                ? ".suite-" + Integer.toHexString(plan.names().hashCode())
                : "";
        return Slug.of(plan.names().get(0)) + others + (plan.compares() ? ".compare" : "") + "." + shard.index()
                + "-of-" + shard.count() + ENDING;
    }
}
