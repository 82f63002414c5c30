package dev.lagbench.scenarios.load;

import static dev.lagbench.scenarios.load.ScenarioKeys.DURATION;
import static dev.lagbench.scenarios.load.ScenarioKeys.EXPECT;
import static dev.lagbench.scenarios.load.ScenarioKeys.GAME;
import static dev.lagbench.scenarios.load.ScenarioKeys.GROUP_EXPECT;
import static dev.lagbench.scenarios.load.ScenarioKeys.NAME;
import static dev.lagbench.scenarios.load.ScenarioKeys.NETCODE;
import static dev.lagbench.scenarios.load.ScenarioKeys.NETWORK;
import static dev.lagbench.scenarios.load.ScenarioKeys.RUNS;
import static dev.lagbench.scenarios.load.ScenarioKeys.SEED;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.hunt.Bounds;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.GameSettings;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Rules;
import dev.lagbench.link.config.Network;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.ScriptArguments;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenario.WorkLimit;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.scenarios.programs.ProgramKeys;
import dev.lagbench.scenarios.programs.ProgramsBlock;
import dev.lagbench.scenarios.recordings.ScenarioFolder;
import dev.lagbench.scenarios.recordings.TraceFiles;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.watchdog.Watchdog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives one scenario's layers their types. The order matters: the tick rate gives {@code 17 ticks} a length, the game
 * declares what the netcode and the scripts can name, and the groups are what the timeline can.
 */
public final class ScenarioLoader {
    private static final VariantBlock<NetcodeType> MODELS = VariantBlock.of(
            NETCODE, "model", "model", NetcodeType.class, Registry.MODELS, NetcodeType::name, Registry.DEFAULT_MODEL);
    private static final VariantBlock<GameType> GAMES = VariantBlock.of(
            GAME, "name", "game", GameType.class, Registry.GAMES, GameType::name, Registry.DEFAULT_GAME);

    private final Source source;
    private final Layers layers;
    private final ScenarioFolder folder;
    private final Reading reading;
    private final Consumer<InapplicableEntry> onInapplicable;
    private Values top = Values.NONE;

    /** A key or a line that does not suit the model or the game is a problem. */
    ScenarioLoader(Source source, List<SettingOverride> changes) {
        this(source, Layers.of(source).under(changes), null);
    }

    /** Given {@code setAside}, such a key or line is left out and goes there. */
    public ScenarioLoader(Source source, Layers layers, @Nullable Consumer<InapplicableEntry> setAside) {
        this.source = source;
        this.layers = layers;
        this.folder = new ScenarioFolder(source instanceof Source.File file ? file.path() : null);
        this.reading = new Reading(tickRate(layers), folder, new TraceFiles(folder.scenario()));
        this.onInapplicable = setAside != null ? setAside : entry -> reading.problem(entry.origin(), entry.message());
    }

    /** A rate that cannot be read is reported with the rest of its block. */
    private static double tickRate(Layers layers) {
        Setting<Double> rate = NetcodeType.TICK_RATE;
        List<Tree> written = layers.all(NETCODE).stream()
                .flatMap(tree -> Layers.valueOf(tree, rate.name()).stream())
                .toList();
        return Layers.lay(rate, written, Values.NONE, new Reading(1)).get(rate);
    }

