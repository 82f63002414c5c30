package dev.lagbench.reports;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.compare.Standings;
import dev.lagbench.analysis.compare.Standings.Lead;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a comparison found, in a sentence or two. */
final class CompareAnswer {
    private static final int MOST_CLAUSES = 3;
    private static final int MOST_NAMES = 2;

    private final Comparison comparison;
    private final CompareTables tables;
    private final Standings standings;
    /** For each clause of the answer, measures on which the same contenders lead. */
    private final List<List<Lead>> clauses = new ArrayList<>();

    CompareAnswer(Comparison comparison, CompareTables tables) {
        this.comparison = comparison;
        this.tables = tables;
        this.standings = new Standings(comparison);
        Map<Set<List<Integer>>, List<Lead>> byLeaders = new LinkedHashMap<>();
        standings
                .leads()
                .forEach(lead -> byLeaders
                        .computeIfAbsent(Set.copyOf(lead.best()), key -> new ArrayList<>())
                        .add(lead));
        Set<List<Integer>> named = new HashSet<>();
        byLeaders.forEach((leaders, leads) -> {
            if (clauses.size() < MOST_CLAUSES
                    && !named.contains(leads.get(0).best().get(0))) {
                named.add(leads.get(0).best().get(0));
                clauses.add(leads.stream().limit(MOST_NAMES).toList());
            }
        });
    }

    /** The leads that the plots should show: one from each clause, and then the rest. */
    List<Lead> leads() {
        return Stream.concat(clauses.stream().map(clause -> clause.get(0)), standings.leads().stream())
                .distinct()
                .toList();
    }

    String text() {
        String down = CompareNotes.hardlyPlayed(comparison)
                .map(words -> "Players " + words + ". ")
                .orElse("");
        return (broken() + down + meeting() + (standings.choosing() ? leaders() : range())).strip();
    }

    private String broken() {
        return CompareNotes.byCase(comparison, each -> each.broken() ? List.of("") : List.of()).values().stream()
                .map(cases -> "An invariant broke in " + cases + ". ")
                .collect(Collectors.joining());
    }

    private String meeting() {
        List<ComparedCase> cases = comparison.cases();
        if (!comparison.hasExpectations() || comparison.passed()) {
            return "";
        }
        List<List<Integer>> meeting = standings.contenders().stream()
                .filter(each -> each.stream()
                        .map(cases::get)
                        .allMatch(one -> one.passed() && !one.lines().isEmpty()))
                .toList();
        String where = standings.contenders().size() < cases.size() ? " in all of the conditions. " : ". ";
        return meeting.isEmpty()
                ? "Nothing meets expect" + where
                : "Expect is met by " + names(meeting, " and ") + where;
    }

    private String leaders() {
        if (clauses.isEmpty()) {
            return "Nothing is clearly best on a measure that all cases share.";
        }
        String best = clauses.stream().map(this::clause).collect(Collectors.joining("; ", "The best is ", "."));
        return standings.leads().get(0).countsFaults() ? best : "Nothing is clearly best at avoiding faults. " + best;
    }

    private String clause(List<Lead> leads) {
        String catches = metrics(leads.stream().flatMap(lead -> lead.catches().stream()));
        return names(leads.get(0).best(), " or ") + " for "
                + metrics(leads.stream().map(Lead::measure)) + (catches.isEmpty() ? "" : ", but with worse " + catches);
    }

    private static String metrics(Stream<Measure> measures) {
        return measures.map(measure -> measure.metric().name())
                .distinct()
                .limit(MOST_NAMES)
                .collect(Collectors.joining(" and "));
    }

    /** Nobody chooses the link, so the question is how much it matters. */
    private String range() {
        if (clauses.isEmpty()) {
            return "No measure that all cases share is clearly better or worse in any of them.";
        }
        Lead lead = clauses.get(0).get(0);
        return lead.measure().name() + " goes from " + at(lead, lead.best().get(0)) + " to " + at(lead, lead.worst())
                + ".";
    }

    private String at(Lead lead, List<Integer> contender) {
        return tables.value(lead.measure(), contender.get(0)) + " with " + name(contender);
    }

    private String names(List<List<Integer>> contenders, String joiner) {
        return contenders.size() > MOST_NAMES
                ? name(contenders.get(0)) + joiner + (contenders.size() - 1) + " others"
                : contenders.stream().map(this::name).collect(Collectors.joining(joiner));
    }

    /** What all of a contender's cases have in common. */
    private String name(List<Integer> contender) {
        List<String> parts = new ArrayList<>(tables.briefIdentity(contender.get(0)));
        contender.forEach(index -> parts.retainAll(tables.briefIdentity(index)));
        if (contender.size() == 1
                && Collections.frequency(tables.identities(), tables.identity(contender.get(0))) > 1) {
            parts.add(0, "#" + (contender.get(0) + 1));
        }
        return parts.size() == 1 ? parts.get(0) : "(" + String.join(", ", parts) + ")";
    }
}
