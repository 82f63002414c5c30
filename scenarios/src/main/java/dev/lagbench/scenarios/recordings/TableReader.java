package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.config.SampleChoice;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Reads CSV and other tables, whose columns are found by their header. */
final class TableReader {
    private static final int MOST_TITLE_LINES = 100;
    private static final int MOST_LINES_IN_A_ROW = 20;
    private static final Pattern SHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

    private final RecordingLines lines;
    private final TableHeader header;
    private final CellParser cells;
    private final int delay;
    private final int time;
    private final int sequence;
    private final int date;
    private final TableLosses losses;
    private final CsvSplitter splitter;
    private final List<Integer> hostColumns;
    private final List<Hosts> seenHosts = new ArrayList<>();
    private final Hosts hosts;
    private final boolean oneWay;
    private final LongColumn times = new LongColumn();
    private final LongColumn roundTrips = new LongColumn();
    private long unit;
    private long timeUnit;
    private long lastNumber = -1;

    private TableReader(
            RecordingLines lines, TableLayout layout, TraceFile.Hints hints, SampleChoice choice, Hosts hosts) {
        this.lines = lines;
        this.hosts = hosts;
        header = layout.header();
        cells = new CellParser(lines, header.separator());
        splitter = new CsvSplitter(header.separator());
        delay = layout.delay();
        int timeColumn = layout.time(delay);
        time = hints.intervalNanos() > 0 ? -1 : timeColumn;
        if (time < 0 && hints.intervalNanos() == 0) {
            throw new BadValue(
                    "no column has times; give the time between rows as 'interval', such as 100ms"
                            + (layout.named()
                                    ? ""
                                    : ", or add times under a header such as time_s,rtt_ms. A Mahimahi trace has whole numbers that never fall"));
        }
        date = layout.holding(cell -> cell.matches("\\d{1,4}([-/.])\\d\\d?\\1\\d{1,4}")).stream()
                .filter(i -> i != time)
                .findFirst()
                .orElse(-1);
        sequence = header.sequence();
        losses = new TableLosses(lines, layout, delay, choice);
        hostColumns = layout.hosts(timeColumn, delay);
        hostColumns.forEach(column -> seenHosts.add(new Hosts(choice.host())));
        takeDelayUnit(layout, hints);
        timeUnit = hints.timeUnitNanos() > 0 || time < 0 ? hints.timeUnitNanos() : header.unit(time, 0);
        oneWay = hints.oneWay() || header.isOneWay(delay);
        lines.note("Column '" + header.names().get(delay) + "' is taken as "
                + (oneWay
                        ? "the delay of each direction, so a round trip is twice that"
                        : "the round trip (not 'one_way')")
                + (time < 0 ? "." : ", and '" + header.names().get(time) + "' as when it began."));
    }

    /** In seconds or microseconds, such numbers would be no link that a game is played on. */
    private boolean looksLikeMillis(TableLayout layout) {
        long[] sorted = layout.sample().stream()
                .map(row -> row.get(delay))
                .mapToLong(cell -> CellParser.EXPONENT.matcher(cell).matches()
                        ? (long) Double.parseDouble(cell.replace(',', '.'))
                        : NumberScanner.whole(cell, 0))
                .filter(each -> each >= 0)
                .sorted()
                .toArray();
        return sorted.length > 0 && sorted[sorted.length / 2] >= 3 && sorted[sorted.length / 2] < 1000;
    }

    /** Any table with numbers counts, so that one whose columns have other names is asked about. */
    static boolean recognises(String head) {
        return head.indexOf('\0') < 0
                && head.lines().limit(2 * MOST_TITLE_LINES).anyMatch(TableReader::isRow);
    }

    private static boolean isRow(String line) {
        return Arrays.stream(line.split("[\\s,;|\"]+|m?s\\b"))
                .anyMatch(cell -> !cell.isEmpty()
                        && (NumberScanner.end(cell, 0) == cell.length()
                                || CellParser.EXPONENT.matcher(cell).matches()));
    }

    static Recording read(RecordingLines lines, String head, TraceFile.Hints hints, SampleChoice choice)
            throws IOException {
        Hosts hosts = new Hosts(choice.host());
        TableLayout layout = TableLayout.of(head, hints.column(), hosts);
        for (int i = 0; i < layout.start(); i++) {
            lines.next();
            if (i < layout.start() - 1 || !layout.named()) {
                lines.skip("above the table");
            }
        }
        TableReader table = new TableReader(lines, layout, hints, choice, hosts);
        for (String line = lines.next(); line != null; line = lines.next()) {
            if ((line.startsWith("#") && !SHEET_ERROR.matcher(line).lookingAt()) || line.startsWith("```")) {
                lines.skip("a comment");
            } else {
                table.row(table.splitter.cells(wholeRow(lines)));
            }
        }
        table.requireOneHost();
        table.losses.finish(table.roundTrips, table.times);
        return table.time < 0
                ? Probes.evenly(table.roundTrips, hints.intervalNanos(), table.oneWay)
                : Probes.timed(table.times, table.roundTrips, null, table.oneWay, lines);
    }

    /** A quoted cell may hold line breaks. */
    private static String wholeRow(RecordingLines lines) throws IOException {
        String row = lines.raw();
        for (int more = 0;
                row.indexOf('"') >= 0 && row.chars().filter(c -> c == '"').count() % 2 == 1;
                more++) {
            if (more == MOST_LINES_IN_A_ROW || lines.next() == null) {
                throw lines.bad("a quote on this line or shortly before it is never closed");
            }
            lines.note("A quoted cell runs over several lines, which are read as one row.");
            row += " " + lines.raw();
        }
        return row;
    }

