package dev.lagbench.scenario;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.GameEvent;
import dev.lagbench.game.Rules;
import dev.lagbench.link.config.Network;
import dev.lagbench.node.BadMessage;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of one timeline entry. */
public final class TimelineSettings {
    public static final String STALL = "stall";
    public static final String OUTAGE = "outage";
    public static final String DISCONNECT = "disconnect";
    public static final String FREEZE = "freeze";
    public static final String SERVER_FREEZE = "server_freeze";

    public static final String BAD_MESSAGE = "bad_message";

    public static final Setting<BadMessage> KIND = Setting.optional(
            "kind", Choice.of("kind", BadMessage.values()), "Which protocol error a bad_message causes, under replay.");

    public static final Setting<Network> NETWORK =
            Setting.optional("network", Network.PARTIAL, "Keys laid over the link while the entry lasts.");

    public static final Setting<Double> FRAME_RATE = Setting.optional(
            PlayerSettings.FRAME_RATE.name(),
            PlayerSettings.FRAME_RATE.type(),
            "How often the client gets to run while the entry lasts, such as 1Hz for a hidden tab.");

    public static final Setting<Double> SERVER_TICK_RATE = Setting.optional(
            "server_tick_rate",
            PlayerSettings.FRAME_RATE.type(),
            "The most ticks that the server can make while the entry lasts. Its simulation falls behind real time.");

    private static final String PLAYER = "player";
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    // For reading an entry that is already checked, whatever its scenario allowed.
    private static final Setting<String> ANY_PLAYER = player(List.of(), 0);
    private static final Setting<String> ANY_EVENT = Setting.optional("event", Choice.of("event", List.of()), "");

    private TimelineSettings() {}

    /** The keys for one scenario: its model and game add events, and its groups and players can be named. */
    public static Block block(NetcodeType model, Rules rules, List<String> groups, int players) {
        Setting<String> event = event(model, rules);
        Set<String> known = ((Choice<?>) event.type()).options().keySet();
        return Block.of(
                        Timing.AT,
                        Timing.EVERY,
                        Timing.FOR,
                        event,
                        KIND,
                        NETWORK,
                        FRAME_RATE,
                        SERVER_TICK_RATE,
                        player(groups, players))
                .suchAs("timeline: [{ at: 10s, for: 1s, event: stall }]")
                .either(event, NETWORK, FRAME_RATE, SERVER_TICK_RATE)
                .either(NETWORK, FRAME_RATE, SERVER_TICK_RATE)
                .either(FRAME_RATE, SERVER_TICK_RATE)
                .advising(key -> Names.find(key, known).map(name -> "it is an event, as { event: " + name + " }"))
                .nesting(NETWORK.name(), Network.BLOCK)
                .checkedBy((entry, reading) -> {
                    String name = entry.find(event).orElse(null);
                    // The loader reads on past another model's or game's event, whose rules are not known here.
                    String problem = name == null || known.contains(name) ? problem(entry, name, model, rules) : null;
                    if (problem != null) {
                        reading.problem(entry.origin(), problem);
                    }
                });
    }

    static Setting<String> event(NetcodeType model, Rules rules) {
        List<String> names = new ArrayList<>(List.of(STALL, OUTAGE, DISCONNECT, FREEZE, SERVER_FREEZE));
        if (model.makesBadMessages()) {
            names.add(BAD_MESSAGE);
        }
        Stream.concat(model.events().stream(), rules.events().stream().map(GameEvent::name))
                .forEach(own -> {
                    if (Names.find(own, names).isPresent()) {
                        throw new CodeFailure("the name of your event '" + own
                                + "' is taken by another timeline event; choose another");
                    }
                    names.add(own);
                });
        if (model.serverless()) {
            names.remove(SERVER_FREEZE);
        }
        return Setting.optional("event", Choice.of("event", names), "What happens.");
    }

    static Setting<String> player(List<String> groups, int players) {
        return Setting.optional(PLAYER, new Who(groups, players), "Whom it happens to; everyone by default.");
    }

    public static @Nullable String eventOf(Values entry) {
        return entry.find(ANY_EVENT).orElse(null);
    }

    /** The entry's event, or the key of the rate that it sets. Null for a change of network. */
    public static @Nullable String subjectOf(Values entry) {
        return rateOf(entry).map(Setting::name).orElse(eventOf(entry));
    }

