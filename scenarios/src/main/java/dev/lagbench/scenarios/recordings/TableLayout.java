package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.BadValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Where a table's rows begin and what its columns are called, found from its first lines.
 *
 * @param start how many lines come before the rows
 * @param column the name of the column of delays, or empty to go by the header
 * @param sample the first rows
 */
record TableLayout(TableHeader header, int start, String column, boolean named, List<List<String>> sample) {
    private static final int MOST_TITLE_LINES = 100;

    static TableLayout of(String head, String column, Hosts hosts) {
        List<String> top = head.lines()
                .filter(line -> !line.isBlank())
                .limit(2 * MOST_TITLE_LINES)
                .toList();
        for (int i = 0; i + 1 < top.size(); i++) {
            if (top.get(i).matches("\\W*Sample Information\\W*")) {
                return pingPlotter(top, i + 1, column, hosts);
            }
        }
        // A title may speak of latency too, so the header is the last such line before the first row that fits one.
        int found = -1;
        TableHeader header = null;
        for (int i = 0; i < top.size(); i++) {
            if (header != null && fits(header, top.get(i), column)) {
                return at(top, found + 1, header, column, true);
            }
            TableHeader next = TableHeader.of(top.get(i));
            if (!next.delays(column).isEmpty() && !isData(next.names())) {
                found = i;
                header = next;
            }
        }
        OtherFiles.refuse(head);
        return unnamed(top, column);
    }

    private static TableLayout at(List<String> top, int start, TableHeader header, String column, boolean named) {
        List<List<String>> sample = top.stream()
                .skip(start)
                .map(line -> CsvSplitter.split(line, header.separator()))
                .filter(row -> row.size() >= header.names().size() && isData(row))
                .toList();
        return new TableLayout(header, start, column, named, sample);
    }

    private static boolean fits(TableHeader header, String line, String column) {
        List<String> row = CsvSplitter.split(line, header.separator());
        return header.delays(column).stream().anyMatch(i -> i < row.size() && NumberScanner.end(row.get(i), 0) > 0);
    }

    private static boolean isData(List<String> row) {
        return row.stream().anyMatch(cell -> isAmount(cell) || TimestampParser.inCell(cell) != null);
    }

    private static boolean isAmount(String cell) {
        int end = NumberScanner.end(cell, 0);
        return end > 0
                && (end == cell.length()
                        || CellParser.EXPONENT.matcher(cell).matches()
                        || TableHeader.UNITS.containsKey(cell.substring(end).strip()));
    }

    /** PingPlotter lists its hops, and then has a column for each. */
    private static TableLayout pingPlotter(List<String> top, int start, String column, Hosts hosts) {
        char separator = TableHeader.of(top.get(start)).separator();
        List<String> names = new ArrayList<>(List.of("time"));
        String chosen = "";
        for (String line : top.subList(0, start)) {
            List<String> hop = CsvSplitter.split(line, separator);
            if (hop.size() >= 3 && NumberScanner.whole(hop.get(0), 0) == names.size()) {
                names.add("hop " + names.size() + " " + hop.get(2) + " ms");
                chosen = hosts.wants(hop.get(1)) || hosts.wants(hop.get(2)) ? names.get(names.size() - 1) : chosen;
                if (!hosts.takesAll()) {
                    hop.subList(1, 3).forEach(hosts::add);
                }
            }
        }
        hosts.requireOne();
        if (chosen.isEmpty() || !column.isEmpty()) {
            throw new BadValue("PingPlotter's export must begin with its list of hops, of which 'host' picks one");
        }
        int rows = isData(CsvSplitter.split(top.get(start), separator)) ? start : start + 1;
        return at(top, rows, new TableHeader(separator, names), chosen, true);
    }

