package dev.lagbench.node;

import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One overruling of the client's state.
 *
 * @param number the input or tick whose state was compared
 * @param predicted what the client had for it, or its present state where it had not got so far
 * @param actual what it took instead
 * @param metres how far the present position moved
 * @param replayed how many ticks were run again, or -1 under a model that runs none
 * @param snapped whether it was too large to smooth
 * @param cause the cause, where the client acted on one; otherwise it is traced
 * @param history the states that the client had predicted, by number, as far as it still has them
 */
public record Correction(
        long number,
        State predicted,
        State actual,
        double metres,
        int replayed,
        boolean snapped,
        @Nullable Cause cause,
        LongFunction<@Nullable State> history) {
    /** A correction that the client makes on a verdict, a timeout or a message, with nothing run again. */
    public static Correction because(Cause cause, State before, State after) {
        return new Correction(0, before, after, Field.POSITION.distance(before, after), -1, false, cause, n -> null);
    }
}
