package dev.lagbench.link.config;

import dev.lagbench.link.netem.Slots;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Flag;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;

/** The keys of a {@code network} block that apply to each direction. */
public final class NetworkKeys {
    static final Setting<Double> LATENCY = Setting.of(
            "latency",
            Amount.time(0, 2 * Nanos.MINUTE).bare("ms").off(0).word(TraceKeys.RECORDED_WORD, TraceKeys.RECORDED),
            0.0,
            "The round trip, as a ping shows it. Each direction takes half.");
    static final Setting<Double> DELAY = Setting.optional(
            "delay", Amount.time(0, Nanos.MINUTE).bare("ms").off(0), "The trip one way, in place of latency.");
    public static final Setting<Values> JITTER = Setting.of("jitter", Jitter.BLOCK, "How much each trip varies.");
    static final Setting<Boolean> ORDERED = Setting.of(
            "ordered", Flag.TYPE, true, "Whether a packet waits behind earlier ones. If not, jitter lets it overtake.");

    public static final Setting<Values> LOSS = Setting.of("loss", LossKeys.BLOCK, "Packets that never arrive.");
    public static final Setting<Double> DUPLICATE =
            Setting.of("duplicate", Amount.share(), 0.0, "The share of delivered packets that arrive twice.");

    static final Setting<Double> REORDER_RATE =
            Setting.of("rate", Amount.share(), 0.0, "The share of packets that are held back.");
    static final Setting<Double> REORDER_BY =
            Setting.of("by", Amount.time(1000, Nanos.MINUTE), 50.0 * Nanos.MILLI, "How long they are held back.");
    static final Setting<Double> REORDER_GAP = Setting.optional(
            "gap",
            Amount.count(1, 1e6),
            "As in netem: that share skips the delay instead, and at most one packet in this many does.");
    public static final Setting<Values> REORDER = Setting.of(
            "reorder",
            Block.of(REORDER_RATE, REORDER_BY, REORDER_GAP)
                    .either(REORDER_BY, REORDER_GAP)
                    .orJust(REORDER_RATE)
                    .checkedBy(NetworkKeys::requireRate),
            "Packets that are held back while later ones pass.");

    public static final Setting<PeriodicFault> STALL = Setting.of(
            "stall",
            PeriodicFault.TYPE,
            PeriodicFault.OFF,
            "What would arrive during a stall arrives, in order, as it ends.");
    public static final Setting<PeriodicFault> OUTAGE =
            Setting.of("outage", PeriodicFault.TYPE, PeriodicFault.OFF, "What would arrive during an outage is lost.");

    public static final Setting<Double> BANDWIDTH =
            Setting.of("bandwidth", Bandwidth.TYPE, Amount.UNLIMITED, "A bottleneck that packets cross one at a time.");
    static final Setting<QueueSize> QUEUE = Setting.of(
            "queue",
            QueueSize.TYPE,
            QueueSize.DEFAULT,
            "How much may wait at the bottleneck. What finds no room is lost.");

    /** Which side of the trip a bottleneck is on. */
    enum End {
        SENDER,
        RECEIVER
    }

    static final Setting<End> BANDWIDTH_AT = Setting.of(
            "bandwidth_at",
            Choice.of("end", End.values()),
            End.SENDER,
            "Where the bottleneck is. At the receiver, as in netem, it spaces out what jitter has bunched.");

    public static final Setting<Double> CROSS_TRAFFIC = Setting.of(
            "cross_traffic",
            Bandwidth.OF_CROSS_TRAFFIC,
            0.0,
            "Other traffic through the bottleneck: a steady rate, or a download that keeps its queue nearly full.");

    static final Setting<Double> MTU = Setting.of(
            "mtu",
            Amount.of(Dimension.SIZE, 576, 65_535).bare("B").wholeOnly().off(Amount.UNLIMITED),
            1500.0,
            "The largest packet. A larger datagram goes in fragments, and is lost if any of them is.");

    public static final Setting<Double> CORRUPT = Setting.of(
            "corrupt", Amount.share(), 0.0, "The share of packets that cross the link and then fail their checksum.");
    static final Setting<Double> LIMIT = Setting.of(
            "limit",
            Amount.count(1, 0xffffffffL).off(Amount.UNLIMITED),
            Amount.UNLIMITED,
            "The most packets on their way at once, as in netem. Any more are lost.");
    public static final Setting<Values> SLOT =
            Setting.of("slot", Slots.BLOCK, "Packets wait for a slot and arrive together, as in netem.");

    static final Setting<Values> TRACE =
            Setting.optional("trace", TraceKeys.BLOCK, "A recording to replay. Keys written beside it win.");

    public static final Block BLOCK = Block.of(
                    LATENCY,
                    DELAY,
                    JITTER,
                    ORDERED,
                    LOSS,
                    DUPLICATE,
                    REORDER,
                    STALL,
                    OUTAGE,
                    BANDWIDTH,
                    QUEUE,
                    BANDWIDTH_AT,
                    CROSS_TRAFFIC,
                    MTU,
                    CORRUPT,
                    LIMIT,
                    SLOT,
                    TRACE)
            .either(LATENCY, DELAY)
            .checkedBy((values, reading) -> {
                requireDelayForShape(values, reading);
                requireQueueToFill(values, reading);
            });

    private NetworkKeys() {}

    private static void requireRate(Values reorder, Reading reading) {
        if (reorder.has(REORDER_BY) && !reorder.has(REORDER_RATE)) {
            reading.problem(reorder.origin(), "reorder: 'by' needs 'rate', as in { rate: 1%, by: 50ms }");
        }
        if (reorder.has(REORDER_GAP) && !reorder.has(REORDER_RATE)) {
            reading.problem(reorder.origin(), "reorder: 'gap' needs 'rate', as in { rate: 25%, gap: 5 }");
        }
    }

    private static void requireQueueToFill(Values values, Reading reading) {
        double bandwidth = values.get(BANDWIDTH);
        boolean steady = bandwidth != Amount.UNLIMITED && bandwidth != TraceKeys.RECORDED;
        if (values.get(CROSS_TRAFFIC) > 0 && !(steady && values.get(QUEUE).isLimited())) {
            reading.problem(
                    values.origin(CROSS_TRAFFIC),
                    "cross_traffic needs a bottleneck to share; give 'bandwidth' a rate, and leave 'queue' on");
        }
    }

    private static void requireDelayForShape(Values values, Reading reading) {
        Conditions conditions = Conditions.of(values, Direction.UP);
        if (conditions.jitter().needsDelay() && conditions.delayNanos() == 0) {
            reading.problem(
                    values.origin(JITTER),
                    "jitter: trips of this shape cannot vary around a mean of zero; give 'latency' or 'delay'");
        }
    }
}
