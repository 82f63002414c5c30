package dev.lagbench.scenarios;

import dev.lagbench.choose.Variant;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import dev.lagbench.study.Experiment;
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
        private final List<Change> changes;
        private final List<Misfit> misfits = new ArrayList<>();
        private final Experiment experiment;

        private Case(Source source, Layers files, Map<String, String> settings, List<Change> changes) {
            this.source = source;
            this.files = files;
            this.settings = settings;
            this.changes = changes;
            this.experiment = new Loader(source, files.under(changes), misfits::add).load();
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
                    misfits.stream()
                            .filter(Misfit::isLine)
                            .map(Misfit::text)
                            .distinct()
                            .toList());
        }

        /** This case under some more changes, without reading its files again. */
        Experiment with(Change... more) {
            return new Loader(source, files.under(join(changes, List.of(more))), misfit -> {}).load();
        }

        /** A block that is given whole, as in {@code netcode={...}}, may lose some keys and still count. */
        boolean isWhollyLeftOut(Change change) {
            return change.key().contains(".")
                    && misfits.stream().anyMatch(misfit -> !misfit.isLine() && wrote(change, misfit));
        }

        /** Whether the other case was given the same key or line, in a file or an option. */
        private boolean shares(Misfit misfit, Case other) {
            return changes.stream()
                    .filter(change -> wrote(change, misfit))
                    .findFirst()
                    .map(other.changes::contains)
                    .orElse(source.equals(other.source));
        }

        private static boolean wrote(Change change, Misfit misfit) {
            return misfit.origin().source().equals(change.typed());
        }
    }

    private Grid() {}

    /** Loads every case, or reports what is wrong with them. The varied values lie over {@code changes}. */
    public static List<Case> load(List<Source> sources, List<Change> changes, List<Axis> axes) {
        return load(sources, changes, axes, List.of());
    }

    static List<Case> load(List<Source> sources, List<Change> changes, List<Axis> axes, List<Change> last) {
        List<Map<String, String>> combinations = combinations(axes, sources.size());
        List<Case> cases = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Source source : sources) {
            Layers files = Layers.of(source);
            int badCases = 0;
            for (Map<String, String> settings : combinations) {
                List<Change> varied = axes.stream()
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
            for (Misfit misfit : each.misfits) {
                if (cases.stream()
                        .filter(other -> each.shares(misfit, other))
                        .allMatch(other -> other.misfits.stream().anyMatch(misfit::isSameAs))) {
                    problems.add(new Problem(misfit.origin(), misfit.message()));
                }
            }
        }
        return problems;
    }

    private static List<Change> join(List<Change> first, List<Change> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
