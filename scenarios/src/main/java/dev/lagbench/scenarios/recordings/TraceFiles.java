package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the recordings that one scenario names. Each is read once, however many scenarios, groups and runs use it. */
public final class TraceFiles implements TraceFile.Locator {
    /** A file as it stands, so that one that has changed is read again. */
    private record Version(Path file, long size, FileTime changed) {}

    private record Wanted(Version version, TraceFile.Hints hints) {}

    /** Soft, so that a program that plays many recordings keeps only those that it has room for. */
    private static final Map<Wanted, SoftReference<Recording>> READ = new HashMap<>();

    private final ScenarioFolder folder;

    /** Takes the scenario's own file, if it has one. */
    public TraceFiles(@Nullable Path scenario) {
        this.folder = new ScenarioFolder(scenario);
    }

    @Override
    public TraceFile find(String path, Origin written) {
        try {
            Path file = folder.resolve(path, written);
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new BadValue("not a file");
            }
            Version version = new Version(file.toRealPath(), Files.size(file), Files.getLastModifiedTime(file));
            return new Found(
                    folder.nameOf(file), ImportedRecording.formatOf(file) == RecordingFormat.MAHIMAHI, version);
        } catch (IOException failure) {
            throw new BadValue(
                    path + ": " + ImportedRecording.unreadable(failure).getMessage());
        } catch (BadValue | InvalidPathException bad) {
            throw new BadValue(path + ": " + bad.getMessage());
        }
    }

    private static synchronized Recording shared(Wanted wanted) {
        SoftReference<Recording> kept = READ.get(wanted);
        Recording recording = kept == null ? null : kept.get();
        if (recording == null) {
            recording = ImportedRecording.read(wanted.version().file(), wanted.hints())
                    .recording();
            READ.values().removeIf(each -> each.get() == null);
            READ.put(wanted, new SoftReference<>(recording));
        }
        return recording;
    }

    /** Holds what it has read for as long as its scenario lives. */
    private static final class Found implements TraceFile {
        private final String name;
        private final boolean capacity;
        private final Version version;
        private final Map<Hints, Recording> held = new ConcurrentHashMap<>();

        Found(String name, boolean capacity, Version version) {
            this.name = name;
            this.capacity = capacity;
            this.version = version;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public String checksum() {
            try (CheckedInputStream bytes = new CheckedInputStream(Files.newInputStream(version.file()), new CRC32())) {
                bytes.transferTo(OutputStream.nullOutputStream());
                return Long.toHexString(bytes.getChecksum().getValue());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        @Override
        public boolean isCapacity() {
            return capacity;
        }

        @Override
        public Recording read(Hints hints) {
            return held.computeIfAbsent(hints, given -> shared(new Wanted(version, given)));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Found found && found.version.equals(version);
        }

        @Override
        public int hashCode() {
            return version.hashCode();
        }
    }
}