    public Experiment load() {
        Watchdog.progressed();
        try {
            return loadAll();
        } catch (BadScenario bad) {
            throw bad;
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, ScenarioLoader.class);
        }
    }

    private Experiment loadAll() {
        layers.checkKeys(reading);
        top = layers.own()
                .read(
                        NAME,
                        top.with(
                                NAME,
                                source.defaultName().replaceAll("\\p{Cc}", " ").strip()),
                        reading);
        List.of(DURATION, RUNS, SEED, NETWORK, EXPECT, ScenarioKeys.GATE, Bounds.SETTING)
                .forEach(this::read);
        return layers.all(ProgramKeys.PROGRAMS.name()).isEmpty() ? loadSimulated() : loadPrograms();
    }

    private Experiment loadPrograms() {
        Setting<Values> key = ProgramKeys.PROGRAMS;
        ProgramLimits.checkKeys(layers, reading);
        int before = problems();
        read(key);
        ProgramsBlock block = new ProgramsBlock(top.find(key).orElse(Values.NONE), folder);
        Optional<Values> inFiles = Layers.lay(key, layers.inFiles(key.name()), Values.NONE, reading.afresh())
                .find(key);
        ProgramRuns model = (problems() > before ? Optional.<ProgramRuns>empty() : block.model(inFiles, reading))
                .orElseThrow(() -> new BadScenario(reading.problems()));
        Experiment loaded = load(model, Values.NONE, ProgramRuns.noRules(), List.of(key), block.sources());
        ProgramLimits.check(
                loaded.scenario(), model.programs(), loaded.expectations(), lastWritten(key.name()), reading);
        if (problems() > 0) {
            throw new BadScenario(reading.problems());
        }
        loaded.settings().put(key.name(), block.written());
        return loaded;
    }

    private Experiment loadSimulated() {
        Optional<VariantBlock.Chosen<NetcodeType>> model = MODELS.chosen(layers, reading);
        Optional<VariantBlock.Chosen<GameType>> game = GAMES.chosen(layers, reading);
        Optional<Rules> rules = game.flatMap(chosen -> rules(
                chosen.variant(), model.map(named -> named.variant().presses()).orElse(List.of())));
        if (model.isEmpty() || rules.isEmpty()) {
            throw new BadScenario(reading.problems());
        }
        return load(model.get(), game.orElseThrow(), rules.get());
    }

    private Experiment load(
            VariantBlock.Chosen<NetcodeType> chosenModel, VariantBlock.Chosen<GameType> chosenGame, Rules rules) {
        NetcodeType model = chosenModel.variant();
        Setting<Values> netcode = ScenarioKeys.netcode(model, rules);
        int before = problems();
        top = top.with(netcode, MODELS.read(model, each -> each.block(rules), layers, reading, onInapplicable));
        validate(netcode, before);
        List<Path> code = Stream.of(chosenModel.code(), chosenGame.code())
                .flatMap(named -> OwnCode.sources(named, folder))
                .toList();
        Experiment loaded =
                load(model, top.get(netcode), rules, List.of(netcode, ScenarioKeys.game(rules.type())), code);
        MODELS.writeCode(chosenModel, folder, loaded.settings());
        GAMES.writeCode(chosenGame, folder, loaded.settings());
        return loaded;
    }

    /** {@code played} are the keys that say what plays the scenario, and have been read. */
    private Experiment load(NetcodeType model, Values netcode, Rules rules, List<Setting<?>> played, List<Path> code) {

        Setting<List<Values>> players = ScenarioKeys.players(model, rules);
        int before = problems();
        List<Scenario.Group> groups = groups(players);
        int count = problems() > before
                ? ScenarioKeys.MOST_PLAYERS
                : groups.stream().mapToInt(Scenario.Group::count).sum();

        if (model.serverless() && problems() == before && (count < 2 || count > 4)) {
            reading.problem(
                    lastWritten(players.name()),
                    "players: '" + model.name() + "' takes two to four players, not " + count);
        }

        List<String> names = groups.stream().map(Scenario.Group::name).toList();
        Setting<List<Values>> timeline = ScenarioKeys.timeline(model, rules, names, count);
        before = problems();
        top = TimelineFilter.read(timeline, model, layers, top, reading, onInapplicable);
        validate(timeline, before);

        Scenario scenario = new Scenario(
                top.get(NAME),
                top.nanos(DURATION),
                top.count(RUNS),
                top.get(SEED).longValue(),
                model,
                netcode,
                rules,
                groups,
                top.get(timeline));
        List<Expectation> expectations = expectations(scenario);
        List<GatedStatistic> guards = top.get(ScenarioKeys.GATE).guards(scenario, reading);
        checkWork(scenario);
        if (problems() == 0) {
            checkTimelineLinks(scenario);
            ScriptArguments.check(scenario, reading);
        }
        if (!rules.entities().isEmpty() && !model.carriesEntities()) {
            reading.problem(
                    lastWritten(ScenarioKeys.NETCODE),
                    "netcode: this game has entities, which '" + model.name()
                            + "' does not carry. Use a built-in model,"
                            + " or see carriesEntities in docs/your-netcode.md");
        }
        if (problems() > 0) {
            throw new BadScenario(reading.problems());
        }
        Map<String, Object> written =
                ScenarioKeys.all(played, players, timeline).writeKeys(top);
        return new Experiment(scenario, written, expectations, guards, code);
    }

    private int problems() {
        return reading.problems().size();
    }

    private void read(Setting<?> setting) {
        int before = problems();
        top = layers.read(setting, top, reading);
        // A network is judged as each group ends up with it.
        if (!setting.equals(NETWORK)) {
            validate(setting, before);
        }
    }

    /** Rules across keys wait until each key reads, since a key that failed would look like one that is missing. */
    private <T> void validate(Setting<T> setting, int problemsBefore) {
        if (problems() == problemsBefore && top.find(setting).isPresent()) {
            setting.type().validate(top.get(setting), reading);
        }
    }

    private Optional<Rules> rules(GameType type, List<String> presses) {
        Setting<Values> game = ScenarioKeys.game(type);
        int before = problems();
        top = top.with(game, GAMES.read(type, GameSettings::of, layers, reading, onInapplicable));
        validate(game, before);
        try {
            return Optional.of(new Rules(type, top.get(game), reading.tickRate(), presses));
        } catch (BadValue bad) {
            reading.problem(lastWritten(GAME), GAME + ": " + bad.getMessage());
            return Optional.empty();
        }
    }

    private List<Scenario.Group> groups(Setting<List<Values>> players) {
        int before = problems();
        Network network = top.get(NETWORK);
        List<Scenario.Group> groups = PlayerGroups.read(players, network, layers, reading);
        top = top.with(
                players,
                groups.stream()
                        .map(group -> PlayerGroups.resolved(group, network))
                        .toList());
        if (problems() == before) {
            validate(players, before);
            PlayerGroups.validate(groups, lastWritten(players.name()), reading);
        }
        return List.copyOf(groups);
    }

    private List<Expectation> expectations(Scenario scenario) {
        List<Expectation> all = new ArrayList<>(top.get(EXPECT).parse(null, scenario, reading, onInapplicable));
        for (Scenario.Group group : scenario.groups()) {
            all.addAll(group.settings().get(GROUP_EXPECT).parse(group.name(), scenario, reading, onInapplicable));
        }
        return List.copyOf(all);
    }

    private void checkTimelineLinks(Scenario scenario) {
        for (Values entry : scenario.timeline()) {
            Network change = entry.find(TimelineSettings.NETWORK).orElse(Network.NONE);
            for (Scenario.Group group : TimelineSettings.reached(entry, scenario.groups())) {
                Network.TYPE.validate(Network.TYPE.layer(group.network(), change), reading);
            }
        }
    }

    private void checkWork(Scenario scenario) {
        WorkLimit.excess(scenario).ifPresent(excess -> reading.problem(lastWritten(DURATION.name()), excess));
    }

    private Origin lastWritten(String key) {
        List<Tree> written = layers.all(key);
        return written.isEmpty()
                ? Origin.of(source.label())
                : written.get(written.size() - 1).origin();
    }
}
