package dev.lagbench.scenarios.own;

import dev.lagbench.game.GameType;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.mozilla.universalchardet.ReaderFactory;

/** Compiles a user's file in memory, with the files beside it that it uses. */
final class JavaSources {
    private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-nowarn", "-Xprefer:source");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\h*package\\s+([\\w.]+)\\s*;");

    private JavaSources() {}

    /** The bytes of each class, by name. Throws {@link CompileErrors}. */
    static Map<String, byte[]> compile(Path source, List<Path> classpath) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        try (StandardJavaFileManager disk =
                compiler.getStandardFileManager(said, Locale.ROOT, StandardCharsets.UTF_8)) {
            Text text = new Text(source, Text.read(source));
            disk.setLocationFromPaths(StandardLocation.CLASS_PATH, withTheBench(classpath));
            disk.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(root(source, text.text)));
            Memory memory = new Memory(disk);
            if (!compiler.getTask(Writer.nullWriter(), memory, said, OPTIONS, null, List.of(text))
                    .call()) {
                throw new CompileErrors(errors(said));
            }
            Map<String, byte[]> classes = new LinkedHashMap<>();
            memory.classes.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
            return classes;
        } catch (IOException | URISyntaxException failure) {
            throw new BadValue("cannot be compiled: " + failure.getMessage());
        }
    }

    private static List<Path> withTheBench(List<Path> classpath) throws URISyntaxException {
        List<Path> all = new ArrayList<>();
        all.add(Path.of(GameType.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()));
        all.addAll(classpath);
        Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path", ""))
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> all.add(Path.of(entry)));
        return all;
    }

    /** The folder that packages start from, or the file's own where it does not lie as its package says. */
    private static Path root(Path source, String text) {
        Path folder = source.resolveSibling("");
        Matcher declared = PACKAGE.matcher(text);
        if (declared.find()) {
            Path nesting = Path.of(declared.group(1).replace('.', '/'));
            if (folder.toAbsolutePath().normalize().endsWith(nesting)) {
                return folder.resolve("../".repeat(nesting.getNameCount())).normalize();
            }
        }
        return folder;
    }

    private static List<Problem> errors(DiagnosticCollector<JavaFileObject> said) throws IOException {
        List<Problem> problems = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> each : said.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR) {
                String message = each.getMessage(Locale.ROOT).replaceAll("\\s*\\R\\s*", "; ");
                problems.add(
                        new Problem(origin(each), message.replaceAll(" +", " ").replace(";;", ";")));
            }
        }
        return problems;
    }

    private static Origin origin(Diagnostic<? extends JavaFileObject> error) throws IOException {
        JavaFileObject file = error.getSource();
        if (file == null || error.getPosition() == Diagnostic.NOPOS) {
            return Origin.of(file == null ? "javac" : file.getName());
        }
        // The compiler's own column counts a tab as eight.
        String text = file.getCharContent(true).toString();
        int at = (int) Math.min(error.getPosition(), text.length());
        int start = Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
        String line = text.substring(start).lines().findFirst().orElse("");
        return new Origin(file.getName(), (int) error.getLineNumber(), at - start + 1, line);
    }

    /** The user's file, decoded as a scenario is, since the compiler refuses a byte order mark. */
    private static final class Text extends SimpleJavaFileObject {
        private final Path path;
        private final String text;

        Text(Path path, String text) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        static String read(Path path) throws IOException {
            try (Reader reader = ReaderFactory.createBufferedReader(Files.readAllBytes(path), StandardCharsets.UTF_8)) {
                StringWriter text = new StringWriter();
                reader.transferTo(text);
                return text.toString();
            }
        }

        @Override
        public String getName() {
            return path.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private static final class Memory extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

        Memory(JavaFileManager disk) {
            super(disk);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:///" + classes.size() + kind.extension), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
