package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.BadValue;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a recording, stripped and without the blank ones, and an account of those that gave no sample. */
final class RecordingLines {
    private static final int LONGEST = 1 << 16;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");
    private static final int MOST = 50_000_000;
    private static final int LONGEST_EXCERPT = 80;

    private record Skipped(int count, String first) {}

    private final Reader reader;
    private final char[] buffer = new char[LONGEST];
    private final Map<String, Skipped> skipped = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private int start;
    private int end;
    private boolean afterReturn;
    private int number;
    private String raw = "";

    RecordingLines(Reader reader) {
        this.reader = reader;
    }

    @Nullable
    String next() throws IOException {
        while (advance()) {
            String line = raw.strip();
            if (!line.isEmpty()) {
                return line;
            }
        }
        return null;
    }

    /** The last line with its leading and trailing space, where tabs may part empty cells. */
    String raw() {
        return raw;
    }

    // BufferedReader would take a line of any length.
    private boolean advance() throws IOException {
        if (afterReturn && (start < end || fill()) && buffer[start] == '\n') {
            start++;
        }
        int length = 0;
        while ((start + length < end || fill()) && buffer[start + length] != '\n' && buffer[start + length] != '\r') {
            length++;
        }
        if (start == end) {
            return false;
        }
        raw = plain(new String(buffer, start, length));
        afterReturn = start + length < end && buffer[start + length] == '\r';
        start = Math.min(end, start + length + 1);
        if (++number > MOST) {
            throw new BadValue("too many lines; the limit is " + MOST);
        }
        return true;
    }

    /** Undoes what terminals, mail and forums do to pasted text. */
    static String plain(String text) {
        String spaced = text.replace('\u00a0', ' ').replace('\u202f', ' ').replace('\u2013', '-');
        return spaced.indexOf('\u001b') < 0 ? spaced : COLOUR.matcher(spaced).replaceAll("");
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == LONGEST) {
            throw new BadValue("line " + (number + 1) + " is too long; the limit is " + LONGEST + " characters");
        }
        int read = reader.read(buffer, end, LONGEST - end);
        end += Math.max(0, read);
        return read > 0;
    }

    /** Notes that the last line gave no sample, as in "3 lines (reason)". */
    void skip(String reason) {
        Skipped before = skipped.get(reason);
        skipped.put(reason, before == null ? new Skipped(1, place()) : new Skipped(before.count() + 1, before.first()));
    }

    /** Notes a choice that the user should know of. */
    void note(String choice) {
        if (!notes.contains(choice)) {
            notes.add(choice);
        }
    }

    List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        skipped.forEach((reason, lines) -> all.add("Left out " + lines.count()
                + (lines.count() == 1 ? " line (" + reason + "): " : " lines (" + reason + "), from ")
                + lines.first()));
        return all;
    }

    /** An error in the last line. */
    BadValue bad(String problem) {
        return new BadValue(place() + ": " + problem);
    }

    private String place() {
        return "line " + number + ", '" + excerpt(raw.strip()) + "'";
    }

    static String excerpt(String text) {
        return text.length() > LONGEST_EXCERPT ? text.substring(0, LONGEST_EXCERPT) + "..." : text;
    }
}
