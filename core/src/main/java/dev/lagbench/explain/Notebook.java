package dev.lagbench.explain;

import dev.lagbench.run.RunListener;

import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Press;
import dev.lagbench.observe.Divergence;
import dev.lagbench.observe.Downtime;
import dev.lagbench.observe.Finding;
import dev.lagbench.observe.Witness;
import dev.lagbench.story.Incident;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Turns what the observer tells of one player into episodes. It gathers the evidence, and leaves the words for later. */
final class Notebook implements Witness {
    private static final int MOST_CHANGES = 1024;

    /** It loses a frame at 60Hz in under 20s. */
    private static final double NOTICEABLE_SKEW = 0.001;

    private record Changed(Cause cause, long at) {}

    final Diary diary;
    final Background background;
    /** By sender. */
    final Map<Integer, Route> incoming = new HashMap<>();

    @Nullable
    Route toServer;

    private final Setup setup;
    private final int player;
    private final View view;
    private final IntToDoubleFunction skews;
    private final Camera camera;
    private final Map<Press, Attempt> attempts;
    private final Audience audience;
    /** The server's changes that the client has not been told of. */
    private final ArrayDeque<Changed> changes = new ArrayDeque<>();
    /** The episodes of the latest moment that had any. */
    private final List<Episode> latest = new ArrayList<>();

    private long starvedAt = Long.MIN_VALUE;
    private @Nullable Stoppage stoppage;

    /** The first frame on which the peers' worlds differed. */
    private Incident.@Nullable Fact divergence;

    Notebook(
            Setup setup,
            int player,
            View view,
            IntToDoubleFunction skews,
            Map<Press, Attempt> attempts,
            Audience audience) {
        this.skews = skews;
        this.setup = setup;
        this.player = player;
        this.view = view;
        this.attempts = attempts;
        this.audience = audience;
        this.camera = new Camera(player, view, setup);
        this.diary = new Diary(player, camera, audience);
        this.background = new Background(diary);
    }

    double skew() {
        return view.skew();
    }

    private Attempt of(Press press) {
        return Objects.requireNonNull(attempts.get(press));
    }

    @Override
    public void pressed(Press press, long at) {
        attempts.put(press, new Attempt(press.command().name(), at));
    }

    @Override
    public void predicted(Press press, long number, boolean allowed, long at) {
        Attempt attempt = of(press);
        attempt.predictedAt = at;
        attempt.number = number;
        attempt.allowed = allowed;
    }

    @Override
    public void judged(Press press, Verdict verdict, long number, long at) {
        Attempt attempt = of(press);
        attempt.applied |= verdict.accepted();
        if (attempt.ruling == null) {
            attempt.ruling = new Attempt.Ruling(
                    verdict,
                    number,
                    at,
                    press.command().rule().allowance(verdict, view.world().apply(player)));
        }
    }

    @Override
    public void ignored(Press press, TimeoutCause why, long at) {
        Attempt attempt = of(press);
        if (attempt.ignoredFor == null) {
            attempt.ignoredFor = why;
            attempt.ignoredAt = at;
        }
    }

    @Override
    public void resolved(Press press, Verdict verdict, long at) {
        of(press).outcome = verdict;
        of(press).closedAt = at;
    }

    @Override
    public void timedOut(Press press, TimeoutCause why, long at) {
        of(press).timedOut = true;
        of(press).closedAt = at;
        episodeOf(of(press), at).count(Incident.Kind.TIMEOUT, key(why));
    }

    @Override
    public void rolledBack(Press press, long at) {
        Attempt attempt = of(press);
        attempt.rolledBack = true;
        Episode episode = episodeOf(attempt, at);
        episode.count(Incident.Kind.ROLLBACK, attempt.outcome == null ? key(Cause.TIMEOUT) : attempt.outcome.reason());
        if (toServer != null && attempt.number >= 0) {
            episode.inputs = toServer.since(attempt.number);
        }
    }

    @Override
    public void wiped(Press rolledBack, Press newer) {
        of(rolledBack).wiped.add(of(newer));
    }

