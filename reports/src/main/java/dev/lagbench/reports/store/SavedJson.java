package dev.lagbench.reports.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads back a file that the bench wrote. Each {@link IOException} from here has a message that is fit to show. */
public final class SavedJson {
    private static final long MOST_MEGABYTES = 64;
    /** Size alone does not bound the tree: three bytes make an object. */
    private static final long MOST_TOKENS = 2_000_000;

    private static final int DEEPEST = 64;
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MOST_TOKENS)
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private SavedJson() {}

    /** Checks the format number, then lets {@code reader} take the rest. {@code kind} is a noun, such as "report". */
    static <T> T read(Path file, String kind, int format, Function<JsonNode, T> reader) throws IOException {
        String start = "cannot read the " + kind + " " + file + ": ";
        requireReadable(file, start);
        String corrupt = start + "it is corrupt, or not a " + kind + " (";
        try (InputStream bytes = Files.newInputStream(file)) {
            JsonNode json = MAPPER.readTree(bytes);
            require(json.path("format").isInt() && json.path("format").intValue() > 0, "format");
            int found = json.path("format").intValue();
            if (found != format) {
                throw new IOException(start + "it has format " + found + ", and this Lagbench reads format " + format
                        + (found > format ? "; use a newer Lagbench" : ""));
            }
            return reader.apply(json);
        } catch (StreamConstraintsException bad) {
            throw new IOException(
                    start + "it is over the limit of " + MOST_TOKENS + " keys and values, or of " + DEEPEST
                            + " levels, or one value is too long",
                    bad);
        } catch (StreamReadException bad) {
            String line = bad.getLocation() == null
                    ? ""
                    : " at line " + bad.getLocation().getLineNr();
            throw new IOException(corrupt + "broken JSON" + line + ")", bad);
        } catch (JacksonException bad) {
            throw new IOException(corrupt + "a value is missing or of the wrong kind)", bad);
        } catch (IllegalArgumentException bad) {
            throw new IOException(corrupt + bad.getMessage() + ")", bad);
        }
    }

    public static void require(boolean sound, String key) {
        if (!sound) {
            throw new IllegalArgumentException("'" + key + "' is missing or wrong");
        }
    }

    public static Map<String, JsonNode> entries(JsonNode json, String key) {
        require(json.path(key).isObject(), key);
        Map<String, JsonNode> entries = new LinkedHashMap<>();
        json.path(key).forEachEntry(entries::put);
        return entries;
    }

    /** An object as maps, lists, text, numbers and flags. */
    static Map<String, Object> plain(JsonNode json) {
        return MAPPER.convertValue(json, new TypeReference<Map<String, Object>>() {});
    }

    /** The resolved scenario, which has a name. */
    static Map<String, Object> settings(JsonNode json) {
        require(json.path("scenario").path("name").isString(), "scenario");
        return plain(json.path("scenario"));
    }

    private static void requireReadable(Path file, String start) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new IOException(start + (Files.exists(file) ? "it is not a readable file" : "there is no such file"));
        }
        if (Files.size(file) > MOST_MEGABYTES << 20) {
            throw new IOException(start + "it is over the limit of " + MOST_MEGABYTES + "MB");
        }
    }
}
