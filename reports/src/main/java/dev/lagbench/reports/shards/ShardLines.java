package dev.lagbench.reports.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;

/** The values in a shard's file, one by one. Where the file is not as it was written, they end too soon. */
final class ShardLines implements AutoCloseable {
    private static final int LONGEST_HEADER = 4096;

    private final BufferedReader lines;
    private final CRC32 seal = new CRC32();

    ShardLines(InputStream packed) throws IOException {
        lines = new BufferedReader(new InputStreamReader(new GZIPInputStream(packed, 1 << 16), UTF_8));
    }

    /** Another kind of archive may hold one line that outgrows the heap. */
    void requireShortLine() throws IOException {
        lines.mark(LONGEST_HEADER);
        for (int length = 1; lines.read() != '\n'; length++) {
            if (length == LONGEST_HEADER) {
                throw new EOFException();
            }
        }
        lines.reset();
    }

    <T> T next(Class<T> type) throws IOException {
        String line = lines.readLine();
        if (line == null) {
            throw new EOFException();
        }
        byte[] bytes = line.getBytes(UTF_8);
        seal.update(bytes);
        return ShardFormat.JSON.readValue(bytes, type);
    }

    /** Checks the last line's checksum and, by reading to the end, gzip's. */
    void requireEnd() throws IOException {
        if (!Long.toString(seal.getValue()).equals(lines.readLine()) || lines.read() >= 0) {
            throw new EOFException();
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
