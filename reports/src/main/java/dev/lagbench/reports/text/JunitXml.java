package dev.lagbench.reports.text;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.reports.ExpectationsTable;
import dev.lagbench.reports.GateFindings;
import dev.lagbench.reports.Suite;
import dev.lagbench.reports.SuiteSummary;
import dev.lagbench.reports.Summary;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.document.WrittenBy;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** {@code junit.xml}: a suite for each scenario, and a test for each expectation, the invariants and the baseline. */
public final class JunitXml {
    /** Readers need a number. Real time would differ from run to run, and they would take simulated time for real. */
    private static final String TIME = "0";

    private record Check(String name, boolean passed, String message, String detail) {}

    private record Checked(String scenario, List<Check> checks) {}

    private JunitXml() {}

    public static String of(Suite suite) {
        List<Checked> all = new ArrayList<>();
        suite.cases().forEach(one -> all.add(new Checked(one.report().name(), checks(one))));
        suite.lost()
                .forEach(name -> all.add(new Checked(
                        name, List.of(new Check("baseline", false, name + " " + SuiteSummary.VANISHED, "")))));
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeComment(" " + WrittenBy.MARK + " ");
            open(
                    xml,
                    "testsuites",
                    "lagbench",
                    all.stream().flatMap(each -> each.checks().stream()).toList());
            for (Checked each : all) {
                open(xml, "testsuite", each.scenario(), each.checks());
                for (Check check : each.checks()) {
                    testCase(xml, each.scenario(), check);
                }
                close(xml);
            }
            close(xml);
            xml.close();
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
        return text + "\n";
    }

    private static List<Check> checks(Suite.ScenarioResult one) {
        ScenarioReport report = one.report();
        List<Check> checks = new ArrayList<>();
        for (Judgement judgement : report.expectations()) {
            Expectation line = judgement.expectation();
            String message = judgement.value().isPresent()
                            && (judgement.passed() || judgement.note().isEmpty())
                    ? "measured " + Figures.of(judgement.value().getAsDouble(), line.metric(), line.stat(), 6)
                    : judgement.note();
            checks.add(new Check(
                    ExpectationsTable.rule(line),
                    judgement.passed(),
                    message,
                    judgement.passed() ? "" : TerminalRenderer.of(ExpectationsTable.of(List.of(judgement)))));
        }
        boolean sound = report.violations().isEmpty();
        checks.add(new Check(
                "invariants", sound, "an invariant broke", sound ? "" : TerminalRenderer.of(Summary.evidence(report))));
        if (one.gate().isPresent()) {
            String worse = one.regressions().stream()
                    .map(regression -> GateFindings.sentence(regression.movement()))
                    .collect(Collectors.joining("; "));
            checks.add(new Check(
                    "baseline",
                    one.gatePassed(),
                    worse.isEmpty() ? one.outcome() : worse,
                    TerminalRenderer.of(GateFindings.of(one, ""))));
        }
        return checks;
    }

    private static void open(XMLStreamWriter xml, String element, String name, List<Check> checks)
            throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        xml.writeAttribute("name", Terminal.safe(name));
        xml.writeAttribute("tests", Integer.toString(checks.size()));
        xml.writeAttribute(
                "failures",
                Long.toString(checks.stream().filter(check -> !check.passed()).count()));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute("time", TIME);
    }

    private static void close(XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeEndElement();
    }

    /** A detail is made of lines that are already safe. */
    private static void testCase(XMLStreamWriter xml, String scenario, Check check) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", Terminal.safe(scenario));
        xml.writeAttribute("name", Terminal.safe(check.name()));
        xml.writeAttribute("time", TIME);
        if (!check.passed() || !check.detail().isEmpty()) {
            xml.writeStartElement(check.passed() ? "system-out" : "failure");
            if (!check.passed()) {
                xml.writeAttribute("message", Terminal.safe(check.message()));
            }
            xml.writeCharacters(check.detail());
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
}
