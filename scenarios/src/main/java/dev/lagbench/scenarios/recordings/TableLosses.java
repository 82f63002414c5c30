package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.config.SampleChoice;
import dev.lagbench.link.config.SampleChoice.LossColumn;
import dev.lagbench.link.config.SampleChoice.Unclear;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Decides which rows of a table were lost, from its delays and its columns of status and loss. */
final class TableLosses {
    /** In place of a round trip, until the whole table has been seen. */
    static final long EMPTY = -8;

    static final long SKIPPED = -9;

    private static final Pattern FAILED = Pattern.compile("(?iu)time[d -]{0,2}out|unreach|fail|lost|loss|drop|error"
            + "|expired|no ?(re|answer)|berschreitung|verloren|fehler|d.lai|perd|[ée]chec|agotado|esgotado|scadut"
            + "|превышен|тайм-?аут|потер|超时|タイムアウト|^(false|falsch|faux|falso|no|down|ko)$");
    private static final Pattern NO_NUMBER = Pattern.compile("(?i)[-*–—?x]+|nan|na|#?n/a|null|none|inf|-1([.,]0+)?");
    private static final Set<String> YES =
            Set.of("1", "1.0", "true", "yes", "y", "x", "wahr", "ja", "vrai", "oui", "verdadero", "истина");
    private static final Set<String> NO =
            Set.of("", "0", "0.0", "false", "no", "n", "falsch", "nein", "faux", "non", "falso", "ложь");
    private static final Set<String> ANSWERED = Set.of("success", "ok", "true", "yes", "up", "reply", "received");
    private static final long WHOLE = 100_000_000;
    private static final int FEW_EMPTY = 10;
    /** Beside a median over this, a round trip of 0 was not measured. */
    private static final long FAR = 5 * Nanos.MILLI;

    private final RecordingLines lines;
    private final TableHeader header;
    private final SampleChoice choice;
    private final int status;
    private final int lost;
    private final boolean percent;
    private final boolean perPacket;
    private final boolean successFlag;
    private final String usualStatus;
    private final LongColumn shares = new LongColumn();

