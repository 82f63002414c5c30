package dev.lagbench.programs.process;

import dev.lagbench.bridge.ErrorStream;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.settings.Nanos;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Cuts what a program prints into lines of plain text, and refuses a flood. */
public final class OutputLines {
    /** The rest of a longer line is dropped. */
    private static final int LONGEST_LINE = 4096;

    private static final int MOST_MEGABYTES_A_SECOND = 5;
    private static final int MOST_LINES_A_SECOND = 20_000;
    private static final int LAST_KEPT = 25;
    private static final int LONGEST_KEPT = 300;

    private final String name;
    private final Consumer<String> lines;
    private final byte[] line = new byte[LONGEST_LINE];
    private final ArrayDeque<String> last = new ArrayDeque<>();
    private int length;
    private long second = Long.MIN_VALUE;
    private long bytesInSecond;
    private long linesInSecond;
    private volatile boolean binary;

    OutputLines(String name, Consumer<String> lines) {
        this.name = name;
        this.lines = lines;
    }

    /** {@code nanos} is the time on the program's clock. Throws {@link CodeFailure} at a flood. */
    void take(byte[] bytes, int count, long nanos) {
        if (nanos / Nanos.SECOND != second) {
            second = nanos / Nanos.SECOND;
            bytesInSecond = 0;
            linesInSecond = 0;
        }
        bytesInSecond += count;
        for (int i = 0; i < count; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                flush();
            } else if (length < LONGEST_LINE) {
                line[length++] = bytes[i];
            }
            if (bytes[i] == 0) {
                binary = true;
            }
        }
        if (bytesInSecond > MOST_MEGABYTES_A_SECOND * 1_000_000L || linesInSecond > MOST_LINES_A_SECOND) {
            throw new CodeFailure(name + " printed more than the bench reads, which is " + MOST_MEGABYTES_A_SECOND
                    + "MB or " + MOST_LINES_A_SECOND + " lines in a second. Make it print less." + lastLines());
        }
    }

    void flush() {
        if (length == 0) {
            return;
        }
        String text = ErrorStream.plain(new String(line, 0, length, StandardCharsets.UTF_8));
        length = 0;
        linesInSecond++;
        synchronized (last) {
            last.add(text.substring(0, Math.min(text.length(), LONGEST_KEPT)));
            if (last.size() > LAST_KEPT) {
                last.remove();
            }
        }
        lines.accept(text);
    }

    boolean binary() {
        return binary;
    }

    /** To end a message with. */
    String lastLines() {
        synchronized (last) {
            return last.isEmpty() ? "\nIt printed nothing." : "\nIts last lines:\n  " + String.join("\n  ", last);
        }
    }
}
