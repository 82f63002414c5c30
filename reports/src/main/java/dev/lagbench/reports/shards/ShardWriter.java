package dev.lagbench.reports.shards;

import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.document.WrittenBy;
import dev.lagbench.reports.store.AtomicWriter;
import dev.lagbench.reports.store.Folders;
import dev.lagbench.results.Results;
import dev.lagbench.results.SavedResults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

/**
 * Writes one shard's file aside as its cases finish, and renames it into place. It takes no lock, since shards often
 * share a network folder that has none.
 */
public final class ShardWriter implements AutoCloseable {
    private final Path file;
    private final AtomicWriter writer;
    private final OutputStream stream;
    private final CRC32 seal = new CRC32();

    /** Fails at once, before anything is played, where {@code out} cannot be written. */
    public ShardWriter(Path out, ShardPlan plan, Shard shard) throws IOException {
        this(out.resolve(ShardFormat.fileName(plan, shard)), shard, plan);
    }

    private ShardWriter(Path file, Shard shard, Object first) throws IOException {
        this.file = file;
        this.writer = AtomicWriter.withoutLock(file);
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("a folder is in the way");
            }
            this.stream = new GZIPOutputStream(writer.open(), 1 << 16);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
        line(new ShardFormat.ShardHeader(ShardFormat.NUMBER, WrittenBy.VERSION, shard.index(), shard.count()));
        line(first);
    }

    /** Fails where no shard could be written to {@code out}. */
    public static void prepare(Path out) throws IOException {
        try (AtomicWriter trial = AtomicWriter.withoutLock(out.resolve("trial"))) {
            trial.open().close();
        } catch (IOException failure) {
            throw new IOException("cannot write to " + out + ": " + Folders.reason(failure), failure);
        }
    }

    /** Writes a shard that is one value. */
    static void write(Path file, Shard shard, Object value) throws IOException {
        try (ShardWriter writer = new ShardWriter(file, shard, value)) {
            writer.finish();
        }
    }

    /** Adds the next case of the plan, with the run that its page would show if these were all the runs. */
    public void add(Results results, Optional<Story> recorded) throws IOException {
        line(SavedResults.of(results));
        line(new ShardFormat.Recorded(recorded.orElse(null)));
    }

    /** Puts the file in place, and returns it. */
    public Path finish() throws IOException {
        line(seal.getValue());
        try {
            stream.close();
            return writer.commit();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    private void line(Object value) throws IOException {
        try {
            byte[] bytes = ShardFormat.JSON.writeValueAsBytes(value);
            seal.update(bytes);
            stream.write(bytes);
            stream.write('\n');
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    private IOException unwritable(IOException failure) {
        return new IOException("cannot write " + file + ": " + Folders.reason(failure), failure);
    }

    @Override
    public void close() throws IOException {
        try (writer) {
            stream.close();
        }
    }
}
