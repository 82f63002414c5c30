package dev.lagbench.link;

import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.link.tcp.TcpConnection;

/** A connection between two ends: a pipe each way. {@link NetworkPath#open} makes one. */
public record Link(Pipe up, Pipe down) {
    /** Among the faults that a listener hears of: a TCP stream was full, and refused a message. */
    public static final String FILLED = TcpConnection.BUFFERS_FULL;
}
