package dev.lagbench.measure;

import java.util.Locale;

/** Why a shot that hit on the shooter's screen did not on the server. */
public enum DenialCause {
    NO_REWIND("The server judged it against where the target was by then."),
    PAST_LIMIT("The server would not go as far back as the shooter's screen was."),
    TOO_FAR_BACK("The server went further back than the shooter's screen was."),
    GUESSED_POSITION("The shooter's screen showed the target where they had never been."),
    OWN_POSITION("The shooter was not where their own screen had them."),
    COMMAND_LOST("The shot never reached the server."),
    COMMAND_LATE("The shot reached the server after its tick."),
    REFUSED("The server refused or dropped the command, or its target had left.");

    private final String help;

    DenialCause(String help) {
        this.help = help;
    }

    public Metric.Counter counter() {
        return Metrics.SHOTS_DENIED.part(name().toLowerCase(Locale.ROOT), help);
    }
}