    /** With no header, columns go by their numbers. One under an unknown name may be anything, so it is asked for. */
    private static TableLayout unnamed(List<String> top, String column) {
        for (int start = 0; start < top.size(); start++) {
            TableHeader first = TableHeader.of(top.get(start));
            List<String> row = first.names();
            if (top.get(start).startsWith("#") || !isData(row) || isProse(first)) {
                continue;
            }
            List<String> above = start == 0 ? List.of() : CsvSplitter.split(top.get(start - 1), first.separator());
            if (above.size() == row.size()
                    && !above.contains("")
                    && !top.get(start - 1).matches("#.*|.*:|```.*")) {
                throw new BadValue((column.isEmpty()
                                ? "no column is named as a delay, such as rtt_ms"
                                : "no column of numbers is named '" + RecordingLines.excerpt(column) + "'")
                        + "; give one as 'column': " + RecordingLines.excerpt(String.join(", ", above)));
            }
            List<String> numbers = IntStream.rangeClosed(1, row.size())
                    .mapToObj(String::valueOf)
                    .toList();
            return at(top, start, new TableHeader(first.separator(), numbers), column, false);
        }
        throw column.isEmpty()
                ? RecordingFormat.unknown("not a recording")
                : new BadValue("no column of numbers is named '" + RecordingLines.excerpt(column) + "'");
    }

    /** The columns in which some row of the sample has such a cell. */
    List<Integer> holding(Predicate<String> cell) {
        return IntStream.range(0, header.names().size())
                .filter(i -> sample.stream().anyMatch(row -> cell.test(row.get(i))))
                .boxed()
                .toList();
    }

    private List<Integer> clocks() {
        return holding(cell -> TimestampParser.inCell(cell) != null || CellParser.epochAtStart(cell + " ") >= 0);
    }

    int delay() {
        List<Integer> delays =
                new ArrayList<>(named || !column.isEmpty() ? header.delays(column) : holding(TableLayout::isAmount));
        if (!named && column.isEmpty()) {
            delays.removeAll(clocks());
            if (clocks().isEmpty() && delays.size() == 2 && delays.get(0) == 0 && firstColumnRises()) {
                delays.remove(0);
            }
        }
        if (delays.size() != 1) {
            throw new BadValue((delays.isEmpty() ? "no column holds the delay" : "several columns may hold the delay")
                    + "; give one as 'column': "
                    + RecordingLines.excerpt(String.join(
                            ", ",
                            delays.isEmpty()
                                    ? header.names()
                                    : delays.stream().map(header.names()::get).toList())));
        }
        return delays.get(0);
    }

    private boolean firstColumnRises() {
        return IntStream.range(1, sample.size())
                .allMatch(i -> NumberScanner.scaled(sample.get(i).get(0), 0, 1_000_000)
                        > NumberScanner.scaled(sample.get(i - 1).get(0), 0, 1_000_000));
    }

    /** The column of times, by its name or else by its cells, or -1. */
    int time(int delay) {
        int byName = header.time(delay);
        List<Integer> clocks = clocks();
        if (byName >= 0
                && (clocks.isEmpty()
                        || clocks.contains(byName)
                        || holding(TableLayout::isAmount).contains(byName))) {
            return byName;
        }
        return clocks.stream().filter(i -> i != delay).findFirst().orElse(!named && delay > 0 ? 0 : -1);
    }

    /** The columns that tell one link from another: by name, by an address, or by text that differs at one time. */
    List<Integer> hosts(int time, int delay) {
        Set<Integer> columns = new TreeSet<>(header.hosts());
        columns.addAll(holding(cell -> cell.matches("\\d{1,3}(\\.\\d{1,3}){3}(:\\d+)?|([\\w-]+\\.){2,9}[a-z]{2,9}")));
        if (time >= 0 && sample.size() > 3 && columns.isEmpty()) {
            for (int i : holding(cell -> cell.matches("\\p{L}.*"))) {
                if (sample.get(0).get(time).equals(sample.get(1).get(time))
                        && !sample.get(0).get(i).equals(sample.get(1).get(i))) {
                    columns.add(i);
                }
            }
        }
        columns.removeAll(List.of(time, delay, header.status(), header.lost()));
        return List.copyOf(columns);
    }

    private static boolean isProse(TableHeader line) {
        List<String> cells = line.names();
        return cells.stream().filter(cell -> cell.matches("\\p{L}{3,}.*")).count() > cells.size() / 2
                || (line.separator() == ' ' && cells.get(0).matches("\\p{L}.*"));
    }
}
