package dev.lagbench.reports.store;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.settings.BadValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** A saved report as a case to compare. */
public final class SavedCase {
    /** A saved line keeps its verdict and is read only for its metric, so any tick rate will do. */
    private static final double ANY_TICK_RATE = 60;

    private SavedCase() {}

    /** Whether an argument names a report or its folder. A scenario may be JSON too, but never has these keys. */
    public static boolean isNamedBy(String argument) throws IOException {
        Path path;
        try {
            path = Path.of(argument);
        } catch (InvalidPathException notAPath) {
            return false;
        }
        if (Files.isDirectory(path)) {
            return Files.exists(path.resolve(ResultsFolder.REPORT));
        }
        if (path.endsWith(ResultsFolder.REPORT)) {
            return true;
        }
        if (!Files.isRegularFile(path) || !argument.toLowerCase(Locale.ROOT).endsWith(".json")) {
            return false;
        }
        try (JsonParser json = ReportJson.FACTORY.createParser(ObjectReadContext.empty(), Files.newInputStream(path))) {
            return json.nextToken() == JsonToken.START_OBJECT
                    && json.nextToken() == JsonToken.PROPERTY_NAME
                    && Set.of("format", "batches").contains(json.currentName());
        } catch (JacksonException notJson) {
            return false;
        }
    }

    /** The message of an {@link IOException} is fit to show as it is. */
    public static ComparedCase read(String argument) throws IOException {
        SavedReport saved = SavedReport.read(Path.of(argument));
        List<ComparedCase.Line> lines = new ArrayList<>();
        try {
            for (Object item : list(saved, "expectations")) {
                Map<?, ?> line = item instanceof Map<?, ?> map ? map : Map.of();
                Expectation expectation = Expectation.parse(
                        String.valueOf(line.get("rule")),
                        line.get("group") instanceof String group ? group : null,
                        saved.total().catalog(),
                        ANY_TICK_RATE);
                lines.add(new ComparedCase.Line(
                        expectation, Boolean.TRUE.equals(line.get("passed")), Boolean.TRUE.equals(line.get("proven"))));
            }
        } catch (BadValue bad) {
            throw new IOException(
                    "cannot read the report " + argument + ": it is corrupt (" + bad.getMessage() + ")", bad);
        }
        return new ComparedCase(
                new Variant(argument, Map.of(), List.of(), List.of()),
                saved.name(),
                saved.total(),
                lines,
                !list(saved, "violations").isEmpty(),
                list(saved, "warnings").stream().map(String::valueOf).toList(),
                saved.whole());
    }

    private static List<?> list(SavedReport saved, String key) {
        return saved.whole().get(key) instanceof List<?> items ? items : List.of();
    }
}
