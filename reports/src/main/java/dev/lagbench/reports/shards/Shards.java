package dev.lagbench.reports.shards;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds shards and merges them. Each {@link IOException} from here has a message that is fit to show as it is. */
public final class Shards {
    private Shards() {}

    /** One whole pile for each command that was sharded, in an order that does not depend on that of the paths. */
    public static List<ShardMerger> merge(List<Path> filesOrFolders) throws IOException {
        List<ShardMerger> piles = new ArrayList<>();
        for (Path path : find(filesOrFolders)) {
            ShardFile file = ShardFile.read(path);
            List<ShardMerger> claiming =
                    piles.stream().filter(pile -> pile.claims(file)).toList();
            if (claiming.isEmpty()) {
                piles.add(new ShardMerger(file));
            } else {
                claiming.get(0).add(file);
            }
        }
        for (ShardMerger pile : piles) {
            pile.requireWhole();
        }
        piles.sort(Comparator.comparing(pile -> pile.plan().names().get(0)));
        return piles;
    }

    /** A file that is reached twice, as by its name and its folder's, is still one shard. */
    static List<Path> find(List<Path> filesOrFolders) throws IOException {
        Map<Path, Path> byRealPath = new LinkedHashMap<>();
        for (Path named : filesOrFolders) {
            if (!Files.exists(named)) {
                throw new IOException("there is no file or folder " + named);
            }
            if (!Files.isDirectory(named) && !Files.isRegularFile(named)) {
                throw new IOException(named + " is a pipe or a device, not a shard");
            }
            for (Path file : Files.isDirectory(named) ? under(named) : List.of(named)) {
                byRealPath.putIfAbsent(file.toRealPath(), file);
            }
        }
        if (byRealPath.isEmpty()) {
            throw new IOException("there are no shards in " + filesOrFolders.get(0) + "; --shard I/N writes files"
                    + " whose names end in " + ShardFormat.ENDING);
        }
        return List.copyOf(byRealPath.values());
    }

    private static List<Path> under(Path folder) throws IOException {
        Path real = folder.toRealPath();
        try (Stream<Path> paths = Files.walk(real)) {
            return paths.filter(path -> isShard(String.valueOf(path.getFileName())) && Files.isRegularFile(path))
                    .map(path -> folder.resolve(real.relativize(path)))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException failure) {
            throw new IOException("cannot search all of " + folder + "; check its permissions", failure);
        }
    }

    /** An archive made on macOS has a hidden twin of each file. */
    private static boolean isShard(String name) {
        return name.endsWith(ShardFormat.ENDING) && !name.startsWith(".");
    }
}
