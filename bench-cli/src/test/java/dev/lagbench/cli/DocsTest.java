package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples of each page in order, in one empty folder.
 *
 * <p>A {@code yaml} block is a scenario that must pass. One whose first line is {@code # NAME.yaml} is saved under that
 * name for later blocks; a name that starts with an underscore is only saved. In an {@code sh} block, each line that
 * starts with {@code ./bench} must exit 0, or N if it ends with {@code # exits N}. A block with more after its
 * language, such as {@code yaml fragment}, is left alone. A {@code console} block is one such line after a
 * {@code $}, and then exactly what it prints; {@code -Dregenerate} rewrites that.
 */
class DocsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(yaml|sh|console)\n(.*?)^```");
    private static final Pattern FILE_NAME = Pattern.compile("# ([\\w./-]+\\.yaml)\n");
    private static final Pattern STATUS = Pattern.compile("# exits (\\d)");
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]*)#?([^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @TempDir
    Path folder;

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
            return Stream.concat(
                            Stream.of(Path.of("../README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesWork(Path page) throws Exception {
        assumeFalse(OS.WINDOWS.isCurrentOs(), "the examples are for a POSIX shell");
        for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
            if (block.group(1).equals("yaml")) {
                checkScenario(block.group(2));
                continue;
            }
            if (block.group(1).equals("console")) {
                checkTranscript(page, block.group(2));
                continue;
            }
            for (String line : block.group(2).replace("\\\n", "").lines().toList()) {
                if (line.startsWith("./bench ")) {
                    checkCommand(line);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
            }
        }
    }

    /** As GitHub makes them from headings. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(Files.readString(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private void checkScenario(String yaml) throws IOException {
        Matcher name = FILE_NAME.matcher(yaml);
        Bench bench = new Bench(folder);
        Path file = bench.write(name.lookingAt() ? name.group(1) : "example.yaml", yaml);
        if (!file.getFileName().toString().startsWith("_")) {
            Bench.Outcome outcome = bench.play("run", file);
            assertThat(outcome.status())
                    .as("%s%n%s%s", yaml, outcome.out(), outcome.err())
                    .isZero();
        }
    }

    private void checkTranscript(Path page, String shown) throws IOException, InterruptedException {
        String prompt = shown.lines().findFirst().orElseThrow();
        String real = prompt + "\n" + checkCommand(prompt.substring("$ ".length()));
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(page, Files.readString(page).replace(shown, real));
        } else {
            assertThat(shown).as("%s is stale; see docs/contributing.md", page).isEqualTo(real);
        }
    }

    /** A real shell reads the line, so its quoting and redirections are tested too. */
    private String checkCommand(String line) throws IOException, InterruptedException {
        String bench = "bench() { \"$JAVA_HOME/bin/java\" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 "
                + Main.class.getName() + " \"$@\"; }; ";
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", bench + line.replace("./bench ", "bench "))
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        Matcher status = STATUS.matcher(line);
        assertThat(process.waitFor())
                .as("%s%n%s", line, output)
                .isEqualTo(status.find() ? Integer.parseInt(status.group(1)) : 0);
        return output;
    }
}