    private void requireOneHost() {
        if (hosts.takesAll()) {
            seenHosts.forEach(Hosts::requireOne);
        } else {
            hosts.requireOne();
        }
    }

    /** PowerShell gives a router's address, or none, for a lost ping, and that is no second host. */
    private boolean isWanted(List<String> row) {
        boolean wanted = hosts.takesAll() || hostColumns.isEmpty();
        if (!wanted && hostColumns.stream().allMatch(i -> row.get(i).isEmpty())) {
            throw lines.bad("this row names no host, so it may be a loss of any; fill it in, or give 'host' as all");
        }
        for (int i = 0; i < hostColumns.size(); i++) {
            String host = row.get(hostColumns.get(i));
            wanted |= hosts.wants(host);
            if (!hosts.takesAll()) {
                hosts.add(host);
            } else if (!header.isPowerShell()
                    || !header.names().get(hostColumns.get(i)).endsWith("Address")
                    || NumberScanner.whole(row.get(delay), 0) > 0) {
                seenHosts.get(i).add(host);
            }
        }
        return wanted;
    }

    private void row(List<String> row) {
        if (row.isEmpty()) {
            throw lines.bad("a quote on this line is out of place or never closed");
        }
        if (row.get(0).isEmpty() && String.join("", row).isEmpty()) {
            return;
        }
        if (row.equals(header.names())) {
            lines.skip("the header again");
            return;
        }
        requireWidth(row);
        if (times.size() == 0 && takeUnits(row)) {
            return;
        }
        if (!isWanted(row)) {
            return;
        }
        long at = time < 0 ? 0 : cells.time(timeCell(row), timeUnit);
        if (sequence >= 0) {
            fillGap(NumberScanner.whole(row.get(sequence), 0), at);
        }
        times.add(at);
        roundTrips.add(roundTrip(row));
    }

    /** The date, and AM or PM, may have columns of their own. */
    private String timeCell(List<String> row) {
        String cell = row.get(time);
        String next = time + 1 < row.size() ? row.get(time + 1) : "";
        if (cell.indexOf(':') < 0) {
            return cell;
        }
        return (date >= 0 && date < row.size() && cell.indexOf(':') <= 2 ? row.get(date) + " " : "")
                + cell
                + (next.equalsIgnoreCase("AM") || next.equalsIgnoreCase("PM") ? " " + next : "");
    }

    private void requireWidth(List<String> row) {
        int width = header.names().size();
        boolean tooWide = row.size() > width
                && !String.join("", row.subList(width, row.size())).isEmpty();
        boolean tooNarrow = row.size() < width
                && (header.separator() == ' '
                        || row.size() <= Math.max(Math.max(delay, time), Math.max(sequence, losses.lastColumn()))
                        || hostColumns.stream().anyMatch(i -> i >= row.size()));
        if (tooWide || tooNarrow) {
            throw lines.bad("the table has " + width + " columns but this row has " + row.size());
        }
    }

    /** Takes a row of units under the header, if this is one. They supply only what nothing else has. */
    private boolean takeUnits(List<String> row) {
        if (row.stream().anyMatch(cell -> NumberScanner.end(cell, 0) > 0)) {
            return false;
        }
        TableHeader units = new TableHeader(header.separator(), row);
        unit = unit > 0 ? unit : units.unit(delay, 0);
        timeUnit = timeUnit > 0 || time < 0 ? timeUnit : units.unit(time, 0);
        return units.unit(delay, 0) > 0;
    }

    private long roundTrip(List<String> row) {
        String cell = row.get(delay);
        long mark = losses.mark(row, cell, roundTrips.size());
        if (mark != 0) {
            return mark;
        }
        if (cell.startsWith("-")) {
            throw lines.bad("a delay cannot be negative; take the offset of the two clocks out of it");
        }
        long nanos = Probes.checked(cells.amount(cell.startsWith("<") ? cell.substring(1) : cell, unit, "unit"), lines);
        return oneWay ? 2 * nanos : nanos;
    }

    /** Numbers that are missing were lost, at even times between their neighbours. */
    private void fillGap(long number, long at) {
        if (number < 0 || (number <= lastNumber && lastNumber - number < Short.MAX_VALUE)) {
            requireOneHost();
            throw lines.bad("expected a whole number that rises under '"
                    + header.names().get(sequence) + "'; sort the rows by it, and keep one of each");
        }
        long step = number > lastNumber ? number - lastNumber : (number - lastNumber) & 0xffff;
        if (lastNumber >= 0 && step > 1) {
            lines.note("Gaps in '" + header.names().get(sequence) + "' are losses.");
            LongColumn.requireRoom(step);
            long before = times.get(times.size() - 1);
            for (long i = 1; i < step; i++) {
                times.add(before + (at - before) / step * i);
                roundTrips.add(RecordedDelays.LOST);
            }
        }
        lastNumber = number;
    }

    private void takeDelayUnit(TableLayout layout, TraceFile.Hints hints) {
        unit = hints.unitNanos() > 0 ? hints.unitNanos() : header.unit(delay, header.isPowerShell() ? Nanos.MILLI : 0);
        if (unit == 0 && !layout.named() && looksLikeMillis(layout)) {
            unit = Nanos.MILLI;
            lines.note("The table has no header, so a bare delay is taken as milliseconds; 'unit' changes that.");
        }
    }
}
