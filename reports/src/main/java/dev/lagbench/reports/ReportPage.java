package dev.lagbench.reports;

import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.html.PercentilePlots;
import dev.lagbench.reports.html.PlotValues;
import dev.lagbench.reports.html.RecordingPlots;
import dev.lagbench.story.Story;
import dev.lagbench.study.Report;
import java.util.List;

/** {@code report.html}. */
public final class ReportPage {
    private ReportPage() {}

    public static String of(Suite.ScenarioResult one, Story worst) {
        Report report = one.report();
        HtmlRenderer page = new HtmlRenderer(
                HtmlRenderer.verdict(one.passed()), report.name(), one.outcome(), Summary.whatRan(report));
        page.section("Against the baseline", "", PlotValues.notes(GateFindings.rows(one)));
        page.section(
                "Broken invariants",
                "",
                PlotValues.notes(Summary.violations(report.violations()).rows()));
        page.section(
                "Warnings",
                "",
                PlotValues.notes(Summary.warnings(report.warnings()).rows()));
        page.section(
                "Expectations",
                report.runs() > 1
                        ? "Each value with its 95% interval. A line is proven when all of the interval lies on the green side."
                        : "One run has no interval, so it proves nothing.",
                PlotValues.expectations(report.expectations()));
        page.section(
                "What went wrong",
                "Totals of all runs. Solid bars add up to their total; striped ones overlap.",
                BarBlocks.causes(report.total()));
        RecordingPlots.addRun(page, worst, report.runs() > 1 ? "The worst run" : "The run");
        page.section(
                "Also counted",
                "Signs of progress, costs, and your own counters.",
                BarBlocks.cards(report.total(), CausesTable.otherCounters(report.total())));
        page.section("Groups", "", BarBlocks.groups(report.groups()));
        page.section("How long, how far", PercentilePlots.LEAD, percentiles(report));
        page.section(
                "The link",
                "As measured, with stalls, outages and the timeline, beside the link as set.",
                PlotValues.table(LinkTable.of(report)));
        return page.html();
    }

    private static List<PageData> percentiles(Report report) {
        PercentilePlots plots = new PercentilePlots();
        plots.add("everyone", report.total());
        if (report.groups().size() > 1 && report.groups().size() < PercentilePlots.MOST_SERIES) {
            report.groups().forEach(group -> plots.add(group.name(), group.statistics()));
        }
        plots.summarise(report.total());
        return plots.block();
    }
}
