package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Puts a program that uses glibc on the virtual clock. */
public final class NativePreload implements Preload {
    private static final Set<String> PROCESSORS = Set.of("amd64", "aarch64");

    /** Without these, a runtime stops its threads with signals, or waits in a way that the library cannot see. */
    private static final Map<String, String> RUNTIME_SETTINGS =
            Map.of("MONO_THREADS_SUSPEND", "coop", "UV_USE_IO_URING", "0");

    @Override
    public void prepare(ProcessBuilder builder) throws IOException {
        if (!System.getProperty("os.name").equals("Linux") || !PROCESSORS.contains(System.getProperty("os.arch"))) {
            throw refusal("programs other than Node need Linux on x86-64 or 64-bit Arm");
        }
        Executable.check(builder);
        Map<String, String> environment = builder.environment();
        Path library = NativeLibrary.built(environment);
        environment.merge(
                "LD_PRELOAD", library.toString(), (users, ours) -> users.isBlank() ? ours : ours + ":" + users);
        RUNTIME_SETTINGS.forEach(environment::putIfAbsent);
    }

    static CodeFailure refusal(String reason) {
        return new CodeFailure(reason + ". The real clock has no such need: use 'clock: real'.");
    }
}
