package dev.lagbench.shards;

import dev.lagbench.measure.Results;
import dev.lagbench.measure.SavedResults;
import dev.lagbench.reports.ReportJson;
import dev.lagbench.reports.ResultsFolder;
import dev.lagbench.story.Story;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/**
 * Writes one shard's file aside as its cases finish, and renames it into place. It takes no lock, since shards often
 * share a network folder that has none.
 */
public final class ShardWriter implements AutoCloseable {
    private final Path file;
    private final Path aside;
    private final OutputStream stream;

    /** Fails at once, before anything is played, where {@code out} cannot be written. */
    public ShardWriter(Path out, Plan plan, Shard shard) throws IOException {
        this.file = out.resolve(ShardFormat.fileName(plan, shard));
        this.aside = out.resolve("." + UUID.randomUUID() + ".lagbench-new");
        try {
            if (!Files.isDirectory(out)) {
                Files.createDirectories(out);
            }
            if (Files.isDirectory(file)) {
                throw new IOException("a folder is in the way");
            }
            this.stream = new GZIPOutputStream(Files.newOutputStream(aside), 1 << 16);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
        aside.toFile().deleteOnExit();
        line(new ShardFormat.Header(ShardFormat.NUMBER, ReportJson.VERSION, shard.index(), shard.count()));
        line(plan);
    }

    /** Adds the next case of the plan, with the run that its page would show if these were all the runs. */
    public void add(Results results, Optional<Story> recorded) throws IOException {
        line(SavedResults.of(results));
        line(new ShardFormat.Recorded(recorded.orElse(null)));
    }

    /** Puts the file in place, and returns it. */
    public Path finish() throws IOException {
        try {
            stream.close();
            return Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    private void line(Object value) throws IOException {
        try {
            stream.write(ShardFormat.JSON.writeValueAsBytes(value));
            stream.write('\n');
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    private IOException unwritable(IOException failure) {
        return new IOException("cannot write " + file + ": " + ResultsFolder.reason(failure), failure);
    }

    @Override
    public void close() throws IOException {
        try {
            stream.close();
        } finally {
            Files.deleteIfExists(aside);
        }
    }
}
