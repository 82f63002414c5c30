package dev.lagbench.game;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A declared command. That of a press also carries the values of its fields and the moment of the press, so netcode has
 * only to hand it along. It equals any other of the same declaration. Immutable.
 */
public final class Command {
    private static final long ITS_OWN_TICK = Long.MIN_VALUE;

    private record Declared(
            String name,
            int index,
            Rule rule,
            List<String> refusals,
            @Nullable CommandField through,
            @Nullable Ray ray) {}

    /**
     * What the client knew at the press.
     *
     * @param handovers how often the entity that it acts through had changed hands
     * @param drawn the other players as they were drawn, where the command is aimed or has a range
     * @param moment the server's tick that they were drawn at, or NaN
     * @param shot what it hit on the screen, where it is a shot
     */
    record Pressed(
            double fraction,
            double handovers,
            @Nullable Crowd drawn,
            double moment,
            @Nullable Shot shot) {}

    /** The moment that a server went back to, with its players worked out once for both the check and the effect. */
    record Rewound(View view, Crowd players) {}

    private static final Pressed NOT_PRESSED = new Pressed(0, 0, null, Double.NaN, null);
    private static final int MOMENT_BYTES = 4;

    private final Declared declared;
    private final Arguments arguments;
    private final long tick;
    final Pressed pressed;
    final @Nullable Rewound rewound;

    Command(String name, int index, Rule rule, List<String> refusals, List<CommandField> fields) {
        this(
                new Declared(
                        name,
                        index,
                        rule,
                        refusals,
                        fields.stream()
                                .filter(field -> field.kind() == CommandField.Kind.THROUGH)
                                .findFirst()
                                .orElse(null),
                        rule.ray().orElse(null)),
                new Arguments(fields),
                ITS_OWN_TICK,
                NOT_PRESSED,
                null);
    }

    private Command(Declared declared, Arguments arguments, long tick, Pressed pressed, @Nullable Rewound rewound) {
        this.declared = declared;
        this.arguments = arguments;
        this.tick = tick;
        this.pressed = pressed;
        this.rewound = rewound;
    }

    public String name() {
        return declared.name;
    }

    /** Its place among the game's commands. */
    public int index() {
        return declared.index;
    }

    public Rule rule() {
        return declared.rule;
    }

    /** Every reason that its check may give. */
    public List<String> refusals() {
        return declared.refusals;
    }

    public Arguments arguments() {
        return arguments;
    }

    /** What its fields and its moment add to a packet. */
    public int bytes() {
        return arguments.bytes() + (Double.isNaN(pressed.moment) ? 0 : MOMENT_BYTES);
    }

    /** The server's tick at which the client was drawing the others; NaN where that does not matter or is not known. */
    public double moment() {
        return pressed.moment;
    }

    /** What the player saw it hit, where it is a shot. Only the client can know this. */
    public Optional<Shot> onScreen() {
        return Optional.ofNullable(pressed.shot);
    }

    public Command with(Arguments values) {
        return new Command(declared, values, tick, pressed, rewound);
    }

    /** Netcode that runs a command later than the tick that it was pressed for says which tick that was. */
    public Command pressedFor(long onTick) {
        return new Command(declared, arguments, onTick, pressed, rewound);
    }

    /** A server that makes up for lag has the command judged against the players as they were. */
    public Command rewoundTo(View past) {
        return new Command(declared, arguments, tick, pressed, new Rewound(past, past.players()));
    }

    Command pressed(Arguments values, Pressed known) {
        return new Command(declared, values, tick, known, rewound);
    }

    double pressedAt(long runsOn) {
        return (double) (tick == ITS_OWN_TICK ? runsOn : tick) + pressed.fraction;
    }

    @Nullable
    Ray ray() {
        return declared.ray;
    }

    @Nullable
    CommandField through() {
        return declared.through;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Command that && declared.equals(that.declared);
    }

    @Override
    public int hashCode() {
        return declared.index;
    }

    @Override
    public String toString() {
        return declared.name;
    }
}
