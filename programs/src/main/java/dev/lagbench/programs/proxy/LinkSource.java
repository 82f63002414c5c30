package dev.lagbench.programs.proxy;

import dev.lagbench.link.Link;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;

/** Gives the flows of one listening port their links. The proxy calls it only on its own thread. */
public interface LinkSource {
    /** For a UDP source or a TCP connection. It is never asked before {@code Proxy.begin}. */
    Link open(Transport transport);

    /** Until {@code Proxy.begin}, everything takes this long and nothing is lost. */
    long delayNanos(Direction direction);

    /** Something from the target has been passed on to a client, for the first time. */
    default void answered() {}
}
