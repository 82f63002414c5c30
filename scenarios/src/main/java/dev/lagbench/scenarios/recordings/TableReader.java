package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads CSV and other tables, whose columns are found by their header. */
final class TableReader {
    private static final int MOST_TITLE_LINES = 100;
    private static final int MOST_LINES_IN_A_ROW = 20;
    private static final Pattern SHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");
    private static final Set<String> NO_REPLY = Set.of(
            "", "-", "*", "nan", "na", "n/a", "#n/a", "null", "none", "inf", "lost", "loss", "timeout", "timed out");
    private static final Set<String> YES = Set.of("1", "true", "yes", "y");
    private static final Set<String> NO = Set.of("", "0", "false", "no", "n");

    private final RecordingLines lines;
    private final TableHeader header;
    private final CellParser cells;
    private final int delay;
    private final int time;
    private final int sequence;
    private final int lost;
    private final boolean oneWay;
    private final LongColumn times = new LongColumn();
    private final LongColumn roundTrips = new LongColumn();
    private long unit;
    private long timeUnit;
    private long lastNumber = -1;

    private TableReader(RecordingLines lines, TableHeader header, TraceFile.Hints hints) {
        this.lines = lines;
        this.header = header;
        cells = new CellParser(lines, header.separator());
        List<Integer> delays = header.delays(hints.column());
        if (delays.size() > 1) {
            throw new BadValue("several columns may hold the delay; give one as 'column': "
                    + delays.stream().map(header.names()::get).collect(Collectors.joining(", ")));
        }
        delay = delays.get(0);
        time = hints.intervalNanos() > 0 ? -1 : header.time(delay);
        if (time < 0 && hints.intervalNanos() == 0) {
            throw new BadValue("no column has times; give the time between rows as 'interval', such as 100ms");
        }
        sequence = header.sequence();
        lost = header.lost();
        unit = hints.unitNanos() > 0 ? hints.unitNanos() : header.unit(delay, 0);
        timeUnit = hints.timeUnitNanos() > 0 || time < 0 ? hints.timeUnitNanos() : header.unit(time, 0);
        oneWay = hints.oneWay() || header.isOneWay(delay);
        lines.note("Column '" + header.names().get(delay) + "' is taken as "
                + (oneWay
                        ? "the delay of each direction, so a round trip is twice that"
                        : "the round trip (not 'one_way')")
                + (time < 0 ? "." : ", and '" + header.names().get(time) + "' as when it began."));
    }

    /** Any table with numbers counts, so that one whose columns have other names is asked about. */
    static boolean recognises(String head) {
        return head.indexOf('\0') < 0
                && head.lines().limit(2 * MOST_TITLE_LINES).anyMatch(TableReader::isRow);
    }

    private static boolean isRow(String line) {
        return Arrays.stream(line.split("[\\s,;|\"]+|m?s\\b"))
                .anyMatch(cell -> !cell.isEmpty() && NumberScanner.end(cell, 0) == cell.length());
    }

    static Recording read(RecordingLines lines, String head, TraceFile.Hints hints) throws IOException {
        List<String> top = head.lines()
                .filter(line -> !line.isBlank())
                .limit(MOST_TITLE_LINES)
                .toList();
        int at = headerAt(top, hints.column());
        for (int i = 0; i < at; i++) {
            lines.next();
            lines.skip("above the header");
        }
        lines.next();
        TableReader table = new TableReader(
                lines, TableHeader.of(top.get(at), hints.column()).orElseThrow(), hints);
        for (String line = lines.next(); line != null; line = lines.next()) {
            if ((line.startsWith("#") && !SHEET_ERROR.matcher(line).lookingAt()) || line.startsWith("```")) {
                lines.skip("a comment");
            } else {
                table.row(TableHeader.split(wholeRow(lines), table.header.separator()));
            }
        }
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

    /** A title may speak of latency too, so the header is the last such line before the first row that fits one. */
    private static int headerAt(List<String> top, String column) {
        int found = -1;
        TableHeader header = null;
        for (int i = 0; i < top.size(); i++) {
            Optional<TableHeader> next = TableHeader.of(top.get(i), column);
            if (header != null && fits(header, top.get(i), column)) {
                return found;
            }
            if (next.isPresent()) {
                found = i;
                header = next.get();
            }
        }
        throw column.isEmpty()
                ? RecordingFormat.unknown("not a recording")
                : new BadValue("no column of numbers is named '" + RecordingLines.excerpt(column) + "'");
    }

    private static boolean fits(TableHeader header, String line, String column) {
        List<String> row = TableHeader.split(line, header.separator());
        return header.delays(column).stream().anyMatch(i -> i < row.size() && NumberScanner.end(row.get(i), 0) > 0);
    }

    private void row(List<String> row) {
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
        long at = time < 0 ? 0 : cells.time(row.get(time), timeUnit);
        if (sequence >= 0) {
            fillGap(NumberScanner.whole(row.get(sequence), 0), at);
        }
        times.add(at);
        roundTrips.add(roundTrip(row));
    }

    private void requireWidth(List<String> row) {
        int width = header.names().size();
        boolean tooWide = row.size() > width
                && !String.join("", row.subList(width, row.size())).isEmpty();
        boolean tooNarrow = row.size() < width
                && (header.separator() == ' '
                        || row.size() <= Math.max(Math.max(delay, time), Math.max(sequence, lost)));
        if (tooWide || tooNarrow) {
            throw lines.bad("the header has " + width + " columns but this row has " + row.size());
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
        if (lost >= 0 && isYes(row.get(lost).toLowerCase(Locale.ROOT))) {
            return RecordedDelays.LOST;
        }
        if (NumberScanner.end(cell, 0) == 0
                && (NO_REPLY.contains(cell.toLowerCase(Locale.ROOT)) || cell.matches("-1([.,]0+)?"))) {
            lines.note("A delay that is empty, -1 or a word such as 'timeout' is a loss.");
            return RecordedDelays.LOST;
        }
        if (cell.startsWith("-")) {
            throw lines.bad("a delay cannot be negative; take the offset of the two clocks out of it");
        }
        long nanos = Probes.checked(cells.amount(cell, unit, "unit"), lines);
        return oneWay ? 2 * nanos : nanos;
    }

    private boolean isYes(String flag) {
        if (!YES.contains(flag) && !NO.contains(flag)) {
            throw lines.bad("expected true, false, 1 or 0 under '"
                    + header.names().get(lost) + "'; rename that column if it does not mark a lost sample");
        }
        return YES.contains(flag);
    }

    /** Numbers that are missing were lost, at even times between their neighbours. */
    private void fillGap(long number, long at) {
        if (number < 0 || (number <= lastNumber && lastNumber - number < Short.MAX_VALUE)) {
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
}
