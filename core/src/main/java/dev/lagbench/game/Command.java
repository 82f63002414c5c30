package dev.lagbench.game;

import java.util.List;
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
            @Nullable CommandField through) {}

    private final Declared declared;
    private final Arguments arguments;
    private final long tick;
    private final double fraction;

    /** How often the entity that it acts through had changed hands when it was pressed. */
    final double handovers;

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
                                .orElse(null)),
                new Arguments(fields),
                ITS_OWN_TICK,
                0,
                0);
    }

    private Command(Declared declared, Arguments arguments, long tick, double fraction, double handovers) {
        this.declared = declared;
        this.arguments = arguments;
        this.tick = tick;
        this.fraction = fraction;
        this.handovers = handovers;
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

    /** What its fields add to a packet. */
    public int bytes() {
        return arguments.bytes();
    }

    public Command with(Arguments values) {
        return new Command(declared, values, tick, fraction, handovers);
    }

    /** Netcode that runs a command later than the tick that it was pressed for says which tick that was. */
    public Command pressedFor(long onTick) {
        return new Command(declared, arguments, onTick, fraction, handovers);
    }

    Command pressed(Arguments values, double intoTick, double handoversSeen) {
        return new Command(declared, values, tick, intoTick, handoversSeen);
    }

    double pressedAt(long runsOn) {
        return (double) (tick == ITS_OWN_TICK ? runsOn : tick) + fraction;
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
