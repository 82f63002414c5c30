package dev.lagbench.sim.script;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Angles;
import dev.lagbench.game.Command;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Input;
import dev.lagbench.game.InputChange;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Start;
import dev.lagbench.observe.RunContext;
import dev.lagbench.scenario.ScriptArguments;
import dev.lagbench.scenario.ScriptSettings;
import dev.lagbench.scenario.ScriptSettings.Move;
import dev.lagbench.scenario.Timing;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.Schedule;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.clock.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plays one player's script: it works their controls and presses their commands, from zero until the end of play. */
public final class Script {
    private static final Range WANDER_GAP = new Range(500 * Nanos.MILLI, 1500 * Nanos.MILLI);
    private static final Range CIRCLE_TIME = Range.exactly(4 * Nanos.SECOND);
    private static final int CIRCLE_SIDES = 64;

    /** The machine that a script plays on. */
    public interface Player {
        void press(Command command);

        double tickFraction();

        /** The kind of body that the stick works now. */
        String steered();
    }

    private final Clock clock;
    private final long playEnd;
    private final Rules rules;
    private final Start start;
    private final Player player;
    private final int players;
    private final boolean hasEntities;
    private final ButtonChanges buttons = new ButtonChanges();
    /** The moves and holds in force. Of those that work the same control, the one that began last has it. */
    private final List<Mover> moves = new ArrayList<>();

    private final List<Hold> holds = new ArrayList<>();
    private final List<Command> whenReady = new ArrayList<>();
    private Controls controls;

    public Script(RunContext context, Start start, List<Values> lines, Chance chance, Player player) {
        this.clock = context.clock();
        this.playEnd = context.playEnd();
        this.rules = context.rules();
        this.start = start;
        this.player = player;
        this.players = context.players();
        this.hasEntities = !rules.entities().isEmpty();
        this.controls = Controls.beforePlay(rules.inputs());
        clock.at(0, () -> controls = controls.atRest());

        for (int i = 0; i < lines.size(); i++) {
            begin(lines.get(i), chanceOf(chance, i));
        }
    }

    public static Chance chanceOf(Chance player, int line) {
        return player.split("script").split(line);
    }

    public Controls read() {
        Controls now = controls;
        if (now.hasEdges()) {
            controls = now.withoutEdges();
        }
        return buttons.any() ? buttons.read(now) : now;
    }

    /** What {@link #read} will give, unless that would use up a press. */
    public Optional<Controls> preview() {
        return controls.hasEdges() || buttons.any() ? Optional.empty() : Optional.of(controls);
    }

    public List<Command> pressedWhenReady() {
        return whenReady;
    }

    private void begin(Values line, Chance chance) {
        if (line.has(ScriptSettings.MOVE)) {
            Schedule when = Timing.of(ScriptSettings.turns(line) ? line.without(Timing.EVERY) : line);
            during(when, chance, new Mover(line, chance.split("turns"))::set);
            return;
        }
        String key = ScriptSettings.key(line);
        Input input = rules.inputs().stream()
                .filter(each -> each.name().equals(key))
                .findFirst()
                .orElse(null);
        if (input == null) {
            beginPressing(line, ScriptArguments.command(line, rules, players), chance);
        } else if (input.kind() == Input.Kind.EDGE) {
            Recurring.each(clock, Timing.of(line).start(chance, playEnd), length -> controls = controls.with(input, 1));
        } else {
            during(
                    Timing.of(line),
                    chance,
                    new Hold(input, line.find(ScriptSettings.AMOUNT).orElse(1.0))::set);
        }
    }

    private void beginPressing(Values line, Command command, Chance chance) {
        if (line.has(ScriptSettings.WHEN)) {
            during(Timing.of(line), chance, on -> keep(whenReady, command, on));
        } else {
            Recurring.each(clock, Timing.of(line).start(chance, playEnd), length -> player.press(command));
        }
    }

    private void during(Schedule when, Chance chance, Recurring.Switch target) {
        Recurring.during(clock, new ActivePeriods(List.of(when.start(chance, playEnd)), playEnd), target);
    }

    @SuppressWarnings("ReferenceEquality")
    private static <T> void keep(List<T> inForce, T item, boolean on) {
        if (on) {
            inForce.add(item);
        } else {
            // Commands are equal whatever their fields hold, so it has to be this very one.
            inForce.removeIf(each -> each == item);
        }
    }

    /** A line that holds a button, an axis or an angle. */
    private final class Hold {
        private final Input input;
        private final double amount;

        Hold(Input input, double amount) {
            this.input = input;
            this.amount = amount;
        }

        void set(boolean on) {
            keep(holds, this, on);
            double held = input.kind() == Input.Kind.ANGLE ? amount : 0;
            for (Hold hold : holds) {
                held = hold.input.equals(input) ? hold.amount : held;
            }
            boolean button = input.kind() == Input.Kind.BUTTON || input.kind() == Input.Kind.TIMED;
            if (button && controls.held(input) != (held != 0)) {
                buttons.add(new InputChange(input, held != 0, player.tickFraction()));
            }
            controls = controls.with(input, held);
        }
    }

    /** A line that works the stick. */
    private final class Mover {
        private final Move move;
        private final Optional<Double> amount;
        private final Range pace;
        private final Chance chance;
        private double heading = start.heading();
        private double x;
        private double z;
        private boolean on;

        Mover(Values line, Chance chance) {
            this.move = line.get(ScriptSettings.MOVE);
            this.amount = line.find(ScriptSettings.AMOUNT);
            this.pace = line.find(Timing.EVERY).orElse(move == Move.WANDER ? WANDER_GAP : CIRCLE_TIME);
            this.chance = chance;
        }

        void set(boolean isOn) {
            on = isOn;
            keep(moves, this, on);
            if (on) {
                turn();
            } else {
                steer();
            }
        }

        private void turn() {
            if (!on) {
                return;
            }
            double wheel = move == Move.CIRCLE ? 1 : 0;
            if (move == Move.WANDER) {
                wheel = 2 * chance.nextDouble() - 1;
                heading = wheel * Math.PI;
                clock.at(clock.now() + chance.draw(pace), this::turn);
            }
            boolean driven = rules.driven(player.steered());
            double push = move == Move.STILL ? 0 : amount.orElse(driven && move == Move.CIRCLE ? 0.5 : 1);
            x = driven ? wheel : push * Angles.sin(heading);
            z = driven ? push : push * Angles.cos(heading);
            // With entities, the player may get into or out of one at any time.
            if (move == Move.CIRCLE && (!driven || hasEntities)) {
                heading = Angles.wrap(heading + Angles.TURN / CIRCLE_SIDES);
                clock.at(clock.now() + Math.max(Nanos.MILLI, chance.draw(pace) / CIRCLE_SIDES), this::turn);
            }
            steer();
        }

        private void steer() {
            Mover last = moves.isEmpty() ? null : moves.get(moves.size() - 1);
            controls = last == null ? controls.withStick(0, 0) : controls.withStick(last.x, last.z);
        }
    }
}
