package dev.lagbench.game;

import java.util.List;
import java.util.Optional;

/** What a command does: a check that writes nothing, then an effect. */
public interface Rule {
    Verdict check(State me, Step step);

    /** Under {@code intent} a client calls this without the check, so it has to cope with any state. */
    void apply(State me, Step step);

    /** What each press carries. {@link Step#arguments} has the values. */
    default List<CommandField> fields() {
        return List.of();
    }

    /**
     * Chooses as the player would, on the client and at the press, the fields that are {@link CommandField#filledByRule}
     * and that the script left out. A value that its field does not allow has the press refused as malformed.
     */
    default Arguments fill(Arguments given, State me, Step step) {
        return given;
    }

    /** How far away the command's target may be, in metres; 0 where it takes none. The nearest player is chosen. */
    default double range() {
        return 0;
    }

    /**
     * Makes the command a shot. The bench aims it and casts it on both ends, and {@link Step#target} is whom it hit. With
     * lag compensation, the server casts it at the players as the shooter saw them.
     */
    default Optional<Ray> ray() {
        return Optional.empty();
    }

    /** The one setting that would have turned this refusal of the server's into an acceptance, if there is one. */
    default Optional<Allowance> allowance(Verdict refusal, State me) {
        return Optional.empty();
    }
}
