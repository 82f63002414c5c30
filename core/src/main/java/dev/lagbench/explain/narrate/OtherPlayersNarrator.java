package dev.lagbench.explain.narrate;

import dev.lagbench.explain.record.MessageRecord;
import dev.lagbench.game.Point;
import dev.lagbench.game.Step;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.StarvationCause;
import dev.lagbench.observe.ShotFinding;
import dev.lagbench.observe.ShotSide;
import dev.lagbench.observe.Starvation;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts into words what a player saw of the others: a shot from both ends, or a run of starved frames. */
final class OtherPlayersNarrator {
    private OtherPlayersNarrator() {}

    static void shot(ShotFinding shot, FactChain chain) {
        ShotSide screen = shot.screen();
        ShotSide server = shot.server();
        Point seen = screen.target();
        if (seen != null) {
            String age = screen.moment() == Nanos.NEVER
                    ? ""
                    : ", as of " + Wording.duration(Math.max(0, screen.at() - screen.moment())) + " earlier";
            chain.say(
                    screen.at(),
                    "on the shooter's screen it hit " + name(screen.hit()) + " at " + place(seen) + age
                            + (screen.guessed() ? ", which was a guess past the newest snapshot" : ""));
        }
        if (server != null) {
            chain.say(server.at(), howFarBack(screen, server));
            chain.say(server.at(), shot.denial() == null ? cover(shot, server) : miss(shot, server));
        }
    }

    private static String howFarBack(ShotSide screen, ShotSide server) {
        String needed =
                screen.moment() == Nanos.NEVER ? "" : Wording.duration(Math.max(0, server.at() - screen.moment()));
        if (server.moment() == Nanos.NEVER) {
            return "the server did not rewind"
                    + (needed.isEmpty() ? "" : ", and the screen was " + needed + " behind it");
        }
        String went = Wording.duration(server.at() - server.moment());
        return "the server went back " + went
                + (needed.isEmpty() || needed.equals(went) ? "" : ", but the screen was " + needed + " behind it");
    }

    private static String cover(ShotFinding shot, ShotSide server) {
        return "it hit " + name(server.hit()) + ", who on their own screen was already behind a wall, at "
                + place(Objects.requireNonNull(shot.ownScreen()));
    }

    private static String miss(ShotFinding shot, ShotSide server) {
        Point judged = server.target();
        Point seen = shot.screen().target();
        if (judged == null || seen == null || shot.denial() == DenialCause.REFUSED) {
            return name(shot.screen().hit()) + " was not there to be hit";
        }
        double shooterOff = server.shooter().distanceTo(shot.screen().shooter());
        return "it had " + name(shot.screen().hit()) + " at " + place(judged) + ", "
                + Wording.length(judged.distanceTo(seen)) + " from where they were seen"
                + (shooterOff < 0.01
                        ? ""
                        : ", and the shooter " + Wording.length(shooterOff) + " from where they fired")
                + "; the shot's line passed " + Wording.length(shot.passedBy()) + " from their middle"
                + (server.hit() == Step.NOBODY ? "" : ", and it hit " + name(server.hit()));
    }

    static void starvation(Starvation starvation, @Nullable MessageRecord lacked, FactChain chain) {
        boolean notDrawn = starvation.cause() == StarvationCause.NOT_DRAWN;
        if (lacked != null && !notDrawn) {
            chain.arrival(lacked, false, "the next snapshot");
        }
        chain.say(
                starvation.start(),
                (notDrawn
                                ? "the client's view stood still, or had nobody in it"
                                : "the client had no snapshot ahead of the moment that it wanted to draw")
                        + (starvation.cause() == StarvationCause.NONE_DUE ? ", and none was due yet" : ""));
        chain.say(
                starvation.end(),
                "the others had frozen or been guessed for " + Wording.counted(starvation.frames(), "frame")
                        + (starvation.jump() > 0 ? ", and one then moved " + Wording.length(starvation.jump()) : ""));
    }

    private static String name(int player) {
        return "player " + (player + 1);
    }

    private static String place(Point point) {
        return String.format(Locale.ROOT, "(%.2f, %.2f)", point.x(), point.z()).replace("-0.00", "0.00");
    }
}
