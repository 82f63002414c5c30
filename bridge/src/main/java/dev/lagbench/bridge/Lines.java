package dev.lagbench.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Splits a stream into lines of bounded length, and holds one at a time. */
final class Lines {
    static final int LONGEST_MEGABYTES = 8;

    private static final int LONGEST_BYTES = LONGEST_MEGABYTES << 20;
    private static final int EXCERPT_BYTES = 200;

    /** How the search for a line ended. */
    enum Found {
        LINE,
        END,
        TOO_LONG
    }

    private final InputStream in;
    private byte[] bytes = new byte[1 << 16];
    private int filled;
    private int length;
    private int consumed;

    Lines(InputStream in) {
        this.in = in;
    }

    Found next() throws IOException {
        System.arraycopy(bytes, consumed, bytes, 0, filled - consumed);
        filled -= consumed;
        consumed = 0;
        length = 0;
        while (true) {
            for (; length < filled; length++) {
                if (bytes[length] == '\n') {
                    consumed = length + 1;
                    return Found.LINE;
                }
            }
            if (filled == LONGEST_BYTES) {
                return Found.TOO_LONG;
            }
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, 2 * filled);
            }
            int read = in.read(bytes, filled, bytes.length - filled);
            if (read < 0) {
                return Found.END;
            }
            filled += read;
        }
    }

    /** Holds the line at its start. */
    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** The start of the line, for a message. */
    String excerpt() {
        String start = new String(bytes, 0, Math.min(length, EXCERPT_BYTES), StandardCharsets.UTF_8);
        return start.strip() + (length > EXCERPT_BYTES ? "..." : "");
    }
}
