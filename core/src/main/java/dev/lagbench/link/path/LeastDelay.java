package dev.lagbench.link.path;

import dev.lagbench.link.config.Conditions;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Jitter;
import dev.lagbench.link.config.Network;
import java.util.List;
import java.util.stream.Stream;

/** Finds a time that no packet of a link takes less than. */
public final class LeastDelay {
    /** A normal draw lies further below its mean about three times in 10^14. */
    private static final double DEVIATIONS = 7.5;

    private LeastDelay() {}

    /** Whichever of the layers are laid over the network. */
    public static long of(Network network, List<Network> layers) {
        long least = Long.MAX_VALUE;
        for (Direction direction : Direction.values()) {
            List<Conditions> all = Stream.concat(
                            Stream.of(network), layers.stream().map(layer -> Network.TYPE.layer(network, layer)))
                    .map(each -> each.conditions(direction))
                    .toList();
            // Two layers together can give the delay of one with the jitter of the other.
            for (Conditions one : all) {
                for (Jitter jitter :
                        all.stream().map(Conditions::jitter).distinct().toList()) {
                    least = Math.min(
                            least, skipsDelay(one) ? 0 : DelaySampler.least(one.delayNanos(), jitter, DEVIATIONS));
                }
            }
        }
        return least;
    }

    private static boolean skipsDelay(Conditions conditions) {
        return conditions.ingress().trace() != null || conditions.netem().early() > 0;
    }
}
