package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.game.Authority;
import dev.lagbench.game.Command;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.node.Message;
import dev.lagbench.node.Node;
import dev.lagbench.node.Press;
import dev.lagbench.node.Report;
import dev.lagbench.sim.SessionSupport;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What stands in for any end of the child's netcode: it passes on what happens, and does what the child answers. */
abstract class ChildEnd implements SessionSupport.Source {
    private static final long LONGEST_TIMER = 1L << 53;

    final ChildRun match;
    private final Node node;
    private final int id;
    private final InstantLoopGuard standstill = new InstantLoopGuard();
    private boolean started;
    private boolean sessions;

    /** The server's {@code id} is -1, and any other is a player's number. */
    ChildEnd(ChildRun match, Node node, int id) {
        this.match = match;
        this.node = node;
        this.id = id;
    }

    /** Adds what this kind of end is told as it starts. */
    abstract void describe(Keys start);

    abstract void send(ChildAction act, Payload payload);

    /** Whom the counters, histograms and buffers of an act concern. */
    abstract Report report(ChildAction act);

    /** Does an act that only this kind of end has. Gives its result, if it has one. */
    abstract @Nullable Object own(ChildAction act);

    /** What runs the game for the player whom an act concerns. */
    abstract Simulation simulation(ChildAction act);

    /** Where the state that an act brings is to be stepped. */
    State place(ChildAction act, State state) {
        return state;
    }

    final Keys event(String name) {
        start();
        return new Keys().put("type", name).put("end", id).put("now", node.now());
    }

    /** An end starts with its first event, when every other end is there to send to. */
    private void start() {
        if (!started) {
            started = true;
            Keys start = event("start").put("seed", node.chance("child").nextLong() >>> 11);
            describe(start);
            sessions = ask(start, reply -> reply.flag("handles_sessions", true));
        }
    }

    @Override
    public final SessionSupport sessionSupport() {
        start();
        return sessions ? SessionSupport.HANDLED : SessionSupport.REFUSED;
    }

    final void tell(Keys event) {
        ask(event, reply -> reply);
    }

    final <T> T ask(Keys event, Function<ChildAction, T> read) {
        return match.converse(event, this::perform, read);
    }

    /** Tells of a timer or a message. {@code cause} is the number of the event in which it was set or sent. */
    private void setOff(Keys event, long cause) {
        standstill.count(node.now(), match.events() + 1, cause);
        if (standstill.reached()) {
            throw match.loopFailure(
                    "keeps the clock from moving: its timers or messages set each other off with no delay");
        }
        tell(standstill.near() ? match.traced(event) : event);
    }

    final Keys tick() {
        return event("tick").put("due", node.tickDueAt());
    }

    final void deliver(int from, Message message) {
        Payload payload = (Payload) message;
        setOff(event("message").put("from", from).put(payload.encoding(), payload.data()), payload.sentIn());
    }

    final boolean holdsWork() {
        return ask(event("busy"), reply -> reply.flag("busy", false));
    }

    private @Nullable Object perform(ChildAction act) {
        switch (act.name()) {
            case "send" -> send(act, Payload.of(act, match.events(), key -> match.presses(act, key)));
            case "timer" -> {
                long timer = act.whole("timer");
                long setIn = match.events();
                node.after(
                        act.whole("after", 0, LONGEST_TIMER),
                        () -> setOff(event("timer").put("timer", timer), setIn));
            }
            case "hurry" -> node.hurry(act.number("share", -0.9, 100));
            case "count" -> report(act).count(match.declared().counter(act.text("name")));
            case "record" ->
                report(act).record(match.declared().histogram(act.text("name")), act.number("value", 0, 1e9));
            case "buffer" -> report(act).buffer(act.text("name"), act.count("size"), act.count("bound"));
            default -> {
                return play(act);
            }
        }
        return null;
    }

    private @Nullable Object play(ChildAction act) {
        return switch (act.name()) {
            case "step" -> {
                State state = place(act, match.state(act, "state"));
                simulation(act).step(state, match.controls(act, "controls"), act.whole("tick"));
                yield match.json(state);
            }
            case "command" -> command(act);
            case "agree" -> match.agree(match.state(act, "a"), match.state(act, "b"));
            default -> own(act);
        };
    }

    private Object command(ChildAction act) {
        Press press = match.press(act, "press");
        State state = place(act, match.state(act, "state"));
        Simulation simulation = simulation(act);
        long tick = act.whole("tick");
        Command command = press.command().pressedFor(act.has("pressed_for") ? act.whole("pressed_for") : tick);
        if (act.has("rewound")) {
            ChildAction past = new ChildAction(act.json().get("rewound"));
            command = command.rewoundTo(match.view(past, simulation.players().size()));
        }
        Verdict verdict =
                act.flag("check", true) ? simulation.check(command, press.target(), state, tick) : Verdict.ACCEPTED;
        if (verdict.accepted() && act.flag("apply", true)) {
            verdict = simulation.apply(command, press.target(), state, tick);
        }
        Keys result = new Keys().put("refusal", verdict.accepted() ? null : verdict.reason());
        return result.put("state", match.json(state));
    }

    final List<Keys> states(IntFunction<State> stateOf, int count) {
        return IntStream.range(0, count).mapToObj(stateOf).map(match::json).toList();
    }

    /** Gives a whole world the states that an act brings. */
    final void restore(Authority world, ChildAction act, int count) {
        world.restore(match.states(act, count).stream()
                .map(state -> {
                    if (state == null) {
                        throw new BadReply("'states' has to hold a state for every player");
                    }
                    return state;
                })
                .toArray(State[]::new));
    }

    static State placeIn(Authority world, int player, State state) {
        world.state(player).copyFrom(state);
        world.moved(player);
        return world.state(player);
    }
}
