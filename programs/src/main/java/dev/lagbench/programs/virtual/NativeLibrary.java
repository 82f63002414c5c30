package dev.lagbench.programs.virtual;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import dev.lagbench.bridge.ErrorStream;
import dev.lagbench.bridge.TemporaryFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Builds the native preload from the sources in the jar, once, into a cache that only the user can write to. */
final class NativeLibrary {
    static final List<String> SOURCES = List.of(
            "preload.h",
            "addresses.c",
            "children.c",
            "clocks.c",
            "confine.c",
            "connections.c",
            "fortified.c",
            "io.c",
            "locks.c",
            "names.c",
            "options.c",
            "process.c",
            "random.c",
            "sockets.c",
            "step.c",
            "syscalls.c",
            "tcp.c",
            "threads.c",
            "timers.c",
            "turns.c",
            "udp.c",
            "unsupported.c",
            "waits.c");

    private static final List<String> FLAGS =
            List.of("-std=gnu11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-pthread", "-ldl");
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final int COMPILER_LINES = 5;

    private NativeLibrary() {}

    /** The program's environment names the compiler and the cache. */
    static synchronized Path built(Map<String, String> environment) throws IOException {
        String named = environment.getOrDefault("CC", "").strip();
        List<String> command = new ArrayList<>(List.of((named.isEmpty() ? "cc" : named).split("\\s+")));
        SOURCES.stream().filter(name -> name.endsWith(".c")).forEach(command::add);
        command.addAll(FLAGS);
        StringBuilder key = new StringBuilder(System.getProperty("os.arch")).append(command);
        for (String name : SOURCES) {
            key.append(source(name));
        }
        Path library =
                cache(environment).resolve(UUID.nameUUIDFromBytes(key.toString().getBytes(UTF_8)) + ".so");
        if (!Files.exists(library)) {
            build(command, library);
        }
        return library;
    }

    private static String source(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(NativeLibrary.class.getResourceAsStream("native/" + name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static Path cache(Map<String, String> environment) throws IOException {
        Path base = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        Path cache = (base.isAbsolute() ? base : home.resolve(".cache"))
                .resolve("lagbench-native")
                .toAbsolutePath();
        String wayOut = ". Set XDG_CACHE_HOME to another folder";
        if (cache.toString().contains(" ") || cache.toString().contains(":")) {
            throw NativePreload.refusal(
                    "nothing can be preloaded from " + cache + ", which has a space or a colon" + wayOut);
        }
        try {
            Files.createDirectories(cache, PosixFilePermissions.asFileAttribute(PRIVATE));
        } catch (IOException failed) {
            throw NativePreload.refusal("the cache " + cache + " could not be made" + wayOut);
        }
        long owner = Integer.toUnsignedLong((Integer) Files.getAttribute(cache, "unix:uid"));
        if (owner != new UnixSystem().getUid()
                || !Files.getPosixFilePermissions(cache).equals(PRIVATE)) {
            throw NativePreload.refusal("the cache " + cache + " has to be yours alone, with mode 700" + wayOut);
        }
        return cache;
    }

    /** The library appears whole or not at all, so several benches can build it at once. */
    private static void build(List<String> command, Path library) throws IOException {
        Path folder = TemporaryFolder.create("");
        Path partial = library.resolveSibling(UUID.randomUUID() + ".partial");
        try {
            for (String name : SOURCES) {
                Files.writeString(folder.resolve(name), source(name));
            }
            command.addAll(List.of("-o", partial.toString()));
            compile(new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true));
            Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
            TemporaryFolder.remove(folder);
        }
    }

    private static void compile(ProcessBuilder builder) throws IOException {
        String name = "'" + ErrorStream.plain(builder.command().get(0)) + "'";
        Process compiler;
        try {
            compiler = builder.start();
        } catch (IOException missing) {
            throw NativePreload.refusal(
                    "it needs a C compiler, and " + name + " could not start. Install one, or name it in CC");
        }
        compiler.getOutputStream().close();
        String said = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        if (compiler.onExit().join().exitValue() != 0) {
            String first =
                    said.lines().limit(COMPILER_LINES).map(ErrorStream::plain).collect(Collectors.joining(" "));
            throw NativePreload.refusal(name
                    + " could not build the preload, which needs glibc 2.30 or later and its headers (" + first + ")");
        }
    }
}
