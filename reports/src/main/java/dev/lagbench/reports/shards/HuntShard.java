package dev.lagbench.reports.shards;

import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.reports.Slug;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One share of a hunt. Its file is a {@link ShardFormat.ShardHeader} and then this.
 *
 * @param hunt all that decides the hunt's trials; shards merge only if it is the same in all
 * @param folder where the paths in a find start, as it was typed
 */
public record HuntShard(Shard shard, Map<String, Object> hunt, String folder, HuntResult outcome) {
    private static final Pattern NAME = Pattern.compile(".*\\.hunt\\.\\d+-of-\\d+\\.shard");

    /** Puts the file in place, and returns it. */
    public Path write(Path out) throws IOException {
        Path file = out.resolve(
                Slug.of(outcome.name()) + ".hunt." + shard.index() + "-of-" + shard.count() + ShardFormat.ENDING);
        ShardWriter.write(file, shard, this);
        return file;
    }

    /** Whether these are shards of a hunt, which is merged alone. */
    public static boolean areAmong(List<Path> filesOrFolders) throws IOException {
        List<Path> files = Shards.find(filesOrFolders);
        long hunts = files.stream()
                .filter(file -> NAME.matcher(String.valueOf(file.getFileName())).matches())
                .count();
        if (hunts > 0 && hunts < files.size()) {
            throw new IOException(
                    "a hunt is merged alone, but there are shards of other commands here; name only those of one");
        }
        return hunts > 0;
    }

    /** The whole hunt, as its first shard with the outcome of all. */
    public static HuntShard merge(List<Path> filesOrFolders) throws IOException {
        List<Path> files = Shards.find(filesOrFolders);
        TreeMap<Integer, HuntShard> shards = new TreeMap<>();
        Map<Integer, Path> paths = new HashMap<>();
        HuntShard model = read(files.get(0));
        for (Path file : files) {
            HuntShard each = read(file);
            Optional<String> difference = model.differenceFrom(each);
            if (difference.isPresent()) {
                throw new IOException(
                        "mismatched shards: " + files.get(0) + " and " + file + " differ in " + difference.get());
            }
            Path twin = paths.put(each.shard.index(), file);
            if (twin != null) {
                throw new IOException("shard " + each.shard + " is repeated: " + twin + " and " + file);
            }
            shards.put(each.shard.index(), each);
        }
        int count = model.shard.count();
        if (shards.size() < count) {
            throw new IOException("missing shards of the hunt of '" + model.outcome.name() + "': "
                    + IntStream.rangeClosed(1, count)
                            .filter(index -> !shards.containsKey(index))
                            .limit(20)
                            .mapToObj(index -> index + "/" + count)
                            .collect(Collectors.joining(", ")));
        }
        HuntShard first = shards.firstEntry().getValue();
        return new HuntShard(
                first.shard,
                first.hunt,
                first.folder,
                shards.values().stream()
                        .map(HuntShard::outcome)
                        .reduce(HuntResult::plus)
                        .orElseThrow());
    }

    private Optional<String> differenceFrom(HuntShard other) {
        if (shard.count() != other.shard.count()) {
            return Optional.of("the number of shards");
        }
        return Stream.concat(hunt.keySet().stream(), other.hunt.keySet().stream())
                .filter(key -> !Objects.equals(hunt.get(key), other.hunt.get(key)))
                .findFirst()
                .map(key -> "'" + key + "'");
    }

    private static HuntShard read(Path path) throws IOException {
        return ShardFile.read(path, (shard, lines) -> lines.next(HuntShard.class));
    }
}
