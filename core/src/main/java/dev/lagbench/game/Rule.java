package dev.lagbench.game;

import java.util.Optional;

/** What a command does: a check that writes nothing, then an effect. */
public interface Rule {
    Verdict check(State me, Step step);

    /** Under {@code intent} a client calls this without the check, so it has to cope with any state. */
    void apply(State me, Step step);

    /** How far away the command's target may be, in metres; 0 where it takes none. The nearest player is chosen. */
    default double range() {
        return 0;
    }

    /** The one setting that would have turned this refusal of the server's into an acceptance, if there is one. */
    default Optional<Allowance> allowance(Verdict refusal, State me) {
        return Optional.empty();
    }
}
