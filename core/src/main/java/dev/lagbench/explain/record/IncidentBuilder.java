package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.game.Arguments;
import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Press;
import dev.lagbench.observe.Divergence;
import dev.lagbench.observe.Downtime;
import dev.lagbench.observe.IncidentListener;
import dev.lagbench.observe.PlayerView;
import dev.lagbench.observe.ShotFinding;
import dev.lagbench.observe.Starvation;
import dev.lagbench.observe.TracedCause;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.RunListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns what the observer tells of one player into evidence, and leaves the words for later. */
final class IncidentBuilder implements IncidentListener {
    private static final int MOST_CHANGES = 1024;

    /** Long enough for the usual history to run out. */
    private static final long BAD_MESSAGE_LASTS = 3 * Nanos.SECOND;

    /** It loses a frame at 60Hz in under 20s. */
    private static final double NOTICEABLE_SKEW = 0.001;

    private record Changed(Cause cause, long at) {}

    final PlayerLog playerLog;
    final TimelineLog background;
    /** By sender. */
    final Map<Integer, PipeLog> incoming = new HashMap<>();

    @Nullable
    PipeLog toServer;

    private final RecordingContext setup;
    private final int player;
    private final PlayerView view;
    private final IntFunction<IncidentBuilder> players;
    private final PositionSampler sampler;
    private final Map<Press, PressRecord> pressRecords;
    private final RecordingSink sink;
    /** The server's changes that the client has not been told of. */
    private final ArrayDeque<Changed> changes = new ArrayDeque<>();
    /** The incidents of the latest moment that had any. */
    private final List<Evidence> latest = new ArrayList<>();

    private long starvedAt = Long.MIN_VALUE;
    private @Nullable DowntimeStretch downtime;

    /** The first frame on which the peers' worlds differed. */
    private Incident.@Nullable Fact divergence;

    IncidentBuilder(
            RecordingContext setup,
            int player,
            PlayerView view,
            IntFunction<IncidentBuilder> players,
            Map<Press, PressRecord> pressRecords,
            RecordingSink sink) {
        this.players = players;
        this.setup = setup;
        this.player = player;
        this.view = view;
        this.pressRecords = pressRecords;
        this.sink = sink;
        this.sampler = new PositionSampler(player, view, setup, other -> players.apply(other).sampler.truth);
        this.playerLog = new PlayerLog(player, sampler, sink);
        this.background = new TimelineLog(playerLog);
    }

    private String describe(Arguments arguments) {
        return arguments.describe(setup.players(), setup.rules().entities());
    }

    private PressRecord of(Press press) {
        return Objects.requireNonNull(pressRecords.get(press));
    }

    @Override
    public void madeInput(long number) {
        sampler.tick = number;
    }

    @Override
    public void stepped(long number, State after) {
        if (sink.watchesPlay()) {
            sampler.truth.after(number).place = PositionSampler.place(after);
        }
    }

    @Override
    public void reachedFrame(long frame) {
        madeInput(frame);
        stepped(frame, view.predicted().get());
    }

    @Override
    public void pressed(Press press, long at) {
        pressRecords.put(
                press,
                new PressRecord(press.command().name(), describe(press.command().arguments()), at));
    }

    @Override
    public void predicted(Press press, long number, boolean allowed, long at) {
        PressRecord pressRecord = of(press);
        pressRecord.predictedAt = at;
        pressRecord.number = number;
        pressRecord.allowed = allowed;
    }

    @Override
    public void judged(Press press, Verdict verdict, long number, long at) {
        PressRecord pressRecord = of(press);
        pressRecord.applied |= verdict.accepted();
        if (pressRecord.ruling == null) {
            pressRecord.ruling = new PressRecord.Ruling(
                    verdict,
                    number,
                    at,
                    press.command().rule().allowance(verdict, view.world().apply(player)));
        }
    }

