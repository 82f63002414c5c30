package dev.lagbench.link.netem;

import dev.lagbench.settings.BadValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds netem's options in what people paste: the options alone, {@code tc} commands, or their output. */
final class TcLines {
    private static final int LONGEST = 10_000;
    private static final Set<String> NO_CHANGE = Set.of("del", "delete", "show", "list", "ls");
    private static final Set<String> LONE_WORDS = Set.of("add", "change", "replace", "root");
    private static final Set<String> WORDS_WITH_VALUE = Set.of("dev", "parent", "handle", "refcnt");
    private static final Set<String> STATISTICS = Set.of("sent", "backlog");

    /** How the lines begin that follow "Sent": the rate estimator's, and those of fq_codel, fq and netem. */
    private static final Pattern FURTHER_STATISTICS = Pattern.compile("rate \\S+ \\d+pps"
            + "|(maxpacket|new_flows_len|flows|gc|pkts_too_long|horizon_drops"
            + "|delayed|dropped|corrupted|duplicated|reordered|ecn_marked|allocation_errors) \\d+( |$)"
            + "|\\d+ (flows|gc,|too long) ");

    /** These only sort packets, or act only once the real interface is full. */
    private static final Set<String> IDLE_QDISCS =
            Set.of("noqueue", "mq", "prio", "pfifo_fast", "fq_codel", "fq", "ingress", "clsact");

    private final List<String> options = new ArrayList<>();
    private boolean found;
    private boolean hasStatistics;

    private TcLines() {}

    /** The options, as words in lower case. */
    static List<String> options(String text) {
        if (text.length() > LONGEST) {
            throw new BadValue("too long; the limit is " + LONGEST + " characters");
        }
        TcLines lines = new TcLines();
        String joined = text.toLowerCase(Locale.ROOT).replaceAll("#.*", "").replaceAll("\\\\\\h*\\R?", " ");
        for (String line : joined.split("\\R|;|&&|\\|\\|", -1)) {
            String tidy = line.replaceAll("\\h+", " ").strip();
            if (!tidy.isEmpty()) {
                lines.read(List.of(tidy.split(" ", -1)));
            }
        }
        if (!lines.found) {
            throw new BadValue("found no netem options, such as 'delay 50ms loss 1%' (a # starts a comment)");
        }
        return lines.options;
    }

    private void read(List<String> words) {
        int qdisc = words.indexOf("qdisc");
        if (qdisc != words.lastIndexOf("qdisc")) {
            throw new BadValue("several lines have run together; write 'netem: |' and put them below it");
        }
        if (qdisc >= 0) {
            readQdisc(afterPlacement(words.subList(qdisc + 1, words.size())));
        } else if (words.contains("class") || words.contains("police")) {
            throw unsupported(words.contains("class") ? "class" : "police");
        } else if (words.get(0).equals("netem")) {
            readQdisc(words);
        } else if (isStatistics(words)) {
            hasStatistics = true;
        } else if (!words.contains("filter")) {
            found = true;
            options.addAll(words);
        }
    }

    private boolean isStatistics(List<String> words) {
        return STATISTICS.contains(words.get(0))
                || (hasStatistics
                        && FURTHER_STATISTICS.matcher(String.join(" ", words)).lookingAt());
    }

    private void readQdisc(List<String> words) {
        if (words.isEmpty() || NO_CHANGE.contains(words.get(0)) || IDLE_QDISCS.contains(words.get(0))) {
            return;
        }
        if (!words.get(0).equals("netem")) {
            throw unsupported(words.get(0));
        }
        if (found) {
            throw new BadValue("there is more than one netem line; put one under 'up' and one under 'down',"
                    + " or a later one in a timeline entry");
        }
        found = true;
        options.addAll(afterPlacement(words.subList(1, words.size())));
    }

    /** What follows the words that say where a qdisc goes. */
    private static List<String> afterPlacement(List<String> words) {
        int next = 0;
        while (next < words.size()) {
            String word = words.get(next);
            if (WORDS_WITH_VALUE.contains(word)) {
                next += 2;
            } else if (LONE_WORDS.contains(word) || word.matches("[0-9a-f]+:")) {
                next++;
            } else {
                return words.subList(next, words.size());
            }
        }
        return List.of();
    }

    private static BadValue unsupported(String name) {
        return new BadValue(
                "'" + name + "' is not netem, and is not supported; write a rate limit as 'bandwidth' and 'queue'");
    }
}
