package dev.lagbench.netcode.intent;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;

/** The settings of one command under {@code intent}. */
record CommandChannel(
        long fixedTimeout,
        long floor,
        double factor,
        long margin,
        Ping ping,
        boolean immediate,
        double rateLimit,
        double burst,
        long validationNanos,
        double validatorCrashes,
        double handlerThrows,
        Guard guard,
        int retries) {
    /** What the client's engine gives as its ping. */
    enum Ping {
        MEASURED,
        HALF,
        BROKEN
    }

    /** When messages leave. */
    enum Flush {
        TICK,
        IMMEDIATE
    }

    /** What stands between a request and its handler. */
    enum Guard {
        VALIDATOR,
        OPEN,
        NONE
    }

    static final long LONGEST_TIMEOUT = 10 * Nanos.MINUTE;

    private static final Setting<Double> FIXED = Setting.of(
            "fixed",
            Amount.time(Nanos.MILLI, LONGEST_TIMEOUT).word("adaptive", 0),
            0.0,
            "The same wait whatever the ping.");
    private static final Setting<Double> FLOOR =
            Setting.of("floor", Amount.time(Nanos.MILLI, LONGEST_TIMEOUT), 2e9, "The shortest adaptive timeout.");
    private static final Setting<Double> FACTOR =
            Setting.of("factor", Amount.number(0, 100), 3.0, "How many pings the adaptive timeout allows.");
    private static final Setting<Double> MARGIN =
            Setting.of("margin", Amount.time(0, LONGEST_TIMEOUT), 0.5e9, "What it allows on top of those.");
    private static final Setting<Values> TIMEOUT = Setting.of(
            "timeout",
            Block.of(FIXED, FLOOR, FACTOR, MARGIN).orJust(FIXED).either(FIXED, FLOOR, FACTOR, MARGIN),
            "How long to wait for a verdict. Adaptive is max(floor, factor x ping + margin) at each press.");
    private static final Setting<Ping> PING = Setting.of(
            "ping",
            Choice.of("ping", Ping.values()),
            Ping.MEASURED,
            "The smoothed round trip, half of it as some engines give, or no usable value, so the floor applies.");
    private static final Setting<Flush> FLUSH = Setting.of(
            "flush",
            Choice.of("flush", Flush.values()),
            Flush.TICK,
            "Whether requests and acks leave with the next heartbeat or at once.");
    private static final Setting<Double> RATE_LIMIT = Setting.of(
            "rate_limit",
            Amount.of(Dimension.RATE, 0.001, 100_000).off(Amount.UNLIMITED),
            30.0,
            "The token bucket's rate, per player and command. A request with no token gets no answer.");
    private static final Setting<Double> BURST = Setting.of(
            "burst",
            Amount.number(1, 100_000).word("auto", 0),
            0.0,
            "The bucket's size. Auto, our choice, is one second's worth and at least 1.");
    private static final Setting<Double> VALIDATION_TIME =
            Setting.of("validation_time", Amount.time(0, Nanos.MINUTE).off(0), 0.0, "How long validators yield.");
    private static final Setting<Double> VALIDATOR_CRASHES =
            Setting.of("validator_crashes", Amount.share(), 0.0, "The share of requests whose validator crashes.");
    private static final Setting<Double> HANDLER_THROWS =
            Setting.of("handler_throws", Amount.share(), 0.0, "The share of valid requests whose handler throws.");
    private static final Setting<Guard> GUARD = Setting.of(
            "guard",
            Choice.of("guard", Guard.values()),
            Guard.VALIDATOR,
            "The game's check decides; or open accepts all; or none refuses all.");
    private static final Setting<Double> RETRY = Setting.of(
            "retry", Amount.count(0, 100).off(0), 0.0, "Press again after a timeout, up to this many times.");

    static final Block KEYS = Block.of(
            TIMEOUT, PING, FLUSH, RATE_LIMIT, BURST, VALIDATION_TIME, VALIDATOR_CRASHES, HANDLER_THROWS, GUARD, RETRY);

    static CommandChannel of(Values values) {
        Values timeout = values.get(TIMEOUT);
        double rate = values.get(RATE_LIMIT);
        return new CommandChannel(
                timeout.nanos(FIXED),
                timeout.nanos(FLOOR),
                timeout.get(FACTOR),
                timeout.nanos(MARGIN),
                values.get(PING),
                values.get(FLUSH) == Flush.IMMEDIATE,
                rate,
                values.get(BURST) == 0 ? Math.max(1, rate) : values.get(BURST),
                values.nanos(VALIDATION_TIME),
                values.get(VALIDATOR_CRASHES),
                values.get(HANDLER_THROWS),
                values.get(GUARD),
                values.count(RETRY));
    }

    long timeoutNanos(double roundTripNanos) {
        if (fixedTimeout != 0) {
            return fixedTimeout;
        }
        if (ping == Ping.BROKEN) {
            return floor;
        }
        double reading = ping == Ping.HALF ? roundTripNanos / 2 : roundTripNanos;
        return Math.min(LONGEST_TIMEOUT, Math.max(floor, Math.round(factor * reading) + margin));
    }
}
