package dev.lagbench.scenarios.own;

import dev.lagbench.bridge.Program;
import dev.lagbench.bridge.game.ChildGameType;
import dev.lagbench.bridge.netcode.ChildNetcode;
import dev.lagbench.game.GameSettings;
import dev.lagbench.game.GameType;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenarios.recordings.ScenarioFolder;
import dev.lagbench.scenarios.yaml.OneLineText;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The keys under {@code game} and {@code netcode} that name a user's own code, and the loading of that code. */
public final class OwnCode {
    public static final Setting<Path> SOURCE = Setting.optional(
            "source", new CodePath("a .java file"), "Your own, as a Java file to compile. It runs as code.");
    static final Setting<String> CLASS = Setting.optional(
            "class", new OneLineText(1024), "Your own, as the full name of a Java class. It runs as code.");
    public static final Setting<List<Path>> CLASSPATH = Setting.optional(
            "classpath",
            new ListOf<>("classpath", new CodePath("a jar or a folder of classes"), 1000),
            "The jars and folders that 'class' or 'source' needs.");

    public static final Setting<List<String>> COMMAND = Setting.optional(
            "command",
            new ProgramCommand(),
            "Your own, as a program in any language, with its arguments. It runs as code.");
    public static final Setting<Path> FOLDER = Setting.optional(
            "folder",
            new CodePath("a folder"),
            "Where 'command' runs, in place of the folder of the file that names it.");

    /** Each of these picks the code, as a built-in's name does. */
    public static final List<Setting<?>> SELECTORS = List.of(SOURCE, CLASS, COMMAND);

    public static final Block BLOCK = Block.of(SOURCE, CLASS, CLASSPATH, COMMAND, FOLDER);

    private static final Map<List<?>, Object> LOADED = new ConcurrentHashMap<>();

    private OwnCode() {}

    /** The game or model that the values name with one of the {@link #SELECTORS}, or empty after a problem. */
    public static <T> Optional<T> load(Class<T> kind, Setting<?> selector, Values values, Reading reading) {
        try {
            T loaded = values.has(COMMAND) ? start(kind, values, reading) : loadJava(kind, values);
            if (loaded instanceof GameType game) {
                checkKeys(game);
            }
            return Optional.of(loaded);
        } catch (CompileErrors errors) {
            errors.problems().forEach(problem -> reading.problem(problem.origin(), problem.message()));
        } catch (BadValue bad) {
            reading.problem(values.origin(selector), selector.name() + ": " + bad.getMessage());
        }
        return Optional.empty();
    }

    /** A key that means something already would never reach the game. */
    private static void checkKeys(GameType game) {
        Block taken = GameSettings.common().and(BLOCK);
        for (Setting<?> own : game.settings().settings()) {
            if (taken.setting(own.name()).isPresent()
                    || Names.find(own.name(), List.of("name", "checks")).isPresent()) {
                throw new BadValue("every game has the setting '" + own.name() + "'; give yours another name");
            }
        }
    }

    private static <T> T start(Class<T> kind, Values values, Reading reading) {
        Path folder = folderOf(values, reading.service(ScenarioFolder.class).orElseThrow());
        List<String> command = values.get(COMMAND);
        return kind.cast(
                kind == NetcodeType.class
                        ? new ChildNetcode(new Program("netcode", command, folder))
                        : new ChildGameType(new Program("game", command, folder)));
    }

    /** Where a command runs. */
    public static Path folderOf(Values values, ScenarioFolder scenario) {
        return values.find(FOLDER).orElseGet(() -> scenario.resolve(".", values.origin(COMMAND)));
    }

    private static <T> T loadJava(Class<T> kind, Values values) {
        List<Path> classpath = values.find(CLASSPATH).orElse(List.of());
        List<?> versions = classpath.stream().map(OwnCode::version).toList();
        if (values.has(CLASS)) {
            String name = values.get(CLASS);
            return once(kind, List.of(name, versions), () -> JavaClasses.load(kind, name, classpath));
        }
        Path source = values.get(SOURCE);
        if (!source.toString().endsWith(".java") || !Files.isRegularFile(source)) {
            throw new BadValue("expected a .java file; a program in another language goes under 'command'");
        }
        return once(kind, List.of(version(source), versions), () -> JavaClasses.compile(kind, source, classpath));
    }

    /** However many scenarios and cases name the same code, one instance serves. No lock is held, as making it may hang. */
    private static <T> T once(Class<T> kind, List<?> identity, Supplier<T> make) {
        List<?> key = List.of(kind, identity);
        if (!LOADED.containsKey(key)) {
            LOADED.putIfAbsent(key, make.get());
        }
        return kind.cast(LOADED.get(key));
    }

    /** A file as it stands, so that one that has changed is loaded again. */
    private static List<?> version(Path file) {
        try {
            return List.of(file.toRealPath(), Files.size(file), Files.getLastModifiedTime(file));
        } catch (IOException failure) {
            throw new BadValue("cannot read " + file);
        }
    }

    /** The source files that are named. What is built from sources can differ between machines, so it is left out. */
    public static Stream<Path> sources(Values values, ScenarioFolder folder) {
        Stream<Path> scripts = values.find(COMMAND).orElse(List.of()).stream()
                .filter(word -> word.matches("[\\w ./-]+\\.([cm]?[jt]s|py|luau?)"))
                .map(word -> folderOf(values, folder).resolve(word))
                .filter(Files::isRegularFile);
        return Stream.concat(values.find(SOURCE).stream(), scripts);
    }

    /** The keys as the resolved scenario has them, with each path from the scenario's folder. */
    public static Map<String, Object> write(Values values, ScenarioFolder folder) {
        Map<String, Object> written = BLOCK.writeKeys(values);
        values.find(SOURCE).ifPresent(path -> written.put(SOURCE.name(), folder.nameOf(path)));
        values.find(CLASSPATH)
                .ifPresent(paths -> written.put(
                        CLASSPATH.name(), paths.stream().map(folder::nameOf).toList()));
        if (values.has(COMMAND)) {
            String name = folder.nameOf(folderOf(values, folder));
            written.compute(FOLDER.name(), (key, given) -> name.isEmpty() || name.equals(".") ? null : name);
        }
        return written;
    }
}
