package dev.lagbench.reports.shards;

import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.document.WrittenBy;
import dev.lagbench.results.Results;
import dev.lagbench.results.SavedResults;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A shard's file as it was read. Reading builds plain records only, so no file can make code run.
 *
 * @param written the plan as it stands in the file, less its paths, to compare with others
 * @param results of each case of the plan, as is {@code recorded}
 */
record ShardFile(
        Path path,
        Shard shard,
        ShardPlan plan,
        JsonNode written,
        List<Results> results,
        List<Optional<Story>> recorded) {
    /** Throws with a message that names the file and is fit to show. */
    static ShardFile read(Path path) throws IOException {
        return read(path, (shard, lines) -> {
            JsonNode written = lines.next(JsonNode.class);
            ShardPlan plan = ShardFormat.JSON.treeToValue(written, ShardPlan.class);
            // Machines may keep the same scenarios under different paths.
            ((ObjectNode) written).remove("invocations");
            written.path("variants").forEach(variant -> ((ObjectNode) variant).remove("source"));
            List<Results> results = new ArrayList<>();
            List<Optional<Story>> recorded = new ArrayList<>();
            for (ShardPlan.PlannedCase each : plan.cases()) {
                results.add(lines.next(SavedResults.class).restore(each.spec().catalog()));
                recorded.add(Optional.ofNullable(
                        lines.next(ShardFormat.Recorded.class).story()));
            }
            if (results.isEmpty()) {
                throw new EOFException();
            }
            return new ShardFile(path, shard, plan, written, results, recorded);
        });
    }

    /** Reads what follows the header. */
    interface Body<T> {
        T read(Shard shard, ShardLines lines) throws IOException;
    }

    static <T> T read(Path path, Body<T> body) throws IOException {
        try (InputStream bytes = Files.newInputStream(path);
                ShardLines lines = new ShardLines(bytes)) {
            lines.requireShortLine();
            T whole = body.read(shardOf(path, lines.next(JsonNode.class)), lines);
            lines.requireEnd();
            return whole;
        } catch (ZipException | EOFException | RuntimeException damage) {
            throw new IOException(path + " is corrupt, or is not a shard; play that shard again", damage);
        } catch (AccessDeniedException denied) {
            throw new IOException("no permission to read " + path, denied);
        }
    }

    private static Shard shardOf(Path path, JsonNode first) throws IOException {
        int format = first.required("format").intValue();
        if (format > ShardFormat.NUMBER) {
            throw new IOException(path + " is from a newer Lagbench: it has format " + format + ", and this one reads "
                    + ShardFormat.NUMBER + "; merge with the version that played it");
        }
        ShardFormat.ShardHeader header = ShardFormat.JSON.treeToValue(first, ShardFormat.ShardHeader.class);
        if (format != ShardFormat.NUMBER || !header.version().equals(WrittenBy.VERSION)) {
            throw new IOException(path + " was played by Lagbench " + header.version() + ", and this is "
                    + WrittenBy.VERSION + "; play and merge with one version");
        }
        return new Shard(header.shard(), header.of());
    }
}
