package dev.lagbench.reports.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Small steps on folders, and words for their failures. */
public final class Folders {
    private Folders() {}

    /** A link to a folder will do, which {@link Files#createDirectories} alone refuses. */
    static void create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    /** A path that is free passes. */
    static void requireWritable(Path folder) throws AccessDeniedException {
        if (Files.exists(folder) && !Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
    }

    /** Deletes a folder of files, if there is one. JSON goes first, so that no search finds a report without its files. */
    static void deleteFlat(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            List<Path> files = new ArrayList<>(entriesOf(folder));
            files.sort(Comparator.comparing(file -> !file.toString().endsWith(".json")));
            for (Path file : files) {
                Files.delete(file);
            }
            Files.delete(folder);
        }
    }

    /** These exceptions name only a file, and leave the reason to their class. */
    public static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "no permission to write " + e.getMessage();
        }
        if (e instanceof FileAlreadyExistsException) {
            return e.getMessage() + " is in the way";
        }
        return e instanceof NoSuchFileException ? "cannot create " + e.getMessage() : String.valueOf(e.getMessage());
    }
}
