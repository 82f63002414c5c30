package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * A recording as it was read from a file.
 *
 * @param notes the choices that reading it took, and the lines that gave no sample
 */
public record ImportedRecording(RecordingFormat format, Recording recording, List<String> notes) {
    /** Enough to tell the encoding and the format. */
    private static final int HEAD = 1 << 15;

    /** Reads a file in one pass. Throws {@link BadValue} with the reason if it is no recording. */
    public static ImportedRecording read(Path file, TraceFile.Hints hints) {
        try (InputStream bytes = open(file)) {
            BufferedReader text = text(bytes);
            String head = head(text);
            RecordingFormat format = RecordingFormat.of(head);
            RecordingLines lines = new RecordingLines(text);
            requireUse(hints, format);
            Recording recording = switch (format) {
                case IRTT -> Irtt.read(text, lines);
                case PING -> UnixPing.read(lines, hints);
                case WINDOWS_PING -> WindowsPing.read(lines, hints);
                case MAHIMAHI -> Mahimahi.read(lines);
                case COLUMNS -> TableReader.read(lines, head, hints);
            };
            return new ImportedRecording(format, recording, lines.notes());
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    static RecordingFormat formatOf(Path file) {
        try (InputStream bytes = open(file)) {
            return RecordingFormat.of(head(text(bytes)));
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    private static void requireUse(TraceFile.Hints hints, RecordingFormat format) {
        long interval =
                format == RecordingFormat.PING || format == RecordingFormat.WINDOWS_PING ? hints.intervalNanos() : 0;
        if (format != RecordingFormat.COLUMNS && !hints.equals(new TraceFile.Hints(interval, 0, 0, "", false))) {
            throw new BadValue("this file (" + format.words() + ") needs no such setting: 'interval' is for ping logs"
                    + " and tables, and 'column', 'unit', 'time_unit' and 'one_way' are for tables");
        }
    }

    private static InputStream open(Path file) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        // irtt compresses its output unless it is told not to.
        return file.toString().endsWith(".gz") ? new GZIPInputStream(bytes, HEAD) : bytes;
    }

    /** Bytes that the encoding lacks are replaced: they are in words, and only numbers and signs are read. */
    private static BufferedReader text(InputStream bytes) throws IOException {
        byte[] head = bytes.readNBytes(HEAD);
        String name = UniversalDetector.detectCharset(new ByteArrayInputStream(head));
        Charset charset = name != null && Charset.isSupported(name) ? Charset.forName(name) : StandardCharsets.UTF_8;
        BufferedReader text = new BufferedReader(
                new InputStreamReader(new SequenceInputStream(new ByteArrayInputStream(head), bytes), charset));
        text.mark(1);
        if (text.read() != '\ufeff') {
            text.reset();
        }
        return text;
    }

    private static String head(BufferedReader text) throws IOException {
        char[] head = new char[HEAD];
        text.mark(HEAD + 1);
        int length = 0;
        for (int read = 0; read >= 0 && length < HEAD; read = text.read(head, length, HEAD - length)) {
            length += read;
        }
        text.reset();
        return new String(head, 0, length);
    }

    static BadValue unreadable(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new BadValue("no such file");
        }
        return new BadValue("cannot be read: "
                + (failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage()));
    }
}
