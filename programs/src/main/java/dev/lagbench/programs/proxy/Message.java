package dev.lagbench.programs.proxy;

import dev.lagbench.link.pipe.Packet;
import java.nio.ByteBuffer;

/** A datagram, one read from a TCP connection, or a step in opening or closing one. */
final class Message extends Packet {
    enum Kind {
        DATA,
        SYN,
        FIN,
        RESET
    }

    /** About what the objects around the bytes take, so that a flood of tiny messages is bounded too. */
    private static final int OVERHEAD_BYTES = 160;

    final Kind kind;
    final ByteBuffer bytes;

    /** For a stream, whose messages wait for those before them. */
    boolean arrived;

    Message(Kind kind, byte... bytes) {
        super(bytes.length);
        this.kind = kind;
        this.bytes = ByteBuffer.wrap(bytes);
    }

    int memoryBytes() {
        return payloadBytes() + OVERHEAD_BYTES;
    }
}
