package dev.lagbench.reports.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A lock between processes whose file is gone afterwards, for a folder that users commit. The system frees the lock of
 * a process that is killed, and the next holder removes its file. Threads of one process must take turns by other means.
 */
final class TransientLock implements Closeable {
    private final Path file;
    private final FileChannel locked;
    /** Kept open, since closing any channel to a file frees the process's lock on it. */
    private final FileChannel reopened;

    private TransientLock(Path file, FileChannel locked, FileChannel reopened) {
        this.file = file;
        this.locked = locked;
        this.reopened = reopened;
    }

    /** Waits for the lock. The file that it waited on may have been deleted meanwhile, and then it starts again. */
    static TransientLock acquire(Path file) throws IOException {
        while (true) {
            FileChannel locked = open(file);
            FileChannel reopened = null;
            boolean held = false;
            try {
                locked.lock();
                reopened = open(file);
                held = isLockedByThisProcess(reopened);
                if (held) {
                    return new TransientLock(file, locked, reopened);
                }
            } finally {
                if (!held) {
                    locked.close();
                    if (reopened != null) {
                        reopened.close();
                    }
                }
            }
        }
    }

    private static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Java has no other way to tell that two open channels lead to one file. */
    private static boolean isLockedByThisProcess(FileChannel channel) throws IOException {
        try {
            channel.tryLock();
            return false;
        } catch (OverlappingFileLockException sameFile) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        try (locked;
                reopened) {
            Files.deleteIfExists(file);
        }
    }
}
