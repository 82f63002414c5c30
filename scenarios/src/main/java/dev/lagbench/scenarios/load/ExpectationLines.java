package dev.lagbench.scenarios.load;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.game.Rules;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.results.Catalog;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.yaml.OneLineText;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of an {@code expect}, as written. Unlike other lists, they accumulate over layers.
 *
 * @param replaces whether earlier layers' lines are dropped, as by {@code expect: off}
 */
record ExpectationLines(List<Tree.Text> lines, boolean replaces) {
    static final ExpectationLines NONE = new ExpectationLines(List.of(), false);
    static final ListOf<Tree.Text> LIST = new ListOf<>("expect", new Line(), 1000);
    static final Type<ExpectationLines> TYPE = new Lines();

    List<Expectation> parse(
            @Nullable String group, Scenario scenario, Reading reading, Consumer<InapplicableEntry> setAside) {
        Catalog catalog = scenario.catalog();
        List<Expectation> parsed = new ArrayList<>();
        for (Tree.Text line : distinct()) {
            try {
                if (!reading.isFull()) {
                    parsed.add(Expectation.parse(line.text(), group, catalog, reading.tickRate()));
                }
            } catch (BadValue bad) {
                String why = switchedOff(line.text(), scenario)
                        .or(() -> forAnotherModel(line.text(), scenario))
                        .orElse(bad.getMessage());
                setAside.accept(new InapplicableEntry(line.text(), true, line.origin(), "expect: " + why));
            }
        }
        return parsed;
    }

    /** The help of a metric that only some settings have says which. */
    private static Optional<String> switchedOff(String line, Scenario scenario) {
        if (!suits(line, scenario.model(), scenario.rules())) {
            return Optional.empty();
        }
        Catalog all = Scenario.catalog(scenario.model(), scenario.rules());
        Metric metric =
                Expectation.parse(line, null, all, scenario.rules().tickRate()).metric();
        return Optional.of("this scenario does not measure '" + metric.name() + "'. " + metric.help());
    }

    /** A line that another model would take has no misspelling to point out. */
    private static Optional<String> forAnotherModel(String line, Scenario scenario) {
        return Registry.MODELS.stream()
                .filter(model -> suits(line, model, scenario.rules()))
                .findFirst()
                .map(model -> advice(model, scenario.model()));
    }

    private static String advice(NetcodeType other, NetcodeType chosen) {
        if (chosen instanceof ProgramModel) {
            return "the bench cannot see this inside a program. Have the program print it, and add it to programs.watch";
        }
        if (!Registry.MODELS.contains(chosen)) {
            return "'" + chosen.name() + "' does not measure this. Remove the line, or declare and make the report that"
                    + " gives it; docs/your-netcode.md lists them";
        }
        return "the model '" + other.name() + "' measures this, but this scenario's is '" + chosen.name()
                + "'. Remove the line, or set netcode.model to " + other.name();
    }

    private static boolean suits(String line, NetcodeType model, Rules rules) {
        try {
            Expectation.parse(line, null, Scenario.catalog(model, rules), rules.tickRate());
            return true;
        } catch (BadValue bad) {
            return false;
        }
    }

    private List<Tree.Text> distinct() {
        Map<String, Tree.Text> first = new LinkedHashMap<>();
        lines.forEach(line -> first.putIfAbsent(line.text(), line));
        return List.copyOf(first.values());
    }

    private static final class Line implements Type<Tree.Text> {
        @Override
        public Tree.Text read(Tree tree, Reading reading) {
            if (!(tree instanceof Tree.Text)) {
                throw new BadValue("expected " + describe() + ", with no colon");
            }
            return new Tree.Text(new OneLineText(300).read(tree, reading), tree.origin());
        }

        @Override
        public Object write(Tree.Text line) {
            return line.text();
        }

        @Override
        public String describe() {
            return "a line such as 'timeouts.rate < 20%'";
        }
    }

    private static final class Lines implements Type<ExpectationLines> {
        @Override
        public ExpectationLines read(Tree tree, Reading reading) {
            boolean off =
                    tree instanceof Tree.Text text && Set.of("off", "false").contains(Names.fold(text.text()));
            return new ExpectationLines(LIST.read(tree, reading), off);
        }

        @Override
        public ExpectationLines layer(ExpectationLines below, ExpectationLines above) {
            if (above.replaces()) {
                return above;
            }
            List<Tree.Text> lines = Stream.concat(below.lines().stream(), above.lines().stream())
                    .toList();
            return new ExpectationLines(lines, below.replaces());
        }

        @Override
        public void validate(ExpectationLines value, Reading reading) {
            if (value.lines().size() > LIST.most()) {
                reading.problem(
                        value.lines().get(LIST.most()).origin(), "expect: too many lines; the limit is " + LIST.most());
            }
        }

        @Override
        public Object write(ExpectationLines value) {
            return LIST.write(value.distinct());
        }

        @Override
        public String describe() {
            return "a list of lines such as 'timeouts.rate < 20%', or off";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("anyOf", List.of(LIST.schema(), Map.of("enum", List.of("off", false))));
        }
    }
}
