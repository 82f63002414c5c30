package dev.lagbench.netcode.parts;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.netcode.view.ViewSettings;
import dev.lagbench.node.ReportKind;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The settings of a model whose client keeps its inputs and runs them again on the server's word. */
public record ReconciliationSettings(
        double tickRate,
        double snapshotRate,
        int redundancy,
        int historyTicks,
        int inputBytes,
        int visible,
        boolean always,
        Rules rules,
        Tolerance tolerance,
        Smoothing smoothing,
        ViewSettings views) {
    /** When a client takes a snapshot's state and runs its later inputs again. */
    private enum Reconcile {
        ON_MISMATCH,
        ALWAYS
    }

    private static final Setting<Reconcile> RECONCILE = Setting.of(
            "reconcile",
            Choice.of("policy", Reconcile.values()),
            Reconcile.ON_MISMATCH,
            "Whether the client runs its inputs again only past a tolerance, or on every fresh snapshot.");

    public static ReconciliationSettings of(Values settings, Rules rules) {
        return new ReconciliationSettings(
                rules.tickRate(),
                settings.get(CommonSettings.SNAPSHOT_RATE),
                settings.count(CommonSettings.REDUNDANCY),
                Math.max(1, Nanos.toTicks(settings.nanos(CommonSettings.HISTORY), rules.tickRate())),
                rules.inputBytes(),
                settings.count(CommonSettings.VISIBLE),
                settings.get(RECONCILE) == Reconcile.ALWAYS,
                rules,
                new Tolerance(rules, settings.get(tolerance(rules))),
                new Smoothing(rules, settings),
                ViewSettings.of(settings, rules));
    }

    public static Block block(Rules rules) {
        return Block.of(
                        CommonSettings.SNAPSHOT_RATE,
                        CommonSettings.VISIBLE,
                        CommonSettings.REDUNDANCY,
                        CommonSettings.HISTORY,
                        RECONCILE,
                        tolerance(rules),
                        Smoothing.setting(rules))
                .and(ViewSettings.KEYS);
    }

    public static Setting<Values> tolerance(Rules rules) {
        return Setting.of("tolerance", Tolerance.block(rules), "How far each field may differ without a correction.");
    }

    /** What every such model reports, and these too. */
    public static Set<ReportKind> reports(ReportKind... more) {
        Set<ReportKind> reports = EnumSet.of(
                ReportKind.ROUND_TRIP,
                ReportKind.PREDICTED,
                ReportKind.MADE_INPUT,
                ReportKind.HISTORY_FULL,
                ReportKind.SNAPSHOT,
                ReportKind.CONFIRMED,
                ReportKind.CORRECTED,
                ReportKind.VIEWED,
                ReportKind.SHOT,
                ReportKind.APPLIED,
                ReportKind.MISSED,
                ReportKind.JUDGED);
        reports.addAll(List.of(more));
        return reports;
    }
}
