package dev.lagbench.observe;

import dev.lagbench.game.Arguments;
import dev.lagbench.game.Point;
import dev.lagbench.game.Ray;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.View;
import dev.lagbench.game.Walls;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.Nanos;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows one player's shots from their screen to the server's verdict. */
final class ShotTrace {
    /** Two moments that are closer than this are the same one. */
    private static final long ROUNDING = 10_000;

    private final RunContext context;
    private final PlayerCounters counters;
    private final OtherPlayers others;

    /** The latest that the server's game cast, until netcode says which press it judged. */
    private @Nullable Shot cast;

    ShotTrace(RunContext context, PlayerCounters counters, OtherPlayers others) {
        this.context = context;
        this.counters = counters;
        this.others = others;
    }

    void onScreen(TracedPress press, Shot shot) {
        press.onScreen = side(shot, shot.hit());
    }

    void cast(Shot shot) {
        cast = shot;
    }

    private ShotSide side(Shot shot, int target) {
        View view = shot.view();
        return new ShotSide(
                shot.hit(),
                Point.of(shot.shooter()),
                target == Step.NOBODY ? null : view.place(target),
                Double.isNaN(view.tick()) ? Nanos.NEVER : others.ticks().timeOf(view.tick()),
                view.guessed(),
                context.clock().now());
    }

    void judged(TracedPress press, Verdict verdict) {
        Shot shot = verdict.accepted() ? cast : null;
        cast = null;
        ShotSide screen = press.onScreen;
        if (screen == null) {
            if (shot != null && !press.shotCounted) {
                counters.violation("shots_reported", "the server judged a shot that the client never reported");
            }
            return;
        }
        if (shot == null) {
            unjudged(
                    press,
                    press.misprediction() == Cause.COMMAND_LATE ? DenialCause.COMMAND_LATE : DenialCause.REFUSED);
            return;
        }
        compare(press, screen, shot);
    }

    private void compare(TracedPress press, ShotSide screen, Shot shot) {
        count(press, screen);
        ShotSide server = side(shot, screen.hit() == Step.NOBODY ? shot.hit() : screen.hit());
        counters.of(Metrics.REWIND_DEPTH).addNanos(server.moment() == Nanos.NEVER ? 0 : server.at() - server.moment());
        if (shot.hit() != Step.NOBODY) {
            counters.count(Metrics.SHOTS_HIT);
            if (shot.hit() != screen.hit()) {
                counters.count(Metrics.SHOTS_UNSEEN);
            }
            checkCover(press, screen, server, shot.shooter());
        }
        if (screen.hit() != Step.NOBODY && shot.hit() != screen.hit()) {
            deny(press, screen, server);
        }
    }

    /** The client has its last word on a press. Where the server may yet judge it, that decides. */
    void closed(TracedPress press) {
        boolean onItsWay = press.requestsLost < press.requestsSent && press.ignoredFor == null && press.timedOut;
        if (!onItsWay) {
            boolean late = press.ignoredFor == null && press.requestsLost < press.requestsSent;
            unjudged(
                    press,
                    press.ignoredFor != null
                            ? DenialCause.REFUSED
                            : late ? DenialCause.COMMAND_LATE : DenialCause.COMMAND_LOST);
        }
    }

    /** A press that the player never saw take effect was no shot. */
    void unjudged(TracedPress press, DenialCause why) {
        ShotSide screen = press.onScreen;
        if (screen == null || (!press.shown && context.catalog().has(Metrics.ROLLBACKS))) {
            return;
        }
        count(press, screen);
        if (screen.hit() != Step.NOBODY) {
            tell(press, new ShotFinding(why, screen, null, 0, null));
        }
    }

    private void count(TracedPress press, ShotSide screen) {
        press.onScreen = null;
        press.shotCounted = true;
        counters.count(Metrics.SHOTS);
        if (screen.hit() != Step.NOBODY) {
            counters.count(Metrics.SHOTS_ON_SCREEN);
        }
    }

    private void checkCover(TracedPress press, ShotSide screen, ShotSide server, State shooter) {
        Walls walls = context.rules().walls();
        if (walls.all().isEmpty()) {
            return;
        }
        State own = others.ownScreen().apply(server.hit());
        if (walls.reach(shooter, own.x() - shooter.x(), own.z() - shooter.z(), 0) < 1) {
            tell(press, new ShotFinding(null, screen, server, 0, Point.of(own)));
        }
    }

    /** Whichever was further off across the line of the shot, the shooter or the target, is to blame. */
    private void deny(TracedPress press, ShotSide screen, ShotSide server) {
        Point seen = screen.target();
        Point judged = server.target();
        if (seen == null || judged == null || others.server().get(screen.hit()) == null) {
            tell(press, new ShotFinding(DenialCause.REFUSED, screen, server, 0, null));
            return;
        }
        Point aim = aim(press, screen.shooter(), seen);
        boolean own = off(aim, screen.shooter(), server.shooter()) > off(aim, seen, judged);
        DenialCause why = own ? DenialCause.OWN_POSITION : whyTargetMoved(screen, server);
        boolean late = press.number >= 0 && press.judgedOn > press.number;
        why = late && (own || why == DenialCause.PAST_LIMIT) ? DenialCause.COMMAND_LATE : why;
        tell(press, new ShotFinding(why, screen, server, across(aim, server.shooter(), judged), null));
    }

    private DenialCause whyTargetMoved(ShotSide screen, ShotSide server) {
        if (server.moment() == Nanos.NEVER) {
            return DenialCause.NO_REWIND;
        }
        if (server.moment() - ROUNDING > screen.moment()) {
            return DenialCause.PAST_LIMIT;
        }
        if (screen.guessed()) {
            return DenialCause.GUESSED_POSITION;
        }
        // A server may name the right moment, and yet judge by the present.
        State present = Objects.requireNonNull(others.server().get(screen.hit()));
        if (Point.of(present).equals(server.target())) {
            return DenialCause.NO_REWIND;
        }
        return server.moment() + ROUNDING < screen.moment() ? DenialCause.TOO_FAR_BACK : DenialCause.GUESSED_POSITION;
    }

    private static Point aim(TracedPress press, Point shooter, Point target) {
        Arguments values = press.command().arguments();
        return values.fields().contains(Ray.AIM)
                ? new Point(values.x(Ray.AIM), values.z(Ray.AIM))
                : new Point(target.x() - shooter.x(), target.z() - shooter.z());
    }

    private static double across(Point aim, Point one, Point other) {
        double length = aim.distanceTo(new Point(0, 0));
        return length == 0 ? 0 : Math.abs((other.x() - one.x()) * aim.z() - (other.z() - one.z()) * aim.x()) / length;
    }

    /** Being off along the line matters only where neither is off across it, as when a wall comes between. */
    private static double off(Point aim, Point one, Point other) {
        return across(aim, one, other) + one.distanceTo(other) / 100;
    }

    private void tell(TracedPress press, ShotFinding finding) {
        DenialCause denial = finding.denial();
        counters.count(denial == null ? Metrics.BEHIND_COVER : denial.counter());
        counters.listener.shot(press, finding, context.clock().now());
    }
}
