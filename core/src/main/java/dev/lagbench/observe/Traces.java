package dev.lagbench.observe;

import dev.lagbench.link.pipe.Pipe;

/** What is being followed for one player, which both ends report into. */
record Traces(CommandTrace commands, InputTrace inputs, Divergences divergences, Agreement agreement) {
    static Traces of(Session session, Ledger ledger, Pipe up) {
        InputTrace inputs = new InputTrace(session, ledger, up);
        return new Traces(
                new CommandTrace(session, ledger), inputs, new Divergences(session, inputs), new Agreement(session));
    }
}
