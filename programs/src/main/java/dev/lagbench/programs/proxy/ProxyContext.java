package dev.lagbench.programs.proxy;

import java.nio.ByteBuffer;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** What all the flows of one proxy share. */
final class ProxyContext {
    final Selector selector;
    final Scheduler scheduler;
    final Limits limits;
    final LongConsumer lateness;
    final AtomicLong turnedAway = new AtomicLong();

    /** Every read goes here first. It fits the largest datagram. */
    final ByteBuffer readBuffer = ByteBuffer.allocateDirect(1 << 16);

    long heldUdpBytes;
    long heldTcpBytes;

    ProxyContext(Selector selector, Scheduler scheduler, Limits limits, LongConsumer lateness) {
        this.selector = selector;
        this.scheduler = scheduler;
        this.limits = limits;
        this.lateness = lateness;
    }

    /** What has just been read. It also catches up with real time, so that the message leaves at the present. */
    Message takeRead() {
        byte[] bytes = new byte[readBuffer.flip().remaining()];
        readBuffer.get(bytes);
        scheduler.catchUp();
        return new Message(Message.Kind.DATA, bytes);
    }
}
