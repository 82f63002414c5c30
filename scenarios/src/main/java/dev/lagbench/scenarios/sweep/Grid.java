package dev.lagbench.scenarios.sweep;

import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.InapplicableEntry;
import dev.lagbench.scenarios.load.Layers;
import dev.lagbench.scenarios.load.ScenarioLoader;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every combination of some scenarios and some lists of values. The last list changes fastest. */
public final class Grid {
    public static final int MOST_CASES = 1000;

    /** A mistake is usually in every case, and finding it a thousand times would be slow. */
    private static final int MOST_BAD_CASES = 20;

    /** One combination, loaded. */
    public static final class Case {
        private final Source source;
        private final Layers files;
        private final Map<String, String> settings;
        private final List<SettingOverride> changes;
        private final List<InapplicableEntry> setAside = new ArrayList<>();
        private final Experiment experiment;

        private Case(Source source, Layers files, Map<String, String> settings, List<SettingOverride> changes) {
            this.source = source;
            this.files = files;
            this.settings = settings;
            this.changes = changes;
            this.experiment = new ScenarioLoader(source, files.under(changes), setAside::add).load();
        }

        public Experiment experiment() {
            return experiment;
        }

        public Variant variant() {
            return new Variant(
                    source.label(),
                    settings,
                    settings.keySet().stream()
                            .filter(key -> changes.stream()
                                    .anyMatch(change -> change.key().equals(key) && isWhollyLeftOut(change)))
                            .toList(),
                    setAside.stream()
                            .filter(InapplicableEntry::isLine)
                            .map(InapplicableEntry::text)
                            .distinct()
                            .toList());
        }

        /** This case under some more changes, without reading its files again. */
        Experiment with(SettingOverride... more) {
            return new ScenarioLoader(source, files.under(join(changes, List.of(more))), inapplicable -> {}).load();
        }

        /** A block that is given whole, as in {@code netcode={...}}, may lose some keys and still count. */
        boolean isWhollyLeftOut(SettingOverride change) {
            return change.key().contains(".")
                    && setAside.stream()
                            .anyMatch(inapplicable -> !inapplicable.isLine() && wrote(change, inapplicable));
        }

        /** Whether the other case was given the same key or line, in a file or an option. */
        private boolean shares(InapplicableEntry inapplicable, Case other) {
            return changes.stream()
                    .filter(change -> wrote(change, inapplicable))
                    .findFirst()
                    .map(other.changes::contains)
                    .orElse(source.equals(other.source));
        }

        private static boolean wrote(SettingOverride change, InapplicableEntry inapplicable) {
            return inapplicable.origin().source().equals(change.typed());
        }
    }

    private Grid() {}

    /** Loads every case, or reports what is wrong with them. The varied values lie over {@code changes}. */
    public static List<Case> load(List<Source> sources, List<SettingOverride> changes, List<Axis> axes) {
        return load(sources, changes, axes, List.of());
    }

    static List<Case> load(
            List<Source> sources, List<SettingOverride> changes, List<Axis> axes, List<SettingOverride> last) {
        List<Map<String, String>> combinations = combinations(axes, sources.size());
        List<Case> cases = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Source source : sources) {
            Layers files = Layers.of(source);
            int badCases = 0;
            for (Map<String, String> settings : combinations) {
                List<SettingOverride> varied = axes.stream()
                        .map(axis -> axis.at(settings.getOrDefault(axis.key(), "")))
                        .toList();
                try {
                    cases.add(new Case(source, files, settings, join(join(changes, varied), last)));
                } catch (BadScenario bad) {
                    problems.addAll(bad.problems());
                    if (++badCases == MOST_BAD_CASES) {
                        break;
                    }
                }
            }
        }
        if (problems.isEmpty()) {
            problems.addAll(fittingNone(cases));
        }
        if (!problems.isEmpty()) {
            // One misspelt key would otherwise be reported for each of its values.
            Map<List<Object>, Problem> distinct = new LinkedHashMap<>();
            problems.forEach(problem -> distinct.putIfAbsent(
                    List.of(problem.message(), problem.origin().line() == 0 ? "" : problem.origin()), problem));
            throw new BadScenario(List.copyOf(distinct.values()));
        }
        return cases;
    }

    private static List<Map<String, String>> combinations(List<Axis> axes, int scenarios) {
        List<Map<String, String>> all = List.of(Map.of());
        for (Axis axis : axes) {
            Origin origin = Origin.of("--vary " + axis.key());
            if (axes.stream().filter(other -> other.isOver(axis.key())).count() > 1) {
                throw new BadScenario(origin, "this key is varied twice; give all its values in one list");
            }
            if ((long) all.size() * axis.values().size() * scenarios > MOST_CASES) {
                throw new BadScenario(
                        origin, "too many cases; the limit is " + MOST_CASES + ". Vary fewer keys or values");
            }
            List<Map<String, String>> longer = new ArrayList<>();
            for (Map<String, String> start : all) {
                for (String value : axis.values()) {
                    Map<String, String> settings = new LinkedHashMap<>(start);
                    settings.put(axis.key(), value);
                    longer.add(settings);
                }
            }
            all = longer;
        }
        return all;
    }

    private static List<Problem> fittingNone(List<Case> cases) {
        List<Problem> problems = new ArrayList<>();
        for (Case each : cases) {
            for (InapplicableEntry inapplicable : each.setAside) {
                if (cases.stream()
                        .filter(other -> each.shares(inapplicable, other))
                        .allMatch(other -> other.setAside.stream().anyMatch(inapplicable::isSameAs))) {
                    problems.add(new Problem(inapplicable.origin(), inapplicable.message()));
                }
            }
        }
        return problems;
    }

    private static List<SettingOverride> join(List<SettingOverride> first, List<SettingOverride> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
