package dev.lagbench.programs.virtual;

import dev.lagbench.bridge.ErrorStream;
import java.nio.charset.StandardCharsets;

/**
 * One message of the lock step, which docs/lock-step.md describes.
 *
 * @param time in nanoseconds: on the program's own clock where it crosses the socket, and otherwise in true time
 */
@SuppressWarnings("ArrayRecordComponent") // The payload is only ever passed on.
record Frame(Kind kind, int a, int b, long time, byte[] payload) {
    static final int HEADER_BYTES = 24;
    static final int ADDRESS_BYTES = 16;
    static final byte[] EMPTY = {};

    /** In the order of their numbers, from 0. */
    enum Kind {
        HELLO,
        GO,
        WAIT,
        BIND,
        LISTEN,
        UNBIND,
        UNLISTEN,
        DATAGRAM,
        CONNECT,
        ACCEPT,
        CONNECTED,
        WRITE,
        SHUTDOWN,
        RESET,
        PRINTED,
        LOOKUP,
        UNSUPPORTED
    }

    Frame at(long otherTime) {
        return new Frame(kind, a, b, otherTime, payload);
    }

    String text() {
        return ErrorStream.plain(new String(payload, 0, Math.min(payload.length, 500), StandardCharsets.UTF_8));
    }
}
