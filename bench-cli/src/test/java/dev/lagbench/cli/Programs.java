package dev.lagbench.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Where the tests' programs are, and whether what runs them is installed. */
public final class Programs {
    public static final Path FOLDER = Path.of("src/test/resources/programs").toAbsolutePath();
    public static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();

    private Programs() {}

    public static void need(String executable) {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .flatMap(folder -> Stream.of(Path.of(folder, executable), Path.of(folder, executable + ".exe")))
                        .anyMatch(Files::isExecutable),
                executable + " is not on the PATH");
    }
}
