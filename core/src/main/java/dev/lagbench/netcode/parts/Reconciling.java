package dev.lagbench.netcode.parts;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import dev.lagbench.time.Nanos;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The settings of a model whose client keeps its inputs and runs them again on the server's word. */
public record Reconciling(
        double tickRate,
        double snapshotRate,
        int redundancy,
        int historyTicks,
        int inputBytes,
        int stateBytes,
        Tolerance tolerance,
        Smoothing smoothing) {
    public static Reconciling of(Values settings, Rules rules) {
        return new Reconciling(
                rules.tickRate(),
                settings.get(CommonSettings.SNAPSHOT_RATE),
                settings.count(CommonSettings.REDUNDANCY),
                Math.max(1, Nanos.toTicks(settings.nanos(CommonSettings.HISTORY), rules.tickRate())),
                rules.inputBytes(),
                rules.stateBytes(),
                new Tolerance(rules, settings.get(tolerance(rules))),
                new Smoothing(rules, settings));
    }

    public static Block block(Rules rules) {
        return Block.of(
                CommonSettings.SNAPSHOT_RATE,
                CommonSettings.REDUNDANCY,
                CommonSettings.HISTORY,
                tolerance(rules),
                Smoothing.setting(rules));
    }

    public static Setting<Values> tolerance(Rules rules) {
        return Setting.of("tolerance", Tolerance.block(rules), "How far each field may differ without a correction.");
    }

    /** What every such model produces. */
    public static List<Metric> metrics(Rules rules, Collection<Cause> causes) {
        List<Metric> metrics =
                new ArrayList<>(List.of(Metrics.ROLLBACKS, Metrics.FALSE_ROLLBACKS, Metrics.UNFAIR_ROLLBACKS));
        metrics.addAll(CommonSettings.correctionMetrics(rules, causes));
        metrics.addAll(List.of(
                Metrics.SNAPS,
                Metrics.INPUTS,
                Metrics.INPUTS_MADE,
                Metrics.INPUTS_LOST,
                Metrics.INPUTS_LATE,
                Metrics.HISTORY_FULL,
                Metrics.SNAPSHOTS,
                Metrics.STALE,
                Metrics.UNREACHED,
                Metrics.RTT,
                Metrics.CONFIRM_TIME,
                Metrics.ROLLBACK_DELAY,
                Metrics.CORRECTION_SIZE,
                Metrics.ERROR,
                Metrics.REPLAY_DEPTH,
                Metrics.INPUT_DELAY,
                Metrics.SNAPSHOT_AGE));
        return metrics;
    }
}