    @Override
    public void historyFull(long at) {
        starvedAt = at;
    }

    @Override
    public void changed(Cause cause, long at) {
        changes.add(new Changed(cause, at));
        if (changes.size() > MOST_CHANGES) {
            changes.remove();
        }
    }

    @Override
    public void corrected(Correction correction, Finding finding, long sentAt, long at) {
        Cause cause = finding.cause();
        boolean compared = correction.cause() == null;
        Episode episode = episodeOf(compared ? blamed(finding) : actedOn(cause, at), at);
        episode.count(Incident.Kind.CORRECTION, key(cause));
        Episode.Overruling overruling = new Episode.Overruling(
                cause,
                correction.number(),
                correction.metres(),
                correction.replayed(),
                correction.snapped(),
                compared,
                Gap.between(correction.predicted(), correction.actual(), setup.tolerance()));
        episode.overruling = overruling;
        camera.corrected(overruling, at);
        if (compared) {
            gather(episode, finding);
        } else if (episode.attempt == null) {
            episode.changedAt = takeChange(cause, sentAt);
        }
        if (compared || episode.changedAt != Long.MIN_VALUE) {
            episode.news = Objects.requireNonNull(incoming.get(RunListener.SERVER)).arrivedOf(sentAt);
        }
        setScene(episode);
        if (cause == Cause.SERVER_EVENT) {
            background
                    .event(episode.changedAt - setup.tickNanos(), episode.changedAt)
                    .ifPresent(episode.background::add);
        }
    }

    private @Nullable Attempt blamed(Finding finding) {
        Press press = finding.culprit() == null ? null : finding.culprit().press();
        return press == null ? null : of(press);
    }

    /** The press whose timeout or refusal the client has just acted on. */
    private @Nullable Attempt actedOn(Cause cause, long at) {
        boolean ofPress = cause == Cause.TIMEOUT || cause == Cause.COMMAND_REFUSED;
        Episode last = latest.isEmpty() ? null : latest.get(latest.size() - 1);
        return ofPress && last != null && last.at == at ? last.attempt : null;
    }

    private void gather(Episode episode, Finding finding) {
        Divergence culprit = finding.culprit();
        episode.culprit = culprit;
        episode.shown = finding.shown();
        episode.starvedAt = starvedAt;
        episode.commands = new ArrayList<>();
        long firstInput = culprit != null && culprit.missedInput() ? culprit.number() : Long.MAX_VALUE;
        for (Divergence divergence : finding.shown()) {
            Press press = divergence.press();
            if (press != null) {
                episode.commands.add(of(press));
            }
            firstInput =
                    press != null || divergence.missedInput() ? Math.min(firstInput, divergence.number()) : firstInput;
        }
        if (toServer != null && firstInput != Long.MAX_VALUE) {
            episode.inputs = toServer.since(firstInput);
        }
        if (culprit != null && culprit.cause() != null) {
            episode.changedAt = culprit.time();
        }
    }

    private long takeChange(Cause cause, long sentAt) {
        for (Iterator<Changed> untold = changes.iterator(); untold.hasNext(); ) {
            Changed change = untold.next();
            if (change.cause() == cause && change.at() <= sentAt) {
                untold.remove();
                return change.at();
            }
        }
        return Long.MIN_VALUE;
    }

    @Override
    public void rewound(Rewind rewind, long at) {
        Episode episode = episodeOf(null, at);
        episode.count(Incident.Kind.ROLLBACK, key(rewind.cause()));
        episode.count(Incident.Kind.CORRECTION, key(rewind.cause()));
        State shown = rewind.shown();
        State corrected = rewind.corrected();
        double metres = 0;
        List<Gap> gaps = List.of();
        if (shown != null && corrected != null) {
            metres = Field.POSITION.distance(shown, corrected);
            gaps = Gap.between(shown, corrected, setup.tolerance());
        }
        episode.overruling =
                new Episode.Overruling(rewind.cause(), rewind.frame(), metres, rewind.depth(), false, false, gaps);
        episode.peer = rewind.from();
        episode.peerBehind = rewind.behind();
        double slowerBy = rewind.from() < 0 ? 0 : view.skew() - skews.applyAsDouble(rewind.from());
        episode.peerSlowerBy = slowerBy >= NOTICEABLE_SKEW ? slowerBy : 0;
        Route route = incoming.get(rewind.from());
        episode.inputs = route == null ? List.of() : route.since(rewind.frame());
        setScene(episode);
    }

