package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.config.SampleChoice;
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

    private record Wanted(Version version, TraceFile.Hints hints, SampleChoice choice) {}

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
                    folder.nameOf(file),
                    ImportedRecording.formatOf(file) == RecordingFormat.MAHIMAHI,
                    version,
                    SampleChoice.NONE);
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
            ImportedRecording imported =
                    ImportedRecording.read(wanted.version().file(), wanted.hints(), wanted.choice());
            if (imported.isUntimed()) {
                throw new BadValue("the log does not say how far apart its pings were sent; give that as 'interval',"
                        + " which is 1s unless ping was given -i");
            }
            recording = imported.recording();
            READ.values().removeIf(each -> each.get() == null);
            READ.put(wanted, new SoftReference<>(recording));
        }
        return recording;
    }

    /** Holds what it has read for as long as its scenario lives. */
    private static final class Found implements TraceFile, SampleChoice.Source {
        private final String name;
        private final boolean capacity;
        private final Version version;
        private final SampleChoice choice;
        private final Map<SampleChoice, Found> chosen = new ConcurrentHashMap<>();
        private final Map<Hints, Recording> held = new ConcurrentHashMap<>();

        Found(String name, boolean capacity, Version version, SampleChoice choice) {
            this.choice = choice;
            this.name = name;
            this.capacity = capacity;
            this.version = version;
        }

        @Override
        public TraceFile with(SampleChoice other) {
            return chosen.computeIfAbsent(other, given -> new Found(name, capacity, version, given));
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
            return held.computeIfAbsent(hints, given -> shared(new Wanted(version, given, choice)));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Found found && found.version.equals(version) && found.choice.equals(choice);
        }

        @Override
        public int hashCode() {
            return version.hashCode();
        }
    }
}
