package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Child;
import dev.lagbench.bridge.Json;
import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.View;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run's talk with the child, which plays every end of it. */
final class ChildRun {
    static final int SERVER = -1;

    /** How far a number may skip. The observer keeps a slot for each input in between. */
    static final long LONGEST_JUMP = 1 << 20;

    private static final int MOST_CALLS = 100_000;

    private record Owned(int player, Press press) {}

    private record Answer<T>(@Nullable T value, @Nullable Keys result) {}

    private final Child child;
    private final ChildNetcode.Setup setup;
    private final Codec codec;
    private final Handles<Owned> presses = new Handles<>("presses");
    private final Handles<Change> changes = new Handles<>("game events");
    private boolean handlingMessage;
    private boolean inEvent;
    private long events;
    private boolean tracing;
    private String stack = "";

    ChildRun(Child child, ChildNetcode.Setup setup, State blank) {
        this.child = child;
        this.setup = setup;
        this.codec = new Codec(setup.rules(), blank);
        child.ask("run", setup::describe, reply -> reply);
    }

    /** Sends an event, and then the result of each call, until a reply has no call. */
    <T> T converse(Keys event, Function<ChildAction, @Nullable Object> perform, Function<ChildAction, T> read) {
        String type = event.takeType();
        if (inEvent) {
            throw new IllegalStateException("'" + type + "' would interrupt another event");
        }
        inEvent = true;
        events++;
        handlingMessage = type.equals("message");
        try {
            Answer<T> answer = child.ask(type, event::writeTo, reply -> answer(reply, perform, read));
            for (int calls = 1; answer.result() != null; calls++) {
                if (calls > MOST_CALLS) {
                    throw loopFailure("made over " + MOST_CALLS + " calls in answer to one '" + type + "'");
                }
                Keys result = calls == MOST_CALLS ? traced(answer.result()) : answer.result();
                answer = child.ask("result", result::writeTo, reply -> answer(reply, perform, read));
            }
            inEvent = false;
            return Objects.requireNonNull(answer.value());
        } finally {
            if (inEvent) {
                // The child may await a result, as when the game threw, and would take the next run's start for it.
                child.retire();
            }
        }
    }

    /** Whether an event is being answered. The child can be asked nothing else until that is over. */
    boolean inEvent() {
        return inEvent;
    }

    /** The number of the latest event, from 1. */
    long events() {
        return events;
    }

    private <T> Answer<T> answer(
            Json reply, Function<ChildAction, @Nullable Object> perform, Function<ChildAction, T> read) {
        if (tracing && reply.get("stack").present()) {
            stack = "\n" + reply.get("stack").text();
        }
        reply.get("acts").items().forEach(act -> perform(new ChildAction(act), perform));
        return reply.get("call").present()
                ? new Answer<>(null, new Keys().put("result", perform(new ChildAction(reply.get("call")), perform)))
                : new Answer<>(read.apply(new ChildAction(reply)), null);
    }

    private static @Nullable Object perform(ChildAction act, Function<ChildAction, @Nullable Object> perform) {
        String name = act.name();
        try {
            return perform.apply(act);
        } catch (BadReply bad) {
            throw new BadReply("in '" + name + "', " + bad.getMessage());
        }
    }

    /** Has a request ask where the user's code is, as a loop nears its limit. */
    Keys traced(Keys request) {
        tracing = true;
        return request.put("trace", true);
    }

    /** With the user's lines, if the reply to a traced request gave them. */
    RuntimeException loopFailure(String what) {
        return child.failure(what + stack);
    }

    /** A cause is traced from the packet that is being handled. */
    void requireMessage() {
        if (!handlingMessage) {
            throw new BadReply("this has to be reported while the message that it is about is handled");
        }
    }

    Declared declared() {
        return setup.declared();
    }

    Handles<Change> changes() {
        return changes;
    }

    long add(int player, Press press) {
        return presses.add(new Owned(player, press));
    }

    Press press(ChildAction act, String key) {
        return presses.get(act.json().get(key)).press();
    }

    Press pressOf(int player, ChildAction act, String key) {
        Owned owned = presses.get(act.json().get(key));
        if (owned.player() != player) {
            throw act.json().get(key).expected("a press of player " + player);
        }
        return owned.press();
    }

    List<Press> presses(ChildAction act, String key) {
        return act.list(key).stream().map(id -> presses.get(id).press()).toList();
    }

    Verdict verdict(ChildAction act) {
        return act.has("refusal") ? declared().refusal(act.text("refusal"), setup.rules()) : Verdict.ACCEPTED;
    }

    boolean agree(State a, State b) {
        return setup.tolerance().agree(a, b);
    }

    boolean snaps(double metres, State actual) {
        return setup.smoothing().snaps(metres, actual);
    }

    Keys json(State state) {
        return codec.json(state);
    }

    Keys json(Controls controls) {
        return codec.json(controls);
    }

    State state(Json state) {
        return codec.state(state);
    }

    State state(ChildAction act, String key) {
        return state(act.json().get(key));
    }

    /** One for each player, and null for one who is absent. */
    List<@Nullable State> states(ChildAction act, int players) {
        if (act.list("states").size() != players) {
            throw act.json().get("states").expected("an item for each of the " + players + " players");
        }
        List<@Nullable State> states = new ArrayList<>();
        act.list("states").forEach(state -> states.add(state.present() ? state(state) : null));
        return states;
    }

    /** An act's {@code states}, as of its {@code tick}. With no tick, they are of the present. */
    View view(ChildAction act, int players) {
        double tick = act.has("tick") ? act.number("tick", 0, 0x1p53) : Double.NaN;
        return View.of(tick, Crowd.of(states(act, players)), act.flag("starved", false));
    }

    /** Its shooter has to be among its {@code states}. */
    Shot shot(ChildAction act, int shooter, int players) {
        View view = view(act, players);
        State own = view.from().get(shooter);
        if (own == null) {
            throw new BadReply("'states' has to hold the shooter's own state");
        }
        return new Shot(act.has("hit") ? (int) act.whole("hit", 0, players - 1) : Step.NOBODY, own, view);
    }

    Controls controls(ChildAction act, String key) {
        return codec.controls(act.json().get(key));
    }
}