    @Override
    public void couldNotPlay(Downtime.Span span, long now) {
        closeStoppageBefore(span.start(), now);
        stoppage = stoppage == null ? new Stoppage() : stoppage;
        stoppage.add(span);
    }

    /** Tells of the downtime so far, unless a span that starts at this time would still belong to it. */
    void closeStoppageBefore(long time, long now) {
        Stoppage over = stoppage;
        if (over == null || time <= over.end() + Stoppage.GAP) {
            return;
        }
        stoppage = null;
        // Episodes are told in order, so one that is found late cannot lie far back.
        Episode episode = episodeOf(null, Math.min(now, Math.max(over.end(), now - Nanos.SECOND)));
        episode.title = "could not play";
        episode.count(Incident.Kind.DOWNTIME, key(over.cause()));
        // What stops a game may have ended shortly before it stood still.
        describe(episode, over.start() - Nanos.SECOND, over.end());
        episode.background.addAll(over.facts(setup.serverless()));
        episode.background.add(new Incident.Fact(
                episode.at,
                (over.continuous() ? "it" : "it came and went, and") + " ended "
                        + Words.duration(over.end() - over.start()) + " after it began"));
    }

    @Override
    public void diverged(long frame, long at) {
        if (divergence == null) {
            divergence = new Incident.Fact(
                    at,
                    "the peers ran frame " + frame
                            + " on the same inputs and got different worlds: the game does not step alike on both machines");
        }
    }

    @Override
    public void counted(Metric.Counter fault, @Nullable Press press, long at) {
        if (!Incident.isOtherFault(fault)) {
            return;
        }
        Episode episode = episodeOf(null, at);
        episode.title = fault.name();
        episode.count(Incident.Kind.FAULT, fault.name());
        describe(episode, press == null ? at - Nanos.SECOND : of(press).pressedAt, at);
        if (press != null) {
            episode.background.add(new Incident.Fact(of(press).pressedAt, "pressed " + of(press).command));
        }
        if (divergence != null && fault.name().equals(Metrics.DESYNCS.name())) {
            episode.background.add(divergence);
        }
        episode.background.add(new Incident.Fact(
                at, "counted in " + fault.name() + (fault.help().isEmpty() ? "" : ". " + fault.help())));
    }

    private void describe(Episode episode, long from, long to) {
        episode.background.clear();
        episode.background.addAll(background.during(from, to));
        episode.background.addAll(diary.linkDuring(from, to));
    }

    /** The episode that this press has at this moment, or a new one. */
    private Episode episodeOf(@Nullable Attempt attempt, long at) {
        latest.removeIf(episode -> episode.at != at);
        for (Episode episode : latest) {
            if (attempt != null && attempt.equals(episode.attempt) && episode.overruling == null) {
                return episode;
            }
        }
        Episode episode = new Episode(setup, player, view.skew(), at);
        episode.attempt = attempt;
        setScene(episode);
        latest.add(episode);
        diary.add(episode);
        audience.opened(episode);
        return episode;
    }

    private void setScene(Episode episode) {
        // A client that starts over does so a little after the trouble has ended.
        boolean resync = episode.overruling != null && episode.overruling.cause() == Cause.RESYNC;
        episode.background.clear();
        episode.background.addAll(background.during(episode.began() - (resync ? Nanos.SECOND : 0), episode.at));
    }

    private static String key(Enum<?> cause) {
        return cause.name().toLowerCase(Locale.ROOT);
    }
}
