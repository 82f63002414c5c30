package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.config.SampleChoice;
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
import java.util.Optional;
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
        return read(file, hints, SampleChoice.NONE);
    }

    /** The same, with a choice of samples. */
    public static ImportedRecording read(Path file, TraceFile.Hints hints, SampleChoice choice) {
        try (InputStream bytes = open(file)) {
            BufferedReader text = text(bytes);
            String head = head(text);
            RecordingFormat format = RecordingFormat.of(head);
            RecordingLines lines = new RecordingLines(text);
            requireUse(hints, choice, format);
            Recording recording = switch (format) {
                case IRTT -> Irtt.read(text, lines);
                case PING -> UnixPing.read(lines, hints, choice);
                case WINDOWS_PING, TCPING -> WindowsPing.read(lines, format == RecordingFormat.TCPING, hints, choice);
                case MTR ->
                    throw new BadValue(
                            "a summary has no samples to replay; 'bench import' makes a network block of it");
                case MAHIMAHI -> Mahimahi.read(lines);
                case COLUMNS -> TableReader.read(lines, head, hints, choice);
            };
            return new ImportedRecording(format, recording, lines.notes());
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    /** Reads a file that has figures in place of samples, if this is one. */
    public static Optional<HopSummary> summary(Path file, TraceFile.Hints hints, SampleChoice choice) {
        // A pipe can be read only once.
        if (!Files.isRegularFile(file) || formatOf(file) != RecordingFormat.MTR) {
            return Optional.empty();
        }
        requireUse(hints, choice, RecordingFormat.MTR);
        try (InputStream bytes = open(file)) {
            return Optional.of(HopSummary.read(new RecordingLines(text(bytes)), choice.host()));
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    /** Whether the time between the samples is a guess. */
    public boolean isUntimed() {
        return notes.contains(Probes.UNTIMED);
    }

    static RecordingFormat formatOf(Path file) {
        try (InputStream bytes = open(file)) {
            return RecordingFormat.of(head(text(bytes)));
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    private static void requireUse(TraceFile.Hints hints, SampleChoice choice, RecordingFormat format) {
        boolean pings = format == RecordingFormat.PING
                || format == RecordingFormat.WINDOWS_PING
                || format == RecordingFormat.TCPING;
        TraceFile.Hints usable = new TraceFile.Hints(pings ? hints.intervalNanos() : 0, 0, 0, "", false);
        SampleChoice choosable = new SampleChoice(
                pings || format == RecordingFormat.MTR ? choice.host() : "",
                pings ? choice.unclear() : SampleChoice.Unclear.ASK,
                SampleChoice.LossColumn.AUTO);
        if (format != RecordingFormat.COLUMNS && !(hints.equals(usable) && choice.equals(choosable))) {
            throw new BadValue(
                    "this file (" + format.words() + ") needs no such setting: 'interval', 'host' and 'unclear' are for"
                            + " ping logs and tables, and the others for tables"
                            + (format == RecordingFormat.MAHIMAHI
                                    ? "; if its lines are delays, put a header such as rtt_ms above them"
                                    : ""));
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
        OtherFiles.refuse(head);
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
        return RecordingLines.plain(new String(head, 0, length));
    }

    static BadValue unreadable(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new BadValue("no such file");
        }
        return new BadValue("cannot be read: "
                + (failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage()));
    }
}
