package dev.lagbench.bridge.game;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Child;
import dev.lagbench.bridge.Json;
import dev.lagbench.bridge.Program;
import dev.lagbench.game.Arguments;
import dev.lagbench.game.Change;
import dev.lagbench.game.CommandField;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.Ray;
import dev.lagbench.game.Rule;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.Start;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.Walls;
import dev.lagbench.game.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;

/** Turns each call of a game into a request to this thread's child. */
final class ChildGame implements Game {
    private static final double[] NO_STATE = {};
    private static final int MOST_TICKS = 1_000_000_000;

    /** What one thread remembers. A step's or a world's entry goes when its run does. */
    private record Memory(Map<String, RequestNeeds> needs, Map<Object, StepPrefetch> ahead) {}

    /** An error in a command's rule, which fails the scenario and lets the run go on, as it does in Java. */
    private static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1;

        Thrown(String error) {
            super(error.replaceAll("\\s*\\n\\s*", " "), null, false, false);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The child's text names its own exception.
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    private final Program program;
    private final Consumer<JsonGenerator> creation;
    private final Json declared;
    private final Layout layout;
    private final boolean hasWorld;
    private final boolean hasSpawn;

    @SuppressWarnings("ThreadLocalUsage") // It belongs to this game, and goes with it.
    private final ThreadLocal<Memory> memory =
            ThreadLocal.withInitial(() -> new Memory(new HashMap<>(), new WeakHashMap<>()));

    ChildGame(Program program, Consumer<JsonGenerator> settings, Declarations declare) {
        this.program = program;
        this.creation = settings.andThen(out -> writeSurroundings(out, declare));
        Child child = program.child();
        this.declared = child.ask("create", creation, reply -> reply.get("declarations"));
        child.prepare(this);
        try {
            this.layout = new Layout(declared, declare);
            this.hasWorld = declared.get("world").flag();
            this.hasSpawn = declared.get("spawn").flag();
            declareRules(declare);
            declareDefaults(declare);
        } catch (BadReply bad) {
            throw child.failure("create", bad);
        } finally {
            child.release();
        }
    }

    private static void writeSurroundings(JsonGenerator out, Declarations declare) {
        out.writeNumberProperty("tick_rate", declare.tickRate()).writeArrayPropertyStart("walls");
        for (Walls.Wall wall : declare.walls().all()) {
            out.writeArray(new double[] {wall.x(), wall.z(), wall.alongX(), wall.alongZ(), wall.length()}, 0, 5);
        }
        out.writeEndArray();
    }

    private void declareRules(Declarations declare) {
        for (Json command : declared.get("commands").items()) {
            String name = command.get("name").name();
            declare.command(
                    name,
                    new ChildRule(
                            name,
                            command.get("range").sizeOr(0),
                            command.get("fields").items().stream()
                                    .map(CommandFields::declared)
                                    .toList(),
                            Optional.of(command.get("ray"))
                                    .filter(Json::present)
                                    .map(ray -> new Ray(
                                            ray.get("radius").number(),
                                            ray.get("length").number()))),
                    command.get("refusals").items().stream().map(Json::name).toList());
        }
        for (Json event : declared.get("events").items()) {
            String name = event.get("name").name();
            int usual = event.get("ticks").present() ? event.get("ticks").whole(0, MOST_TICKS) : 0;
            declare.event(
                    name,
                    usual,
                    ticks -> player -> rewrite(
                            "event",
                            player,
                            out -> out.writeStringProperty("name", name).writeNumberProperty("ticks", ticks)));
        }
    }

    private void declareDefaults(Declarations declare) {
        for (Json body : declared.get("bodies").items()) {
            declare.body(body.get("name").name(), body.get("driven").flag());
        }
        for (Json entity : declared.get("entities").items()) {
            declare.entity(
                    entity.get("name").name(),
                    new Start(
                            entity.get("x").numberOr(0),
                            entity.get("z").numberOr(0),
                            entity.get("heading").numberOr(0),
                            entity.get("speed").numberOr(0),
                            entity.get("body").present() ? entity.get("body").text() : ""));
        }
        if (declared.get("most_controlled").present()) {
            declare.mostControlled(declared.get("most_controlled").whole(0, Integer.MAX_VALUE));
        }
        for (Json line : declared.get("script").items()) {
            Map<String, String> keys = new HashMap<>();
            line.keys().forEach((key, value) -> keys.put(key, value.text()));
            declare.script(keys);
        }
        if (declared.get("position_tolerance").present()) {
            declare.positionWithin(declared.get("position_tolerance").sizeOr(0));
        }
        if (declared.get("snap_distance").present()) {
            declare.snapDistance(declared.get("snap_distance").sizeOr(0));
        }
    }

    /** This thread's child, holding this game and not one with other settings. */
    private Child child() {
        Child child = program.child();
        if (child.prepare(this)
                && !child.ask("create", creation, reply -> reply.get("declarations"))
                        .equals(declared)) {
            throw child.failure("declared another game when it was created again with the same settings");
        }
        return child;
    }

    @Override
    public void spawn(State me, Start start) {
        if (hasSpawn) {
            rewrite(
                    "spawn",
                    me,
                    out -> out.writeNumberProperty("heading", start.heading())
                            .writeNumberProperty("speed", start.speed())
                            .writeStringProperty("body", start.body()));
        }
    }

    private void rewrite(String type, State state, Consumer<JsonGenerator> keys) {
        child().ask(type, keys.andThen(out -> layout.write(out, state)), reply -> {
            layout.read(reply.get("state"), state);
            return state;
        });
    }

    @Override
    public void step(State me, Controls controls, Step step) {
        // A prediction check has a Step of its own, so it always reaches the child and no stored result hides a
        // mistake.
        // Nor can a player's entities be stepped ahead, since each may read the others.
        StepPrefetch ahead =
                step instanceof Simulation && step.controlled().isEmpty() ? ahead(step) : new StepPrefetch();
        Json result = ahead.take(step.tick(), layout.numbers(me), controls);
        if (result == null) {
            int count = controls.hasEdges() || !controls.changes().isEmpty() ? 1 : ahead.count();
            Call call = new Call("step", "step", step.tick(), count, step.players());
            result = ahead.refill(results(call, call.about(me, step).andThen(out -> layout.write(out, controls))));
        }
        use("step", result, me, step);
        ahead.stepped(step.tick(), layout.numbers(me), controls);
    }

    private StepPrefetch ahead(Object asker) {
        return memory.get().ahead().computeIfAbsent(asker, first -> new StepPrefetch());
    }

    private void use(String type, Json result, State me, Step step) {
        try {
            layout.read(result.get("state"), me);
            int last = step.players().size() - 1;
            for (Json other : result.get("touched").items()) {
                step.touch(other.whole(0, last));
            }
            for (Json outcome : result.get("outcomes").items()) {
                step.outcome(outcome.get("player").whole(0, last), change(outcome));
            }
            handOver(result, step.players(), step::control);
        } catch (BadReply bad) {
            throw child().failure(type, bad);
        }
    }

    private static void handOver(Json result, Crowd crowd, BiConsumer<Integer, Integer> control) {
        for (Json each : result.get("controls").items()) {
            control.accept(
                    each.get("entity").whole(crowd.players(), crowd.size() - 1),
                    each.get("player").whole(Step.NOBODY, crowd.players() - 1));
        }
    }

    private Change change(Json named) {
        String name = named.get("name").text();
        double[] amounts =
                named.get("amounts").items().stream().mapToDouble(Json::number).toArray();
        return player -> rewrite(
                "change",
                player,
                out -> out.writeStringProperty("name", name)
                        .writeName("amounts")
                        .writeArray(amounts, 0, amounts.length));
    }

    @Override
    public void world(World world) {
        if (!hasWorld) {
            return;
        }
        StepPrefetch ahead = ahead(world);
        Json result = ahead.take(world.tick(), NO_STATE, null);
        if (result == null) {
            result = ahead.refill(
                    results(new Call("world", "world", world.tick(), ahead.count(), world.players()), out -> {}));
        }
        ahead.stepped(world.tick(), NO_STATE, null);
        try {
            use(result, world);
        } catch (BadReply bad) {
            throw child().failure("world", bad);
        }
    }

    private void use(Json result, World world) {
        Crowd players = world.players();
        for (Json grant : result.get("grants").items()) {
            world.grant(grant.get("player").whole(0, players.size() - 1), change(grant));
        }
        // What was written without a grant is written here too, for a prediction check to find.
        List<Json> after = result.get("players").items();
        for (int player = 0; player < Math.min(after.size(), players.size()); player++) {
            State state = players.get(player);
            if (state != null) {
                layout.read(after.get(player), state);
            }
        }
        handOver(result, players, world::control);
    }

    /** Asks until the request carries all that the child needs. */
    private List<Json> results(Call call, Consumer<JsonGenerator> keys) {
        Child child = child();
        Function<String, RuntimeException> thrown =
                call.subject.equals(call.type) ? error -> child.failure("threw " + error) : Thrown::new;
        List<Json> results = List.of();
        while (results.isEmpty()) {
            results = child.ask(call.type, keys.andThen(call::write), call::read, thrown);
        }
        return results;
    }

    /** A request for steps, a check, an effect or world steps. */
    private final class Call {
        private final String type;
        private final String subject;
        private final long tick;
        private final int count;
        private final Crowd players;
        private final RequestNeeds needs;

        /** The subject is the type, or the name of a command. */
        Call(String type, String subject, long tick, int count, Crowd players) {
            this.type = type;
            this.subject = subject;
            this.tick = tick;
            this.count = count;
            this.players = players;
            this.needs = memory.get().needs().computeIfAbsent(subject, first -> new RequestNeeds());
        }

        Consumer<JsonGenerator> about(State me, Step step) {
            List<Double> drawn = new ArrayList<>();
            return out -> {
                out.writeNumberProperty("player", step.player())
                        .writeBooleanProperty("authoritative", step.authoritative());
                layout.write(out, me);
                layout.writeEntities(out, step);
                if (needs.draws() > 0) {
                    writeDraws(out, step, drawn);
                }
            };
        }

        /** A {@link Step} gives each draw once, so those of an earlier attempt are kept in {@code drawn}. */
        private void writeDraws(JsonGenerator out, Step step, List<Double> drawn) {
            while (drawn.size() < needs.draws()) {
                drawn.add(step.random());
            }
            out.writeArrayPropertyStart("draws").writeStartArray();
            drawn.forEach(draw -> out.writeNumber(draw.doubleValue()));
            out.writeEndArray();
            for (int later = 1; later < count && step instanceof Simulation real; later++) {
                out.writeArray(real.stepDraws(tick + later, needs.draws()), 0, needs.draws());
            }
            out.writeEndArray();
        }

        void write(JsonGenerator out) {
            out.writeNumberProperty("tick", tick).writeNumberProperty("count", count);
            if (needs.players()) {
                layout.write(out, players);
            }
        }

        List<Json> read(Json reply) {
            if (needs.unmet(reply)) {
                return List.of();
            }
            List<Json> results = reply.get("results").items();
            if (results.isEmpty() || results.size() > count) {
                throw reply.get("results").expected(count == 1 ? "one result" : "from 1 to " + count + " results");
            }
            return results;
        }
    }

    private final class ChildRule implements Rule {
        private final String name;
        private final String subject;
        private final double range;
        private final List<CommandField> fields;
        private final Optional<Ray> ray;

        ChildRule(String name, double range, List<CommandField> fields, Optional<Ray> ray) {
            this.ray = ray;
            this.fields = fields;
            this.name = name;
            this.subject = "command " + name;
            this.range = range;
        }

        @Override
        public Verdict check(State me, Step step) {
            Json result = run("check", step.arguments(), me, step);
            try {
                Json refusal = result.get("refusal");
                return refusal.present() ? Verdict.refused(refusal.text()) : Verdict.ACCEPTED;
            } catch (BadReply bad) {
                throw child().failure("check", bad);
            }
        }

        @Override
        public void apply(State me, Step step) {
            run("apply", step.arguments(), me, step);
        }

        @Override
        public Optional<Ray> ray() {
            return ray;
        }

        @Override
        public List<CommandField> fields() {
            return fields;
        }

        @Override
        public Arguments fill(Arguments given, State me, Step step) {
            try {
                return CommandFields.filled(given, run("fill", given, me, step).get("arguments"));
            } catch (Thrown error) {
                throw child().failure("threw " + error);
            } catch (BadReply bad) {
                throw child().failure("fill", bad);
            }
        }

        private Json run(String type, Arguments values, State me, Step step) {
            Call call = new Call(type, subject, step.tick(), 1, step.players());
            Json result = results(call, call.about(me, step).andThen(out -> {
                        out.writeStringProperty("name", name)
                                .writeNumberProperty("target", step.target())
                                .writeNumberProperty("pressed_at", step.pressedAt());
                        if (!values.fields().isEmpty()) {
                            CommandFields.write(out, values, type.equals("fill"));
                        }
                    }))
                    .get(0);
            use(type, result, me, step);
            return result;
        }

        @Override
        public double range() {
            return range;
        }
    }
}
