package dev.lagbench.programs.virtual;

import dev.lagbench.bridge.ErrorStream;
import dev.lagbench.settings.Nanos;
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

    private static final int LONGEST_DATAGRAM = 65_507;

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

    /** Whether a preload could have sent it. Only a wait can be for ever. */
    boolean validFromProgram() {
        boolean fits = switch (kind) {
            case GO, ACCEPT, CONNECTED -> false;
            case WAIT, BIND, LISTEN, UNBIND, UNLISTEN, SHUTDOWN, RESET -> payload.length == 0;
            case DATAGRAM -> payload.length >= ADDRESS_BYTES && payload.length <= ADDRESS_BYTES + LONGEST_DATAGRAM;
            case CONNECT -> payload.length == ADDRESS_BYTES;
            case PRINTED -> payload.length == Long.BYTES;
            case HELLO, WRITE, LOOKUP, UNSUPPORTED -> true;
        };
        return fits && time >= 0 && (kind == Kind.WAIT || time < Nanos.NEVER / 2);
    }

    Frame at(long otherTime) {
        return new Frame(kind, a, b, otherTime, payload);
    }

    String text() {
        return ErrorStream.plain(new String(payload, 0, Math.min(payload.length, 500), StandardCharsets.UTF_8));
    }
}
