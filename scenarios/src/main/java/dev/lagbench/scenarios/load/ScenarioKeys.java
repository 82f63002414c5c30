package dev.lagbench.scenarios.load;

import dev.lagbench.analysis.hunt.Bounds;
import dev.lagbench.game.GameSettings;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Rules;
import dev.lagbench.link.config.Network;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenario.PlayerSettings;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.scenarios.programs.ProgramKeys;
import dev.lagbench.scenarios.yaml.OneLineText;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;

/** The keys at the top of a scenario, and those of a player group. Some depend on the model and the game. */
public final class ScenarioKeys {
    static final int MOST_PLAYERS = 10_000;
    public static final String NETCODE = "netcode";
    public static final String GAME = "game";
    static final String PLAYERS = "players";
    static final String TIMELINE = "timeline";

    static final Setting<String> EXTENDS = Setting.optional(
            "extends",
            new OneLineText(4096),
            "A file to start from, relative to this one, or the name of a bundled scenario.");
    static final Setting<String> NAME = Setting.optional(
            "name", new OneLineText(255), "Names the report and its folder. By default, the file's name.");
    static final Setting<Double> DURATION = Setting.of(
            "duration", Amount.time(Nanos.MILLI, 30 * Nanos.DAY), (double) Nanos.MINUTE, "How long the players play.");
    static final Setting<Double> RUNS = Setting.of("runs", Amount.count(1, 1e6), 20.0, "Independent repeats.");
    // A double holds every whole number up to here exactly.
    static final Setting<Double> SEED = Setting.of(
            "seed", Amount.count(-9e15, 9e15), 1.0, "Decides every random draw: the same seed gives the same results.");
    static final Setting<Network> NETWORK = Setting.of(
            "network", Network.TYPE, Network.NONE, "The link of each player. Every key applies to each direction.");
    static final Setting<ExpectationLines> EXPECT = Setting.of(
            "expect",
            ExpectationLines.TYPE,
            ExpectationLines.NONE,
            "What must hold, over all runs pooled. Inherited lines still count.");

    static final Setting<GateMargins> GATE = Setting.of(
            "gate",
            GateMargins.TYPE,
            GateMargins.NONE,
            "How much worse than its baseline each metric may get. By default, 5% for each fault, cost and sign of progress.");

    static final Setting<String> GROUP_NAME = Setting.optional(
            "name", new OneLineText(64), "Names the group in reports, in the timeline and in dotted paths.");
    static final Setting<Double> COUNT =
            Setting.of("count", Amount.count(1, MOST_PLAYERS), 1.0, "Players in the group.");
    static final Setting<Network> GROUP_NETWORK =
            Setting.optional("network", Network.PARTIAL, "Keys laid over the scenario's network, for this group.");
    static final Setting<ExpectationLines> GROUP_EXPECT =
            Setting.of("expect", ExpectationLines.TYPE, ExpectationLines.NONE, "What must hold for this group alone.");

    static final List<String> NAMES = List.of(
            EXTENDS.name(),
            NAME.name(),
            DURATION.name(),
            RUNS.name(),
            SEED.name(),
            NETWORK.name(),
            NETCODE,
            GAME,
            ProgramKeys.PROGRAMS.name(),
            PLAYERS,
            TIMELINE,
            EXPECT.name(),
            GATE.name(),
            Bounds.SETTING.name());

    private ScenarioKeys() {}

    static Setting<Values> game(GameType game) {
        return Setting.of(GAME, GameSettings.of(game), "The game, and its settings.");
    }

    static Setting<Values> netcode(NetcodeType model, Rules rules) {
        return Setting.of(NETCODE, model.block(rules), "The netcode model, and its settings.");
    }

    static Setting<List<Values>> players(NetcodeType model, Rules rules) {
        Block group = Block.of(GROUP_NAME, COUNT, GROUP_NETWORK)
                .and(model instanceof ProgramModel ? ofPrograms(rules) : PlayerSettings.block(rules))
                .and(groupNetcode(model))
                .and(List.of(GROUP_EXPECT))
                .nesting(GROUP_NETWORK.name(), Network.BLOCK)
                .suchAs("players: [{ count: 4 }]");
        return Setting.of(
                PLAYERS,
                new ListOf<>("group", group, 100),
                List.of(model.serverless() ? Values.NONE.with(COUNT, 2.0) : Values.NONE),
                "Groups of players. By default, one player with the game's own script, or two peers.");
    }

    private static Block groupNetcode(NetcodeType model) {
        Block keys = model.groupSettings();
        return keys.settings().isEmpty()
                ? Block.of()
                        .advising(key -> Names.find(key, List.of(NETCODE))
                                .map(found -> "all players share the settings of '" + model.name()
                                        + "'. Under 'peer', a group can have its own input_delay"))
                : Block.of(PlayerSettings.netcode(keys)).nesting(NETCODE, keys);
    }

    private static Block ofPrograms(Rules rules) {
        return Block.of(PlayerSettings.CLOCK)
                .advising(key -> PlayerSettings.block(rules)
                        .setting(key)
                        .map(found -> "under 'programs' the client program does the playing"));
    }

    static Setting<List<Values>> timeline(NetcodeType model, Rules rules, List<String> groups, int players) {
        return Setting.of(
                TIMELINE,
                new ListOf<>("timeline entry", TimelineSettings.block(model, rules, groups, players), 1000),
                List.of(),
                "Changes of network, and events, at given times.");
    }

    /** The keys that stand for one scenario, in the order that it is written. {@code played} say what plays it. */
    static Block all(List<Setting<?>> played, Setting<?> players, Setting<?> timeline) {
        return Block.of(EXTENDS, NAME, DURATION, RUNS, SEED, NETWORK)
                .and(played)
                .and(List.of(players, timeline, EXPECT, GATE, Bounds.SETTING));
    }

    /** Every key for a model and a game, where no scenario says what groups there are. */
    static Block all(NetcodeType model, Rules rules) {
        return all(
                List.of(
                        Setting.of(
                                NETCODE,
                                model.block(rules).and(OwnCode.BLOCK),
                                netcode(model, rules).help()),
                        Setting.of(
                                GAME,
                                GameSettings.of(rules.type()).and(OwnCode.BLOCK),
                                game(rules.type()).help()),
                        ProgramKeys.PROGRAMS),
                players(model, rules),
                timeline(model, rules, List.of(), MOST_PLAYERS));
    }

    /** A message for a key at the top that belongs one level down, as lost indentation leaves it. */
    static Optional<String> misplaced(String key) {
        Optional<String> parent = Network.BLOCK
                .setting(key)
                .map(setting -> NETWORK.name())
                .or(() -> Registry.MODELS.stream()
                        .flatMap(model ->
                                model.block(Registry.defaultRules(Registry.DEFAULT_GAME)).setting(key).stream())
                        .findFirst()
                        .map(setting -> NETCODE))
                .or(() -> PlayerSettings.block(Registry.defaultRules(Registry.DEFAULT_GAME))
                        .and(List.of(COUNT))
                        .setting(key)
                        .map(setting -> PLAYERS));
        return parent.map(name -> "unknown key '" + key + "' here; it belongs under '" + name + "', as " + name
                + (name.equals(PLAYERS) ? ".1." : ".") + key);
    }
}
