package dev.lagbench.reports.store;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a file, or a folder of files, aside and renames it into place, so that it is whole or absent. Closing it
 * without a {@link #commit} leaves what was there before.
 */
public final class AtomicWriter implements Closeable {
    /** Ends the name of whatever is still being written. */
    static final String NEW = ".lagbench-new";

    private static final String OLD = ".lagbench-old";
    private static final Pattern LEFTOVER = Pattern.compile("\\.([^.]+)\\.lagbench-(new|old)");

    private final Path target;
    private final Path aside;
    private boolean isFolder;

    AtomicWriter(Path target, Path aside) {
        this.target = target;
        this.aside = aside;
    }

    /** For a caller that holds a lock. The name aside is always the same, so the next write finds what a kill left. */
    static AtomicWriter underLock(Path target) {
        return new AtomicWriter(target, incoming(target));
    }

    /** For a file that others may be writing too. The name aside is this writer's alone, and goes when the JVM exits. */
    public static AtomicWriter withoutLock(Path target) {
        Path aside = target.resolveSibling("." + UUID.randomUUID() + NEW);
        aside.toFile().deleteOnExit();
        return new AtomicWriter(target, aside);
    }

    /** Starts a file, and makes its folder if need be. The caller closes the stream. */
    public OutputStream open() throws IOException {
        Folders.create(target.toAbsolutePath().resolveSibling(""));
        return Files.newOutputStream(aside);
    }

    void write(String text) throws IOException {
        Files.write(aside, text.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Writes texts by file name, in order. Each has another name until it is whole, so that no search finds half of one.
     *
     * @param durable whether to wait until they are on the disk
     */
    void writeFolder(Map<String, FileText> texts, boolean durable) throws IOException {
        isFolder = true;
        Path part = Files.createDirectory(aside).resolve(NEW);
        for (Map.Entry<String, FileText> text : texts.entrySet()) {
            AtomicWriter file = new AtomicWriter(aside.resolve(text.getKey()), part);
            try (Writer out =
                    new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(part), StandardCharsets.UTF_8))) {
                text.getValue().writeTo(out);
            }
            if (durable) {
                try (FileChannel channel = FileChannel.open(part, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
            file.commit();
        }
    }

    /** Puts what was written in place, and returns its path. No rename replaces a folder, so that takes two. */
    public Path commit() throws IOException {
        if (isFolder && Files.exists(target)) {
            Files.move(target, outgoing(target), StandardCopyOption.ATOMIC_MOVE);
        }
        return Files.move(aside, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        if (isFolder) {
            recover(target);
            Folders.deleteFlat(aside);
        } else {
            Files.deleteIfExists(aside);
        }
    }

    /** Clears up after a write of a folder that ended at any point. One that ended between its two renames is undone. */
    static void recover(Path folder) throws IOException {
        if (Files.exists(outgoing(folder)) && !Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            Files.move(outgoing(folder), folder, StandardCopyOption.ATOMIC_MOVE);
        }
        Folders.deleteFlat(incoming(folder));
        Folders.deleteFlat(outgoing(folder));
    }

    /** Recovers every folder in this one, since a write that was cut short may never be tried again. */
    static void recoverAll(Path parent) throws IOException {
        for (Path entry : Folders.entriesOf(parent)) {
            Matcher leftover = LEFTOVER.matcher(String.valueOf(entry.getFileName()));
            if (leftover.matches() && Files.isWritable(entry)) {
                recover(parent.resolve(leftover.group(1)));
            }
        }
    }

    static Path incoming(Path target) {
        return target.resolveSibling("." + target.getFileName() + NEW);
    }

    static Path outgoing(Path target) {
        return target.resolveSibling("." + target.getFileName() + OLD);
    }
}
