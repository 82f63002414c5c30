package dev.lagbench.scenarios.sweep;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.ScenarioKeys;
import dev.lagbench.scenarios.load.TreeEdit;
import dev.lagbench.scenarios.programs.ProgramKeys;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** The key that {@code tune} turns, and how far: {@code KEY=LO..HI}, or {@code KEY=LO..HI:STEP}. */
public final class TunedSetting {
    private static final int MOST_STEPS = 100_000;

    private final String key;
    private final String typed;
    private final SteppedRange span;
    private final List<String> ends;

    public TunedSetting(String option, String assignment) {
        this.typed = option + " " + assignment;
        Origin origin = Origin.of(typed);
        int equals = assignment.indexOf('=');
        this.key = assignment.substring(0, Math.max(0, equals)).strip();
        this.span = SteppedRange.of(assignment.substring(equals + 1), origin)
                .filter(found -> !key.isEmpty())
                .orElseThrow(() -> new BadScenario(origin, "expected KEY=LO..HI, such as netcode.timeout=100ms..3s"));
        if (Names.find(key, List.of("runs", "seed")).isPresent()) {
            throw new BadScenario(origin, "tune chooses the runs and seeds itself; name a key of the game or its link");
        }
        this.ends = span.ends();
    }

    public String key() {
        return key;
    }

    /** The cases to tune, each checked at both ends of the range. */
    public List<Grid.Case> cases(Source source, List<SettingOverride> changes, List<Axis> axes) {
        if (axes.stream().anyMatch(axis -> axis.isOver(key))) {
            throw new BadScenario(Origin.of(typed), "this key is also given to --vary; tune it or vary it");
        }
        List<Grid.Case> cases = Grid.load(List.of(source), changes, axes, List.of(at(ends.get(0))));
        cases.forEach(each -> each.with(at(ends.get(1))));
        if (cases.stream().allMatch(each -> each.experiment().expectations().isEmpty())) {
            throw new BadScenario(
                    Origin.of(source.label()),
                    "tune needs something to aim for; add 'expect' to the scenario, or --set 'expect=timeouts.rate < 1%'");
        }
        return cases;
    }

    /** Whether the case's model has this key, and anything is expected of it. */
    public boolean appliesTo(Grid.Case each) {
        return !each.isWhollyLeftOut(at(ends.get(0)))
                && !each.experiment().expectations().isEmpty();
    }

    /** Whether it is up to the user's own netcode or game to read this key. */
    public boolean isReadByOwnCode(Grid.Case each) {
        Scenario scenario = each.experiment().scenario();
        TreeEdit edit = TreeEdit.of(at(ends.get(0)));
        return (edit.startsWith(ProgramKeys.PROGRAMS.name()) && scenario.repeatable())
                || (edit.startsWith(ScenarioKeys.NETCODE) && !Registry.MODELS.contains(scenario.model()))
                || (edit.startsWith(ScenarioKeys.GAME)
                        && !Registry.GAMES.contains(scenario.rules().type()));
    }

    /** The values that may be tried, from the lowest. */
    public List<String> values(Grid.Case each) {
        return span.hasStep() ? span.steps(MOST_STEPS) : span.roundValues(!takesFractions(each));
    }

    /** Whether the key takes a value past the top or the bottom of the range. */
    public boolean goesBeyond(Grid.Case each, boolean top) {
        Dimension.Written end = Dimension.Written.of(ends.get(top ? 1 : 0)).orElseThrow();
        BigDecimal number = end.number();
        if (!top && number.signum() == 0) {
            return false;
        }
        // One step suits whole numbers, and the other suits fractions.
        return Stream.of(BigDecimal.ONE, number.abs().movePointLeft(2))
                .map(step -> top ? number.add(step) : number.subtract(step))
                .anyMatch(beyond -> takes(each, beyond.toPlainString() + end.unit()));
    }

    private boolean takesFractions(Grid.Case each) {
        if (TreeEdit.of(at(ends.get(0))).startsWith(ProgramKeys.PROGRAMS.name())) {
            // A program's own setting has no type, so the way that the range was written decides.
            return typed.substring(typed.indexOf('=')).matches(".*\\d\\.\\d.*");
        }
        return takes(each, span.fraction());
    }

    private boolean takes(Grid.Case each, String value) {
        try {
            each.with(at(value));
            return true;
        } catch (BadScenario refused) {
            return false;
        }
    }

    public Experiment load(Grid.Case each, String value, long seed, int runs) {
        return each.with(
                at(value),
                SettingOverride.shortcut("--seed", "seed", Long.toString(seed)),
                SettingOverride.shortcut("--max-runs", "runs", Integer.toString(runs)));
    }

    private SettingOverride at(String value) {
        return new SettingOverride(key, value, typed);
    }
}
