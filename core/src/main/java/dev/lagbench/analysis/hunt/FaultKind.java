package dev.lagbench.analysis.hunt;

import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.util.Locale;

/** A kind of fault that a hunt can try, with the most of it that a phone meets. */
public enum FaultKind {
    STALL(Form.SPELL, 1000, "How long packets are held, to arrive together."),
    OUTAGE(Form.SPELL, 2000, "How long every packet is lost."),
    BURST(Form.SPELL, 200, "How long a short run of lost packets lasts."),
    LOSS(Form.SHARE, 10, "The share of packets lost, for a time."),
    LATENCY(Form.DELAY, 300, "How much the round trip steps up, for a time."),
    JITTER(Form.DELAY, 50, "How much each trip varies, for a time."),
    REORDER(Form.SHARE, 10, "The share of packets held back, for a time."),
    DUPLICATE(Form.SHARE, 10, "The share of packets that arrive twice, for a time."),
    FREEZE(Form.SPELL, 1000, "How long the client stops running."),
    DISCONNECT(Form.SPELL, 3000, "How long the player is gone before rejoining."),
    SERVER_FREEZE(Form.SPELL, 0, "How long the server stops running.");

    /** What a fault's size is. */
    enum Form {
        /** Its length, in nanoseconds. */
        SPELL,
        /** In nanoseconds; it has a length too. */
        DELAY,
        /** In billionths; it has a length too. */
        SHARE
    }

    /** 10ms, or 1%. */
    static final long STEP = 10_000_000;

    final Form form;
    final long phone;
    final String help;

    FaultKind(Form form, long phone, String help) {
        this.form = form;
        this.phone = phone * (form == Form.SHARE ? STEP : Nanos.MILLI);
        this.help = help;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A size as a scenario has it. */
    public String format(long size) {
        return form == Form.SHARE ? Dimension.SHARE.format((double) size / 1e9) : time(size);
    }

    static String time(long nanos) {
        return Dimension.TIME.format((double) nanos);
    }

    /** Whether it can act on one direction alone. */
    boolean directed() {
        return form != Form.SPELL || this == OUTAGE || this == BURST;
    }
}
