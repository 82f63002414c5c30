package dev.lagbench.observe;

import dev.lagbench.link.pipe.Pipe;

/** What is being followed for one player, which both ends report into. */
record Traces(CommandTrace commands, InputTrace inputs, Divergences divergences, Agreement agreement) {
    static Traces of(RunContext context, PlayerCounters counters, Pipe up) {
        InputTrace inputs = new InputTrace(context, counters, up);
        return new Traces(
                new CommandTrace(context, counters), inputs, new Divergences(context, inputs), new Agreement(context));
    }
}
