package dev.lagbench.scenarios.programs;

import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The keys under {@code programs}. */
public final class ProgramKeys {
    static final Setting<String> CLOCK = Setting.of(
            "clock",
            Choice.of("clock", List.of("virtual", "real")),
            "virtual",
            "The virtual clock is fast and repeats itself; the real one runs any program.");
    static final Setting<String> RUNTIME = Setting.optional(
            "runtime",
            Choice.of("runtime", List.of("node", "native")),
            "How it is put on the virtual clock. By default, node if the command is node, and otherwise native.");

    static final Setting<List<String>> COMMAND =
            Setting.optional("command", OwnCode.COMMAND.type(), "The program and its arguments. No shell reads them.");
    static final Setting<Map<String, String>> ENV =
            Setting.of("env", new NamedTexts("a variable", false), Map.of(), "More variables for its environment.");
    static final Setting<Pattern> READY = Setting.optional(
            "ready", new RegularExpression(), "A pattern for the line that it prints when it is ready.");
    static final Setting<Double> PORT =
            Setting.optional("port", Amount.count(1, 65_535), "The port of a server that cannot be told one in $PORT.");

    private static final Block PROGRAM =
            Block.of(COMMAND, OwnCode.FOLDER, ENV, READY, RUNTIME).suchAs("{ command: [node, game.js] }");

    static final Setting<Values> SERVER =
            Setting.of("server", PROGRAM.and(List.of(PORT)), "The server. One is started for each run.");
    static final Setting<Values> CLIENT = Setting.of("client", PROGRAM, "The client. One is started for each player.");
    static final Setting<Map<String, String>> SETTINGS = Setting.of(
            "settings",
            new NamedTexts("a setting", true),
            Map.of(),
            "Your own settings. Each program gets them in capitals, as variables.");
    static final Setting<Double> PATIENCE = Setting.of(
            "patience",
            Amount.time(100 * Nanos.MILLI, 60 * Nanos.MINUTE),
            30.0 * Nanos.SECOND,
            "How long a program may take to get ready, and traffic to resume after play.");

    static final Block BLOCK = Block.of(CLOCK, SERVER, CLIENT, SETTINGS, WatchKeys.WATCH, PATIENCE)
            .nesting(CLIENT.name(), PROGRAM)
            .suchAs("programs: { server: { command: [...] }, client: { command: [...] } }");

    public static final Setting<Values> PROGRAMS = Setting.optional(
            "programs",
            BLOCK,
            "Your own server and client programs, in place of 'netcode' and 'game'. They run as code.");

    private ProgramKeys() {}
}