    /** Which rate of a machine the entry sets, if any. */
    public static Optional<Setting<Double>> rateOf(Values entry) {
        return Stream.of(FRAME_RATE, SERVER_TICK_RATE).filter(entry::has).findFirst();
    }

    public static boolean actsOnLink(Values entry) {
        String event = subjectOf(entry);
        return event == null || event.equals(STALL) || event.equals(OUTAGE);
    }

    /** Players are numbered from 0 here, and from 1 in an entry. */
    public static boolean appliesTo(Values entry, int player, String group) {
        return entry.find(ANY_PLAYER)
                .map(who -> who.equals(group) || who.equals(Integer.toString(player + 1)))
                .orElse(true);
    }

    /** The groups that have a player whom the entry applies to. */
    public static List<Scenario.Group> reached(Values entry, List<Scenario.Group> groups) {
        List<Scenario.Group> reached = new ArrayList<>();
        String who = entry.find(ANY_PLAYER).orElse(null);
        int number = who != null && NUMBER.matcher(who).matches() ? Integer.parseInt(who) : 0;
        int first = 0;
        for (Scenario.Group group : groups) {
            if (who == null || who.equals(group.name()) || (number > first && number <= first + group.count())) {
                reached.add(group);
            }
            first += group.count();
        }
        return reached;
    }

    public static Optional<GameEvent> gameEvent(Rules rules, @Nullable String name) {
        return rules.events().stream()
                .filter(event -> event.name().equals(name))
                .findFirst();
    }

    private static @Nullable String problem(Values entry, @Nullable String event, NetcodeType model, Rules rules) {
        if (event == null && !entry.has(NETWORK) && rateOf(entry).isEmpty()) {
            return "a timeline entry needs 'event' or 'network', or else 'frame_rate' or 'server_tick_rate'";
        }
        if (entry.find(NETWORK).filter(Network::setsTransport).isPresent()) {
            return "a connection keeps its 'transport' and 'nagle'; set them in the scenario's or a group's 'network'";
        }
        if (!entry.has(Timing.AT) && !entry.has(Timing.EVERY)) {
            return "say when it happens: give 'at' or 'every'";
        }
        if (SERVER_FREEZE.equals(event) && entry.has(ANY_PLAYER)) {
            return "the server freezes for everyone; leave out 'player'";
        }
        if (entry.has(SERVER_TICK_RATE) && entry.has(ANY_PLAYER)) {
            return "the server is slow for everyone; leave out 'player'";
        }
        return kindProblem(entry, model.makesBadMessages() && BAD_MESSAGE.equals(event), event, rules);
    }

    private static @Nullable String kindProblem(Values entry, boolean bad, @Nullable String event, Rules rules) {
        if (!bad) {
            return entry.has(KIND) ? "only a bad_message has a 'kind'" : lengthProblem(entry, event, rules);
        }
        if (entry.has(Timing.FOR)) {
            return "'" + event + "' has no length; leave out 'for'";
        }
        return entry.has(KIND)
                ? null
                : "say what is wrong with the message: give 'kind', which is "
                        + KIND.type().describe();
    }

    private static @Nullable String lengthProblem(Values entry, @Nullable String event, Rules rules) {
        Optional<GameEvent> games = gameEvent(rules, event);
        if (games.isPresent()) {
            boolean instant = games.get().usualTicks() == 0;
            return instant && entry.has(Timing.FOR) ? "'" + event + "' has no length; leave out 'for'" : null;
        }
        boolean lastingChange = event == null && !entry.has(Timing.EVERY);
        return lastingChange || entry.has(Timing.FOR) ? null : "say how long it lasts: give 'for'";
    }

    /** A group's name, or a player's number from 1. */
    private record Who(List<String> groups, int players) implements Type<String> {
        @Override
        public String read(Tree tree, Reading reading) {
            String text = textOf(tree);
            if (NUMBER.matcher(text).matches()) {
                int number = Integer.parseInt(text);
                if (number < 1 || number > players) {
                    throw new BadValue("there is no player " + text + "; they are numbered from 1 to " + players);
                }
                return Integer.toString(number);
            }
            return Choice.of("group", groups).read(tree, reading);
        }

        @Override
        public Object write(String value) {
            return value;
        }

        @Override
        public String describe() {
            return "a player's number from 1, or a group's name";
        }
    }
}
