package dev.lagbench.reports;

import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.html.PlotValues;
import dev.lagbench.study.Judgement;
import java.util.ArrayList;
import java.util.List;

/** {@code index.html}: every scenario of a suite, failures first, with its changes against the baseline. */
public final class IndexPage {
    /** In bytes: past the first, scenarios lose their details, and past the second they are left out. */
    private static final int ROOM_FOR_DETAILS = 1_000_000;

    private static final int ROOM = 1_600_000;

    private IndexPage() {}

    public static String of(Suite suite) {
        String gating = switch (suite.gating()) {
            case NONE -> "There is no baseline; --baseline DIR shows what changed.";
            case CHECKED -> "Checked against a baseline.";
            case UPDATED -> "The baseline was updated, so its changes are accepted.";
        };
        HtmlRenderer page = new HtmlRenderer(HtmlRenderer.verdict(suite.passed()), "Suite", suite.tally(), gating);
        List<List<Cell>> vanished = suite.vanished().stream()
                .map(name -> suite.gating() == Suite.Gating.UPDATED
                        ? List.of(Cell.faint(name), Cell.plain("was removed from the baseline"))
                        : List.of(Tone.BAD.of(name), Cell.plain(SuiteSummary.VANISHED)))
                .toList();
        page.section("Vanished", "", PlotValues.notes(vanished));
        List<PageData> blocks = new ArrayList<>();
        long used = 0;
        for (Suite.ScenarioResult one : suite.failuresFirst()) {
            if (used > ROOM) {
                blocks.addAll(
                        PlotValues.text(Cell.faint("The rest are left out for length; junit.xml has every result.")));
                break;
            }
            PageData block = PageData.block("scenario")
                    .with("verdict", HtmlRenderer.verdict(one.passed()))
                    .with("name", one.report().name())
                    .with("folder", Slug.of(one.report().name()))
                    .with("outcome", one.outcome())
                    .with("blocks", used < ROOM_FOR_DETAILS ? details(one) : List.of());
            used += block.written().bytes();
            blocks.add(block);
        }
        page.section("Scenarios", "Each name opens its report.", blocks);
        return page.html();
    }

    private static List<PageData> details(Suite.ScenarioResult one) {
        List<PageData> blocks = new ArrayList<>(
                PlotValues.notes(Summary.violations(one.report().violations()).rows()));
        List<Judgement> doubted = one.report().expectations().stream()
                .filter(line -> !line.passed())
                .toList();
        blocks.addAll(PlotValues.expectations(doubted));
        blocks.addAll(PlotValues.notes(GateFindings.rows(one)));
        return blocks;
    }
}