    TableLosses(RecordingLines lines, TableLayout layout, int delay, SampleChoice choice) {
        this.lines = lines;
        this.choice = choice;
        header = layout.header();
        boolean ignored = choice.lossColumn() == LossColumn.IGNORE;
        int byWords = layout.holding(cell -> cell.matches("(?i).{0,20}(time[d -]{0,2}out|unreachable).?")).stream()
                .filter(i -> i != delay && i != header.lost())
                .findFirst()
                .orElse(-1);
        status = ignored ? -1 : header.status() >= 0 ? header.status() : byWords;
        lost = ignored ? -1 : header.lost();
        percent = choice.lossColumn() == LossColumn.PERCENT
                || (choice.lossColumn() == LossColumn.AUTO && lost >= 0 && header.isPercent(lost));
        successFlag = status >= 0 && header.isSuccess(status);
        // Wireshark's fields are empty for each packet that they do not apply to.
        perPacket = header.names().get(delay).matches("(tcp|icmp|icmpv6|quic)\\..*");
        Map<String, Integer> counts = new TreeMap<>();
        layout.sample().stream()
                .filter(row -> status >= 0 && NumberScanner.scaled(row.get(delay), 0, Nanos.MILLI) > 0)
                .filter(row -> !isFailure(row.get(status)))
                .forEach(row -> counts.merge(row.get(status), 1, Integer::sum));
        usualStatus = counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    int lastColumn() {
        return Math.max(status, lost);
    }

    private static boolean isFailure(String words) {
        return FAILED.matcher(words).find() && !words.matches("(?i)no ?(error|loss).*");
    }

    /** What stands in place of the row's round trip, or 0 if its delay is to be read. */
    long mark(List<String> row, String delay, int index) {
        if (lost >= 0 && isLost(row.get(lost).toLowerCase(Locale.ROOT), delay, index)) {
            return RecordedDelays.LOST;
        }
        long mark = status < 0 ? 0 : markByStatus(row, delay);
        return mark != 0 ? mark : markByDelay(delay);
    }

    private long markByStatus(List<String> row, String delay) {
        String said = successFlag && row.get(status).equals("1") ? usualStatus : row.get(status);
        boolean denied = successFlag && row.get(status).equals("0");
        if (denied || (!said.equals(usualStatus) && !ANSWERED.contains(said.toLowerCase(Locale.ROOT)))) {
            String name = header.names().get(status);
            if (isFailure(said) || denied || NumberScanner.scaled(delay, 0, Nanos.SECOND) <= 0) {
                lines.note("Rows that '" + name + "' marks as failed are losses.");
                return RecordedDelays.LOST;
            }
            return settled(() -> lines.bad("'" + RecordingLines.excerpt(said) + "' under '" + name
                    + "' may mark a loss; give 'unclear' as lost or skip, or 'loss_column' as ignore"));
        }
        return 0;
    }

    private long markByDelay(String delay) {
        if (delay.isEmpty()) {
            return EMPTY;
        }
        if (NumberScanner.end(delay, 0) > 0 || delay.startsWith("+") || delay.startsWith("<")) {
            return 0;
        }
        if (NO_NUMBER.matcher(delay).matches() || isFailure(delay)) {
            lines.note("A delay that is -1 or a word such as 'timeout' is a loss.");
            return RecordedDelays.LOST;
        }
        return delay.startsWith("-")
                ? 0
                : settled(() -> lines.bad("this delay is not a number; give 'unclear' as lost or skip"));
    }

    private long settled(Supplier<BadValue> question) {
        if (choice.unclear() == Unclear.ASK) {
            throw question.get();
        }
        return choice.unclear() == Unclear.LOST ? RecordedDelays.LOST : SKIPPED;
    }

    private boolean isLost(String cell, String delay, int index) {
        boolean inPercent = percent || cell.endsWith("%");
        if (!inPercent && choice.lossColumn() == LossColumn.AUTO) {
            if (isFlag(cell, delay)) {
                return YES.contains(cell);
            }
        } else {
            long share = cell.isEmpty() ? 0 : NumberScanner.scaled(cell, 0, inPercent ? WHOLE / 100 : WHOLE);
            if (share >= 0 && share <= WHOLE) {
                shares.padTo(index, 0);
                shares.add(share);
                return share == WHOLE;
            }
        }
        throw lines.bad("cannot tell what '" + RecordingLines.excerpt(cell) + "' under '"
                + header.names().get(lost) + "' means; give 'loss_column' as percent, fraction or ignore");
    }

    /** Settles the rows that only the whole table can, and takes out those that are no samples. */
    void finish(LongColumn roundTrips, LongColumn times) {
        int empty = roundTrips.count(0, EMPTY);
        if (empty > 0) {
            boolean many = empty >= FEW_EMPTY && empty > roundTrips.size() / 4;
            long mark = choice.unclear() != Unclear.ASK || (many && !perPacket)
                    ? settled(() -> new BadValue(empty + " of " + roundTrips.size() + " rows have no delay, and may be"
                            + " losses or no samples at all; give 'unclear' as lost or skip"))
                    : perPacket ? SKIPPED : RecordedDelays.LOST;
            lines.note("Rows with an empty delay are "
                    + (mark == SKIPPED ? "left out: " : "losses ('unclear' can skip them): ") + empty + ".");
            roundTrips.replace(0, EMPTY, mark);
        }
        int zeros = roundTrips.count(0, 0);
        if (zeros > 0
                && Arrays.stream(roundTrips.toArray())
                                .filter(trip -> trip > 0)
                                .min()
                                .orElse(0)
                        > FAR) {
            roundTrips.replace(
                    0,
                    0,
                    settled(() -> new BadValue("the delay is 0, far below the others, in " + zeros
                            + " of the rows, which may be losses; give 'unclear' as lost or skip")));
        }
        settlePlaceholder(roundTrips);
        if (shares.size() > 0) {
            spreadShares(roundTrips);
        }
        roundTrips.remove(0, SKIPPED, times);
    }

    /** A logger may write its timeout, or 9999, for a lost ping. Real spikes are neither so round nor all alike. */
    private void settlePlaceholder(LongColumn roundTrips) {
        long[] trips = roundTrips.toArray();
        long most = Arrays.stream(trips).max().orElse(0);
        String millis = most % Nanos.MILLI == 0 ? String.valueOf(most / Nanos.MILLI) : "";
        int rows = roundTrips.count(0, most);
        LongSummaryStatistics rest =
                Arrays.stream(trips).filter(trip -> trip >= 0 && trip < most).summaryStatistics();
        boolean suspect = millis.matches("9{3,}|65535") || (rows > 1 && millis.matches("\\d+[05]00"));
        if (suspect && rest.getMin() < rest.getMax() && rest.getMax() < most / 3) {
            roundTrips.replace(
                    0,
                    most,
                    settled(() -> new BadValue("the delay is exactly " + millis + "ms, far above the others, in " + rows
                            + " of the rows, which may be losses; give 'unclear' as lost or skip")));
        }
    }

    /** Marks rows as lost, where the column shows loss, until their share is the column's mean. */
    private void spreadShares(LongColumn roundTrips) {
        double total = (double) Arrays.stream(shares.toArray()).sum() / WHOLE;
        double missing = total - roundTrips.count(0, RecordedDelays.LOST);
        double owed = 0;
        for (int i = 1; i < shares.size() && missing > 0; i++) {
            owed += missing / total * (double) (shares.get(i) + (i == 1 ? shares.get(0) : 0)) / WHOLE;
            // A spike is kept, and the row after it is lost in its place.
            boolean spike = roundTrips.get(i - 1) >= 0 && roundTrips.get(i) > 1.5 * (double) roundTrips.get(i - 1);
            if (owed >= 0.5 && roundTrips.get(i) >= 0 && !spike) {
                roundTrips.set(i, RecordedDelays.LOST);
                owed--;
            }
        }
        lines.note("Column '" + header.names().get(lost) + "' has a mean loss of "
                + RoundedAmounts.share(total / roundTrips.size())
                + (missing > 0
                        ? ". Rows are counted as lost to match, as nearly as whole rows can."
                        : ". The rows' own losses are used."));
    }

    /** A 1 beside a delay may be a count, unless the column's name is that of a flag. */
    private boolean isFlag(String cell, String delay) {
        boolean count =
                cell.startsWith("1") && !header.isFlag(lost) && NumberScanner.scaled(delay, 0, Nanos.SECOND) > 0;
        return (YES.contains(cell) && !count) || NO.contains(cell) || cell.matches("0[.,]0+");
    }
}
