package dev.lagbench.programs.monitor;

import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.Locale;

/** What had just happened to a player when a line was printed. Where several had, the first of them counts. */
public enum Trouble {
    FREEZE("a freeze"),
    OUTAGE("an outage"),
    STALL("a stall"),
    BURST("a burst of loss"),
    LOSS("a lost packet"),
    NOTHING("nothing");

    private final String words;

    Trouble(String words) {
        this.words = words;
    }

    String words() {
        return words;
    }

    String key() {
        return "after_" + name().toLowerCase(Locale.ROOT);
    }

    /** The bench sees only that one followed the other, so it claims no cause. */
    public Metric.Counter partOf(Metric.Counter watched) {
        return new Metric.Counter(
                watched.name() + "." + key(),
                watched.base(),
                true,
                this == NOTHING ? "It came while the link was calm." : "It coincided with " + words + ".",
                new Meaning(Meaning.Role.CAUSE, watched.meaning().better(), false, null, null, false));
    }

    /** The share of lines that chance alone would put here. */
    public Metric.Counter time() {
        String help = this == NOTHING ? "while the link was calm." : "during or just after " + words + ".";
        return Metrics.PLAY_TIME.part(key(), "Milliseconds of play " + help).per(Metrics.PLAY_TIME);
    }

    static Trouble of(FaultWindow window) {
        return switch (window.kind()) {
            case BURST -> BURST;
            case STALL -> STALL;
            case OUTAGE -> OUTAGE;
        };
    }
}
