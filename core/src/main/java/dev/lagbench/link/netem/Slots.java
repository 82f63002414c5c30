package dev.lagbench.link.netem;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;

/** netem's {@code slot}: packets wait for a turn on the medium, and leave together. */
public final class Slots {
    /** The time from one slot to the next, and how much closes one. */
    public record Rule(Range every, int packets, int bytes) {
        public static Rule of(Values values) {
            return new Rule(values.get(EVERY), values.count(PACKETS), values.count(BYTES));
        }

        public boolean isOn() {
            return every.high() > 0;
        }
    }

    private static final Setting<Range> EVERY = Setting.of(
            "every", Range.type(Amount.time(0, Nanos.MINUTE).off(0)), Range.exactly(0), "The wait for a slot.");
    private static final Setting<Double> PACKETS = Setting.of(
            "packets", Amount.count(1, 1e9).off(Amount.UNLIMITED), Amount.UNLIMITED, "The most packets in one slot.");
    private static final Setting<Double> BYTES = Setting.of(
            "bytes",
            Amount.of(Dimension.SIZE, 1, 1e9).wholeOnly().off(Amount.UNLIMITED),
            Amount.UNLIMITED,
            "A slot closes once it has passed this much.");

    public static final Block BLOCK = Block.of(EVERY, PACKETS, BYTES).orJust(EVERY);

    private final Chance chance;
    private long opensAt = Long.MIN_VALUE;
    private int packetsLeft;
    private int bytesLeft;

    public Slots(Chance chance) {
        this.chance = chance;
    }

    /** When a packet leaves that is sent now and has waited out its delay by {@code ready}. */
    public long release(long now, long ready, int bytes, Rule rule) {
        if (ready > opensAt || packetsLeft <= 0 || bytesLeft <= 0) {
            // Linux sets the next slot as soon as a packet is at the head, and again if that comes too early for it.
            long next = Math.max(now, opensAt) + chance.draw(rule.every());
            opensAt = next < ready ? ready + chance.draw(rule.every()) : Math.min(next, now + 365 * Nanos.DAY);
            packetsLeft = rule.packets();
            bytesLeft = rule.bytes();
        }
        packetsLeft--;
        bytesLeft -= bytes;
        return opensAt;
    }
}
