package dev.lagbench.reports.store;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.reports.Slug;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A folder of {@link BaselineFile}s, which may hold the user's other files too. An update is written aside, and one
 * rename makes it pending. Readers lay a pending update over the folder, so whenever it is cut short they meet all of
 * the old baseline or all of the new. Updates take turns under a lock. Readers take none, since their folder may be
 * read-only, and read again if it changed under them. Each {@link IOException} from here has a message that is fit to show.
 */
public final class BaselineFolder {
    static final String PENDING = ".lagbench-update";

    private static final String LOCK = ".lagbench-update.lock";
    private static final int MOST_READS = 1000;
    private static final String ENDING = ".json";

    private final Path folder;
    private final Map<String, String> staged = new TreeMap<>();

    public BaselineFolder(Path folder) {
        this.folder = folder;
    }

    public static String fileOf(String scenario) {
        return Slug.of(scenario) + ENDING;
    }

    /** Every baseline, by file name. The files of these scenarios must be sound; any other may be the user's own. */
    public Map<String, BaselineFile> read(List<String> scenarios) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException("the baseline " + folder + " is a file; --baseline takes a folder");
        }
        Set<String> needed = scenarios.stream().map(BaselineFolder::fileOf).collect(Collectors.toSet());
        for (int reads = 0; reads < MOST_READS; reads++) {
            Optional<List<Object>> before = versions();
            try {
                Map<String, BaselineFile> found = readOnce(needed);
                if (isStill(before)) {
                    return found;
                }
            } catch (IOException failure) {
                if (isStill(before)) {
                    throw failure;
                }
            }
        }
        throw new IOException("cannot read the baseline " + folder + ": its files keep changing");
    }

    private boolean isStill(Optional<List<Object>> before) throws IOException {
        return before.isPresent() && before.equals(versions());
    }

    /** What tells each file from one that replaces it. Empty where a file went while they were being listed. */
    private Optional<List<Object>> versions() throws IOException {
        List<Object> versions = new ArrayList<>();
        try {
            for (Path place : List.of(folder, folder.resolve(PENDING))) {
                for (Path file : filesIn(place)) {
                    BasicFileAttributes of =
                            Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    versions.add(Arrays.asList(file, of.fileKey(), of.lastModifiedTime(), of.size()));
                }
            }
            return Optional.of(versions);
        } catch (NoSuchFileException moved) {
            return Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw cannotList(e);
        }
    }

    private IOException cannotList(Exception e) {
        return new IOException("cannot list the baseline " + folder, e);
    }

    private Map<String, BaselineFile> readOnce(Set<String> needed) throws IOException {
        Map<String, BaselineFile> found = new TreeMap<>();
        for (Map.Entry<String, Path> file : files().entrySet()) {
            try {
                BaselineFile read = BaselineFile.read(file.getValue());
                if (needed.contains(file.getKey())
                        || file.getKey().equals(fileOf(read.baseline().name()))) {
                    found.put(file.getKey(), read);
                }
            } catch (IOException unsound) {
                if (needed.contains(file.getKey())) {
                    throw new IOException(
                            unsound.getMessage() + ". It is left as it is; to start afresh, delete it and"
                                    + " run with --update-baseline",
                            unsound);
                }
            }
        }
        return found;
    }

    private Map<String, Path> files() throws IOException {
        Map<String, Path> files = new TreeMap<>();
        try {
            filesIn(folder).forEach(file -> files.put(nameOf(file), file));
            for (Path file : filesIn(folder.resolve(PENDING))) {
                files.put(nameOf(file), file);
                if (isRemoval(file)) {
                    files.remove(nameOf(file));
                }
            }
        } catch (IOException e) {
            throw cannotList(e);
        }
        return files;
    }

    public void put(BaselineFile file, List<GatedStatistic> guards) {
        staged.put(fileOf(file.baseline().name()), file.text(guards));
    }

    /** Takes a name that {@link #read} gave. */
    public void remove(String fileName) {
        staged.put(fileName, "");
    }

    /** Finds, before anything runs, that an update would not be allowed. */
    public void checkWritable() throws IOException {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            Folders.requireWritable(existing);
        } catch (IOException e) {
            throw cannotUpdate(e);
        }
    }

    private IOException cannotUpdate(IOException e) {
        return new IOException("cannot update the baseline " + folder + ": " + Folders.reason(e), e);
    }

    /** Makes every {@link #put} and {@link #remove} at once, after any update that is under way. */
    @SuppressWarnings("try") // The lock is only held.
    public void commit() throws IOException {
        try {
            Folders.create(folder);
            synchronized (BaselineFolder.class) {
                try (TransientLock turn = TransientLock.acquire(folder.resolve(LOCK))) {
                    makePending();
                    finishPending();
                }
            }
        } catch (IOException e) {
            throw cannotUpdate(e);
        }
    }

    void makePending() throws IOException {
        finishPending();
        for (Path entry : Folders.entriesOf(folder)) {
            // An interrupted update leaves this, and an earlier release put a number after the name.
            if (nameOf(entry).matches(Pattern.quote(AtomicWriter.NEW) + "\\d*")) {
                Folders.deleteFlat(entry);
            }
        }
        try (AtomicWriter update = new AtomicWriter(folder.resolve(PENDING), folder.resolve(AtomicWriter.NEW))) {
            update.writeFolder(FileText.each(staged), true);
            update.commit();
        }
    }

    private void finishPending() throws IOException {
        for (Path file : filesIn(folder.resolve(PENDING))) {
            Path target = folder.resolve(nameOf(file));
            if (isRemoval(file)) {
                Files.deleteIfExists(target);
                Files.delete(file);
            } else {
                Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        Folders.deleteFlat(folder.resolve(PENDING));
    }

    private static boolean isRemoval(Path pending) throws IOException {
        return Files.size(pending) == 0;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        return Files.isDirectory(folder)
                ? Folders.entriesOf(folder).stream()
                        .filter(file -> nameOf(file).endsWith(ENDING))
                        .toList()
                : List.of();
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
