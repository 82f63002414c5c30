package dev.lagbench.testkit;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.exec.Runner;
import dev.lagbench.game.GameType;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.reports.Invocation;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.sim.watchdog.Watchdog;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A scenario and the settings laid over it. Immutable, so tests can share one and each add its own. */
public final class Setup {
    private final Source source;
    private final List<String> assignments;

    Setup(Source source, List<String> assignments) {
        this.source = source;
        this.assignments = assignments;
    }

    /** As {@code --set KEY=VALUE}: any key by its dotted path, and a value as a scenario would write it. */
    public Setup set(String key, Object value) {
        return new Setup(
                source,
                Stream.concat(assignments.stream(), Stream.of(key + "=" + value))
                        .toList());
    }

    public Setup runs(int runs) {
        return set("runs", runs);
    }

    public Setup seed(long seed) {
        return set("seed", seed);
    }

    /** Adds a line to {@code expect}. */
    public Setup expect(String rule) {
        return set("expect", "[" + quoted(rule) + "]");
    }

    public Setup game(Class<? extends GameType> type) {
        return own("game", type);
    }

    public Setup netcode(Class<? extends NetcodeType> type) {
        return own("netcode", type);
    }

    /** The class is loaded already. Its class path is for the command that repeats a run. */
    private Setup own(String key, Class<?> type) {
        try {
            Path classes = Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
            return set(key + ".class", type.getName()).set(key + ".classpath", quoted(classes.toString()));
        } catch (URISyntaxException unusual) {
            throw new IllegalArgumentException("cannot tell where " + type + " was loaded from", unusual);
        }
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Plays every run, on all processors. Bad settings throw, with the message that the command line prints. */
    public Outcome run() {
        return Watchdog.watch(this::play);
    }

    private Outcome play() {
        Experiment experiment = Scenarios.load(
                source, assignments.stream().map(SettingOverride::set).toList());
        Runner runner = new Runner(experiment.scenario());
        return new Outcome(this, experiment, runner.playAll(Runtime.getRuntime().availableProcessors(), nanos -> {}));
    }

    /** How to see one run again from a terminal. */
    String repeat(int run) {
        List<String> options = assignments.stream()
                .flatMap(assignment -> Stream.of("--set", assignment))
                .toList();
        boolean unsaved = source instanceof Source.Text;
        String command =
                new Invocation(unsaved ? "scenario.yaml" : source.label(), true, options, List.of()).explain(run);
        return "To repeat it, in " + Path.of("").toAbsolutePath() + ":\n  " + command + "\n"
                + (unsaved ? "where scenario.yaml holds:\n" + source.text().indent(2) : "");
    }
}
