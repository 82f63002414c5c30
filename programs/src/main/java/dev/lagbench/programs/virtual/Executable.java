package dev.lagbench.programs.virtual;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells from a program's ELF headers whether the native preload would have any hold on it. */
final class Executable {
    /** Linkers put the program headers, the loader's name and the notes at the start of the file. */
    private static final int START_BYTES = 1 << 16;

    private static final String MAGIC = "\177ELF";
    private static final int CLASS_AT = 4;
    private static final int CLASS_64 = 2;
    private static final int HEADERS_AT = 0x20;
    private static final int HEADER_COUNT_AT = 0x38;
    private static final int HEADER_BYTES = 0x38;
    private static final int PT_INTERP = 3;

    /** The type and the name of the note that holds Go's build id. */
    private static final String GO_NOTE = "\4\0\0\0Go\0\0";

    private Executable() {}

    /** A script, or a file that cannot be found or read, is left to start or fail by itself. */
    static void check(ProcessBuilder builder) throws IOException {
        Optional<Path> file = find(builder);
        if (file.isEmpty()) {
            return;
        }
        byte[] start;
        try (InputStream in = Files.newInputStream(file.get())) {
            start = in.readNBytes(START_BYTES);
        }
        String text = new String(start, ISO_8859_1);
        if (!text.startsWith(MAGIC) || start.length < HEADER_COUNT_AT + Short.BYTES) {
            return;
        }
        if (start[CLASS_AT] != CLASS_64) {
            throw NativePreload.refusal("it is a 32-bit program, and the preload needs a 64-bit one");
        }
        if (text.contains(GO_NOTE)) {
            throw NativePreload.refusal(
                    "it is a Go program, and the preload needs one that makes its calls through glibc");
        }
        if (isStatic(ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN))) {
            throw NativePreload.refusal("it is a static program, and the preload needs one that loads glibc");
        }
        if (text.contains("/ld-musl-")) {
            throw NativePreload.refusal("it uses musl, and the preload needs glibc");
        }
    }

    private static boolean isStatic(ByteBuffer start) {
        long at = start.getLong(HEADERS_AT);
        for (int left = Short.toUnsignedInt(start.getShort(HEADER_COUNT_AT)); left > 0; left--) {
            if (at < 0 || at > start.limit() - HEADER_BYTES || start.getInt((int) at) == PT_INTERP) {
                return false;
            }
            at += HEADER_BYTES;
        }
        return true;
    }

    private static Optional<Path> find(ProcessBuilder builder) {
        String name = builder.command().get(0);
        Path folder = Optional.ofNullable(builder.directory()).map(File::toPath).orElse(Path.of(""));
        String places = name.contains("/") ? "" : builder.environment().getOrDefault("PATH", "");
        return Stream.of(places.split(":", -1))
                .map(place -> folder.resolve(place).resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file) && Files.isReadable(file))
                .findFirst();
    }
}
