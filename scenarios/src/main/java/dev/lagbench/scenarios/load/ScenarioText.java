package dev.lagbench.scenarios.load;

import dev.lagbench.analysis.hunt.ScenarioSource;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** Writes settings as a scenario file, and loads them again. */
public final class ScenarioText {
    private static final DumpSettings ONE_LINE = DumpSettings.builder()
            .setDefaultFlowStyle(FlowStyle.FLOW)
            .setSplitLines(false)
            .setDereferenceAliases(true)
            .build();

    private ScenarioText() {}

    /** One line for each key, and for each item of a list. */
    public static String of(Map<String, Object> settings) {
        StringBuilder text = new StringBuilder();
        for (String key : ScenarioKeys.NAMES) {
            Object value = settings.get(key);
            if (value instanceof List<?> items) {
                text.append(items.isEmpty() ? "" : key + ":\n");
                items.forEach(item -> text.append("  - ").append(line(item)));
            } else if (value != null) {
                text.append(key).append(": ").append(line(value));
            }
        }
        return text.toString();
    }

    /** Inside a list, text is quoted wherever it could be mistaken, and never runs over lines. */
    private static String line(Object value) {
        String list = new Dump(ONE_LINE).dumpToString(List.of(value)).strip();
        return list.substring(1, list.length() - 1) + "\n";
    }

    /** The folder at which the paths of a scenario's resolved settings start. */
    public static Path folderOf(Source source) {
        return source instanceof Source.File file ? file.path().resolveSibling("") : Path.of("");
    }

    /** Loads variations of a scenario's resolved settings. */
    public static ScenarioSource scenarioSource(Source source) {
        return settings -> {
            try {
                return Optional.of(Scenarios.parse(of(PathRewriter.absolute(settings, folderOf(source)))));
            } catch (BadScenario | CodeFailure invalid) {
                // A user's code refuses settings by throwing.
                return Optional.empty();
            }
        };
    }
}
