package dev.lagbench.scenarios.programs;

import dev.lagbench.programs.LaunchCommand;
import dev.lagbench.programs.ProgramClock;
import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.Watch;
import dev.lagbench.programs.process.Variables;
import dev.lagbench.programs.real.RealClock;
import dev.lagbench.programs.virtual.NativePreload;
import dev.lagbench.programs.virtual.NodePreload;
import dev.lagbench.programs.virtual.Preload;
import dev.lagbench.programs.virtual.VirtualClock;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.scenarios.recordings.ScenarioFolder;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** A scenario's {@code programs}, once every layer is in place. */
public record ProgramsBlock(Values values, ScenarioFolder folder) {
    /** A setting of one of these names would change what every program inherits. */
    private static final List<String> SYSTEM = List.of("PATH", "HOME", "USER", "SHELL", "LANG", "TMPDIR", "PWD");

    /** Empty after a problem. {@code inFiles} is the block without the command line's changes. */
    public Optional<ProgramRuns> model(Optional<Values> inFiles, Reading reading) {
        int before = reading.problems().size();
        Optional<LaunchCommand> server = command(ProgramKeys.SERVER, reading);
        Optional<LaunchCommand> client = command(ProgramKeys.CLIENT, reading);
        List<Watch> watches = WatchKeys.read(values.get(WatchKeys.WATCH), reading);
        values.get(ProgramKeys.SETTINGS).keySet().forEach(name -> checkSetting(name, inFiles, reading));
        if (reading.problems().size() > before) {
            return Optional.empty();
        }
        OptionalInt port = values.get(ProgramKeys.SERVER).find(ProgramKeys.PORT).stream()
                .mapToInt(Double::intValue)
                .findFirst();
        Programs programs = new Programs(
                server.orElseThrow(),
                client.orElseThrow(),
                port,
                values.get(ProgramKeys.SETTINGS),
                watches,
                values.nanos(ProgramKeys.PATIENCE));
        ProgramClock clock = values.get(ProgramKeys.CLOCK).equals("real")
                ? new RealClock()
                : new VirtualClock(preload(ProgramKeys.SERVER), preload(ProgramKeys.CLIENT));
        return Optional.of(new ProgramRuns(programs, clock));
    }

    private Preload preload(Setting<Values> role) {
        Values keys = values.get(role);
        boolean node = keys.find(ProgramKeys.RUNTIME)
                .map("node"::equals)
                .orElse(keys.get(ProgramKeys.COMMAND).get(0).matches("(.*[/\\\\])?node(js)?(\\.exe)?"));
        return node ? new NodePreload() : new NativePreload();
    }

    private void checkSetting(String name, Optional<Values> inFiles, Reading reading) {
        Origin origin = values.origin(ProgramKeys.SETTINGS);
        String variable = name.toUpperCase(Locale.ROOT);
        Set<String> declared = inFiles.orElse(values).get(ProgramKeys.SETTINGS).keySet();
        if (Variables.OWN.contains(variable) || SYSTEM.contains(variable)) {
            reading.problem(
                    origin, "settings: $" + variable + " already has a meaning; give '" + name + "' another name");
        } else if (!declared.contains(name)) {
            // No program would read a misspelt one, and every value would seem as good as any other.
            reading.problem(
                    origin,
                    declared.isEmpty()
                            ? "settings: give '" + name + "' a value in the scenario's programs.settings first"
                            : "settings: " + Names.unknown("setting", name, declared));
        }
    }

    private Optional<LaunchCommand> command(Setting<Values> role, Reading reading) {
        Values keys = values.get(role);
        if (!keys.has(ProgramKeys.COMMAND)) {
            reading.problem(
                    values.origin(role),
                    "programs: give the " + role.name() + "'s command, as in " + role.name() + ": { command: [node, "
                            + role.name() + ".js, $PORT] }");
            return Optional.empty();
        }
        checkVariables(keys, reading);
        Path where = OwnCode.folderOf(keys, folder).toAbsolutePath().normalize();
        if (!Files.isDirectory(where)) {
            reading.problem(keys.origin(OwnCode.FOLDER), "folder: " + where + " is not a folder");
        }
        return Optional.of(new LaunchCommand(
                keys.get(ProgramKeys.COMMAND),
                where,
                keys.get(ProgramKeys.ENV),
                keys.find(ProgramKeys.READY).orElse(null)));
    }

    /** A name that is nearly one of ours is a slip, and any other may be meant for a shell. */
    private void checkVariables(Values keys, Reading reading) {
        List<String> known = new ArrayList<>(Variables.OWN);
        values.get(ProgramKeys.SETTINGS).keySet().forEach(name -> known.add(name.toUpperCase(Locale.ROOT)));
        Map<String, String> env = keys.get(ProgramKeys.ENV);
        Stream.concat(keys.get(ProgramKeys.COMMAND).stream(), env.values().stream())
                .flatMap(Variables::usedIn)
                .filter(name ->
                        name.length() > 2 && !known.contains(name) && !SYSTEM.contains(name) && !env.containsKey(name))
                .distinct()
                .forEach(name -> Names.find(name, known)
                        .or(() -> Names.nearest(name, known))
                        .ifPresent(meant -> reading.problem(
                                keys.origin(ProgramKeys.COMMAND),
                                "there is no variable $" + name + "; did you mean $" + meant + "?")));
    }

    /** The keys as the resolved scenario has them, with each path from the scenario's folder. */
    public Map<String, Object> written() {
        Map<String, Object> written = ProgramKeys.BLOCK.writeKeys(values);
        for (Setting<Values> role : List.of(ProgramKeys.SERVER, ProgramKeys.CLIENT)) {
            Map<String, Object> keys = PlainSettings.keys(Objects.requireNonNull(written.get(role.name())));
            keys.remove(OwnCode.FOLDER.name());
            keys.putAll(OwnCode.write(values.get(role), folder));

            written.put(role.name(), keys);
        }
        return written;
    }

    /** The scripts that the commands name. */
    public List<Path> sources() {
        return Stream.of(ProgramKeys.SERVER, ProgramKeys.CLIENT)
                .flatMap(role -> OwnCode.sources(values.get(role), folder))
                .distinct()
                .toList();
    }
}
