package dev.lagbench.link.netem;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns netem's options into plain keys. The grammar is that of iproute2's q_netem.c. */
public final class NetemParser {
    /** Takes a key with its single value, or with a block given as names and values in turn. */
    public interface KeySink {
        void set(String key, String... words);
    }

    /** In tc's order, which decides what an abbreviation means. */
    private static final List<String> OPTIONS =
            List.of("limit latency delay loss drop ecn reorder corrupt gap duplicate distribution rate slot seed"
                    .split(" ", -1));

    private static final Map<String, String> SYNONYMS = Map.of("latency", "delay", "drop", "loss");
    private static final Map<String, String> SHAPES =
            Map.of("normal", "normal", "pareto", "netem_pareto", "paretonormal", "netem_paretonormal");

    private final TcWords words;
    private final KeySink keys;
    private final Set<String> seen = new HashSet<>();
    private double delay;
    private double jitter;
    private String distribution = "uniform";
    private double reorder;
    private long gap;
    private boolean rated;

    private NetemParser(List<String> options, KeySink keys) {
        this.words = new TcWords(options);
        this.keys = keys;
    }

    /** Sets the keys that the options name. Throws {@link BadValue} at the first that cannot be honoured. */
    public static void parse(String line, KeySink keys) {
        NetemParser parser = new NetemParser(TcLines.options(line), keys);
        while (parser.words.hasMore()) {
            parser.read(parser.nextOption());
        }
        parser.finishDelay();
        parser.finishReorder();
    }

    private String nextOption() {
        String word = words.word("netem");
        String option = OPTIONS.stream()
                .filter(known -> known.startsWith(word))
                .map(known -> SYNONYMS.getOrDefault(known, known))
                .findFirst()
                .orElseThrow(() -> new BadValue(Names.unknown("option", word, OPTIONS)));
        if (!seen.add(option)) {
            throw new BadValue("'" + option + "' is given twice; keep one");
        }
        return option;
    }

    private void read(String option) {
        switch (option) {
            case "limit" -> keys.set(option, String.valueOf(words.size(option)));
            case "delay" -> readDelay();
            case "distribution" -> distribution = words.word(option);
            case "loss" -> readLoss();
            case "corrupt", "duplicate" -> keys.set(option, Dimension.SHARE.format(fault(option)));
            case "reorder" -> reorder = fault(option);
            case "gap" -> gap = words.size(option);
            case "rate" -> readRate();
            case "slot" -> readSlot();
            // tc shows a seed even where none was given. It picks the draws, as the scenario's own does.
            case "seed" -> words.size(option);
            default -> throw new BadValue("'" + option + "' is not supported: no packet here can carry its mark");
        }
    }

    private double fault(String option) {
        double share = words.share(option);
        if (words.hasNumber()) {
            Correlation.refuseOnFault(option, share, words.share(option));
        }
        return share;
    }

    private void readDelay() {
        delay = words.time("delay");
        if (words.hasNumber()) {
            jitter = words.time("delay");
        }
        if (words.hasNumber()) {
            Correlation.refuseOnDelay(jitter, words.share("delay"));
        }
    }

    private void readLoss() {
        if (words.take("random") || words.hasNumber()) {
            keys.set("loss", Dimension.SHARE.format(fault("loss")));
        } else {
            keys.set("loss", "chain", LossChain.read(words).toString());
        }
    }

    private void readRate() {
        double rate = words.rate("rate");
        for (String extra : List.of("packetoverhead", "cellsize", "celloverhead")) {
            if ((words.take(extra) || words.hasNumber()) && !words.word(extra).equals("0")) {
                throw new BadValue("the '" + extra + "' of 'rate' is not supported; put it in game.snapshot_size and"
                        + " game.input_size");
            }
        }
        rated = rate > 0;
        keys.set("bandwidth", rated ? Dimension.BANDWIDTH.format(rate) : "off");
        if (rated) {
            keys.set("queue", "off");
            keys.set("bandwidth_at", "receiver");
            keys.set("ordered", "true");
        }
    }

    private void readSlot() {
        if (words.take("distribution")) {
            throw new BadValue("'slot distribution' is not supported; give the least and the most time between slots");
        }
        double least = words.time("slot");
        double most = words.hasNumber() ? words.time("slot") : least;
        long packets = words.take("packets") ? words.size("packets") : 0;
        long bytes = words.take("bytes") ? words.size("bytes") : 0;
        keys.set(
                "slot",
                "every",
                Dimension.TIME.format(least) + ".." + Dimension.TIME.format(most),
                "packets",
                limit(packets),
                "bytes",
                limit(bytes).replaceAll("\\d$", "$0B"));
    }

    /** tc takes zero for no limit, and shows the largest int. */
    private static String limit(long most) {
        return most == 0 || most == Integer.MAX_VALUE ? "off" : String.valueOf(most);
    }

    private void finishDelay() {
        String shape = SHAPES.get(distribution);
        if (shape == null && !distribution.equals("uniform")) {
            throw new BadValue("'distribution " + distribution + "' is not supported; use uniform, normal, pareto or"
                    + " paretonormal");
        }
        if (shape != null && (delay == 0 || jitter == 0)) {
            throw new BadValue("'distribution' needs a delay and a jitter, as in 'delay 50ms 10ms'");
        }
        boolean overtakes = jitter > 0 && !rated;
        if (overtakes && seen.contains("slot")) {
            throw new BadValue("'slot' is not supported with a jitter that reorders; add a 'rate' or drop the jitter");
        }
        if (seen.contains("delay")) {
            String size = Dimension.TIME.format(jitter);
            keys.set("delay", Dimension.TIME.format(delay));
            keys.set("ordered", String.valueOf(!overtakes));
            keys.set(
                    "jitter",
                    shape == null ? new String[] {size} : new String[] {"sd", size, "shape", shape, "memory", "0"});
        }
    }

    @SuppressWarnings("OrphanedFormatString") // The percent sign is netem's.
    private void finishReorder() {
        if (reorder == 0 && gap > 0) {
            throw new BadValue("'gap' needs 'reorder', as in 'reorder 25% gap 5'");
        }
        if (reorder > 0 && delay == 0) {
            throw new BadValue("'reorder' needs a 'delay' for some packets to skip");
        }
        if (reorder > 0) {
            keys.set("reorder", "rate", Dimension.SHARE.format(reorder), "gap", String.valueOf(Math.max(1, gap)));
        }
    }
}