    @Override
    public void ignored(Press press, TimeoutCause why, long at) {
        PressRecord pressRecord = of(press);
        if (pressRecord.ignoredFor == null) {
            pressRecord.ignoredFor = why;
            pressRecord.ignoredAt = at;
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
        evidenceOf(of(press), at).count(Incident.Kind.TIMEOUT, key(why));
    }

    @Override
    public void rolledBack(Press press, long at) {
        PressRecord pressRecord = of(press);
        pressRecord.rolledBack = true;
        Evidence evidence = evidenceOf(pressRecord, at);
        evidence.count(
                Incident.Kind.ROLLBACK,
                pressRecord.outcome == null ? key(Cause.TIMEOUT) : pressRecord.outcome.reason());
        if (toServer != null && pressRecord.number >= 0) {
            evidence.inputs = toServer.since(pressRecord.number);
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
    public void corrected(Correction correction, TracedCause finding, long sentAt, long at) {
        Cause cause = finding.cause();
        boolean compared = correction.cause() == null;
        Evidence evidence = evidenceOf(compared ? blamed(finding) : actedOn(cause, at), at);
        evidence.count(Incident.Kind.CORRECTION, key(cause));
        Evidence.Overruling overruling = new Evidence.Overruling(
                cause,
                correction.number(),
                correction.metres(),
                correction.replayed(),
                correction.snapped(),
                compared,
                FieldMismatch.between(correction.predicted(), correction.actual(), setup.tolerance()).stream()
                        .filter(gap -> !setup.rules().namesEntity(gap.field()))
                        .toList());
        evidence.controls = controlled(correction.actual()) + ", in place of " + controlled(correction.predicted());
        evidence.overruling = overruling;
        evidence.jump = sampler.corrected(overruling, at);
        if (compared) {
            gather(evidence, finding);
        } else if (evidence.pressRecord == null) {
            evidence.changedAt = takeChange(cause, sentAt);
        }
        if (compared || evidence.changedAt != Long.MIN_VALUE) {
            evidence.news =
                    Objects.requireNonNull(incoming.get(RunListener.SERVER)).arrivedOf(sentAt);
        }
        setScene(evidence);
        if (cause == Cause.MOVEMENT_MONITOR) {
            evidence.background.addAll(playerLog.linkDuring(evidence.began() - 2 * Nanos.SECOND, at));
        } else if (cause == Cause.SERVER_EVENT) {
            background
                    .event(evidence.changedAt - setup.tickNanos(), evidence.changedAt)
                    .ifPresent(evidence.background::add);
        }
    }

    private String controlled(State state) {
        List<String> names = setup.rules().controlled(state, setup.players());
        return names.isEmpty() ? "nothing" : String.join(" and ", names);
    }

    private @Nullable PressRecord blamed(TracedCause finding) {
        Press press = finding.culprit() == null ? null : finding.culprit().press();
        return press == null ? null : of(press);
    }

    /** The press whose timeout or refusal the client has just acted on. */
    private @Nullable PressRecord actedOn(Cause cause, long at) {
        boolean ofPress = cause == Cause.TIMEOUT || cause == Cause.COMMAND_REFUSED;
        Evidence last = latest.isEmpty() ? null : latest.get(latest.size() - 1);
        return ofPress && last != null && last.at == at ? last.pressRecord : null;
    }

    private void gather(Evidence evidence, TracedCause finding) {
        Divergence culprit = finding.culprit();
        evidence.culprit = culprit;
        evidence.shown = finding.shown();
        evidence.starvedAt = starvedAt;
        evidence.commands = new ArrayList<>();
        long firstInput = culprit != null && culprit.missedInput() ? culprit.number() : Long.MAX_VALUE;
        for (Divergence divergence : finding.shown()) {
            Press press = divergence.press();
            if (press != null) {
                evidence.commands.add(of(press));
            }
            firstInput =
                    press != null || divergence.missedInput() ? Math.min(firstInput, divergence.number()) : firstInput;
        }
        if (toServer != null && firstInput != Long.MAX_VALUE) {
            evidence.inputs = toServer.since(firstInput);
        }
        if (culprit != null && culprit.cause() != null) {
            evidence.changedAt = culprit.time();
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
        Evidence evidence = evidenceOf(null, at);
        evidence.count(Incident.Kind.ROLLBACK, key(rewind.cause()));
        evidence.count(Incident.Kind.CORRECTION, key(rewind.cause()));
        State shown = rewind.shown();
        State corrected = rewind.corrected();
        double metres = 0;
        List<FieldMismatch> gaps = List.of();
        if (shown != null && corrected != null) {
            metres = Field.POSITION.distance(shown, corrected);
            evidence.jump = new Stretch.Jump(PositionSampler.place(shown), PositionSampler.place(corrected));
            gaps = FieldMismatch.between(shown, corrected, setup.tolerance());
        }
        evidence.overruling =
                new Evidence.Overruling(rewind.cause(), rewind.frame(), metres, rewind.depth(), false, false, gaps);
        evidence.peer = rewind.from();
        evidence.peerBehind = rewind.behind();
        double slowerBy = rewind.from() < 0
                ? 0
                : view.skew() - players.apply(rewind.from()).view.skew();
        evidence.peerSlowerBy = slowerBy >= NOTICEABLE_SKEW ? slowerBy : 0;
        PipeLog route = incoming.get(rewind.from());
        evidence.inputs = route == null ? List.of() : route.since(rewind.frame());
        setScene(evidence);
    }

    @Override
    public void shot(Press press, ShotFinding finding, long at) {
        DenialCause denial = finding.denial();
        Evidence evidence = evidenceOf(null, at);
        evidence.shot = finding;
        evidence.pressRecord = of(press);
        evidence.title = of(press).command + (denial == null ? " hit behind cover" : " was denied");
        evidence.count(Incident.Kind.SHOT, denial == null ? "behind_cover" : key(denial));
        if (toServer != null && of(press).number >= 0 && finding.server() == null) {
            evidence.inputs = toServer.since(of(press).number);
        }
        setScene(evidence);
    }

    @Override
    public void starved(Starvation starvation) {
        Evidence evidence = evidenceOf(null, starvation.end());
        evidence.starvation = starvation;
        evidence.title = "ran out of snapshots";
        evidence.count(Incident.Kind.STARVATION, key(starvation.cause()));
        evidence.news = Objects.requireNonNull(incoming.get(RunListener.SERVER)).sentAt(starvation.lackedSentAt());
        evidence.background.clear();
        evidence.background.addAll(background.during(Math.min(evidence.began(), starvation.start()), evidence.at));
    }

    @Override
    public void couldNotPlay(Downtime.Span span, long now) {
        closeDowntimeBefore(span.start(), now);
        downtime = downtime == null ? new DowntimeStretch() : downtime;
        downtime.add(span);
    }

    /** Tells of the downtime so far, unless a span that starts at this time would still belong to it. */
    void closeDowntimeBefore(long time, long now) {
        DowntimeStretch over = downtime;
        if (over == null || time <= over.end() + DowntimeStretch.GAP) {
            return;
        }
        downtime = null;
        // Incidents are told in order, so one that is found late cannot lie far back.
        Evidence evidence = evidenceOf(null, Math.min(now, Math.max(over.end(), now - Nanos.SECOND)));
        evidence.title = "could not play";
        evidence.count(Incident.Kind.DOWNTIME, key(over.cause()));
        // What stops a game may have ended shortly before it stood still.
        describe(evidence, over.start() - Nanos.SECOND, over.end());
        evidence.background.addAll(over.facts(setup.serverless()));
        evidence.background.add(new Incident.Fact(
                evidence.at,
                (over.continuous() ? "it" : "it came and went, and") + " ended "
                        + Wording.duration(over.end() - over.start()) + " after it began"));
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
        Evidence evidence = evidenceOf(null, at);
        evidence.title = fault.name();
        evidence.count(Incident.Kind.FAULT, fault.name());
        describe(evidence, press == null ? at - Nanos.SECOND : of(press).pressedAt, at);
        if (press != null) {
            evidence.background.add(new Incident.Fact(of(press).pressedAt, "pressed " + of(press).command));
        }
        if (fault.name().startsWith(Metrics.PROTOCOL_ERRORS.name())) {
            background.badMessage(at - BAD_MESSAGE_LASTS, at).ifPresent(evidence.background::add);
        }
        if (divergence != null && fault.name().equals(Metrics.DESYNCS.name())) {
            evidence.background.add(divergence);
        }
        evidence.background.add(new Incident.Fact(
                at, "counted in " + fault.name() + (fault.help().isEmpty() ? "" : ". " + fault.help())));
    }

    private void describe(Evidence evidence, long from, long to) {
        evidence.background.clear();
        evidence.background.addAll(background.during(from, to));
        evidence.background.addAll(playerLog.linkDuring(from, to));
    }

    /** The incident that this press has at this moment, or a new one. */
    private Evidence evidenceOf(@Nullable PressRecord pressRecord, long at) {
        latest.removeIf(evidence -> evidence.at != at);
        for (Evidence evidence : latest) {
            if (pressRecord != null
                    && pressRecord.equals(evidence.pressRecord)
                    && evidence.overruling == null
                    && evidence.shot == null) {
                return evidence;
            }
        }
        Evidence evidence = new Evidence(setup, player, view.skew(), at);
        evidence.pressRecord = pressRecord;
        setScene(evidence);
        latest.add(evidence);
        playerLog.add(evidence);
        sink.opened(evidence);
        return evidence;
    }

    private void setScene(Evidence evidence) {
        // A client that starts over does so a little after the trouble has ended.
        boolean resync = evidence.overruling != null && evidence.overruling.cause() == Cause.RESYNC;
        evidence.background.clear();
        evidence.background.addAll(background.during(evidence.began() - (resync ? Nanos.SECOND : 0), evidence.at));
    }

    private static String key(Enum<?> cause) {
        return cause.name().toLowerCase(Locale.ROOT);
    }
}
