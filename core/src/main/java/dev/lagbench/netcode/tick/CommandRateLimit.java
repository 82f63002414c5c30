package dev.lagbench.netcode.tick;

import dev.lagbench.netcode.parts.TokenBucket;
import dev.lagbench.node.Press;
import java.util.List;

/** The rate limit of each command. Both ends charge by a command's own tick, so a stall cannot make them differ. */
final class CommandRateLimit {
    private final double tickRate;
    private final List<TokenBucket> buckets;

    CommandRateLimit(TickSettings settings) {
        tickRate = settings.common().tickRate();
        buckets = settings.limits().stream()
                .map(limits -> new TokenBucket(limits.rateLimit(), limits.burst()))
                .toList();
    }

    boolean charge(Press press, long tick) {
        return buckets.get(press.command().index()).take((double) tick / tickRate);
    }
}
