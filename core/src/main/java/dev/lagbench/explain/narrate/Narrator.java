package dev.lagbench.explain.narrate;

import dev.lagbench.explain.record.Evidence;
import dev.lagbench.explain.record.FieldMismatch;
import dev.lagbench.explain.record.MessageCopies;
import dev.lagbench.explain.record.PressRecord;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.observe.Divergence;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts the evidence of one incident into words. It knows only what the observer does, so it serves any model. */
final class Narrator {
    private final Evidence evidence;
    private final FactChain chain = new FactChain();

    private Narrator(Evidence evidence) {
        this.evidence = evidence;
    }

    /** One incident for each count, all with the same chain. */
    static List<Incident> tell(Evidence evidence) {
        FactChain chain = new Narrator(evidence).chain();
        List<Incident.Fact> facts = chain.facts();
        List<Incident.Exchange> messages = chain.messages();
        List<Incident.Difference> differences = evidence.overruling == null
                ? List.of()
                : evidence.overruling.gaps().stream()
                        .map(FieldMismatch::inWords)
                        .toList();
        return evidence.counts.stream()
                .map(count -> new Incident(
                        count.kind(),
                        count.cause(),
                        evidence.player + 1,
                        evidence.at,
                        title(evidence, count.kind()),
                        evidence.metres(),
                        facts,
                        count.kind() == Incident.Kind.CORRECTION ? differences : List.of(),
                        new Remedies(evidence).of(count.kind()).orElse(null),
                        messages))
                .toList();
    }

    private static String title(Evidence evidence, Incident.Kind kind) {
        PressRecord pressRecord = evidence.pressRecord;
        if (evidence.title != null) {
            return evidence.title;
        }
        if (kind == Incident.Kind.CORRECTION) {
            return (evidence.overruling != null && evidence.overruling.snapped() ? "snapped" : "corrected")
                    + (pressRecord == null ? "" : " over " + pressRecord.command);
        }
        if (pressRecord == null) {
            return "rewound";
        }
        return pressRecord.command + (kind == Incident.Kind.TIMEOUT ? " timed out" : " rolled back");
    }

    private FactChain chain() {
        evidence.background.forEach(fact -> chain.say(fact.at(), fact.text()));
        PressRecord pressRecord = evidence.pressRecord;
        Evidence.Overruling overruling = evidence.overruling;
        if (pressRecord != null) {
            press(pressRecord);
        }
        if (evidence.shot != null) {
            OtherPlayersNarrator.shot(evidence.shot, chain);
        } else if (evidence.starvation != null) {
            OtherPlayersNarrator.starvation(evidence.starvation, evidence.news, chain);
        } else if (overruling != null && evidence.setup.serverless()) {
            rewind(overruling);
        } else if (overruling != null && (overruling.compared() || pressRecord == null)) {
            correction(overruling);
        }
        return chain;
    }

    private void press(PressRecord pressRecord) {
        String on = pressRecord.number < 0 ? "" : " at " + evidence.setup.step(pressRecord.number);
        String guess =
                pressRecord.allowed ? "; the client ran it" + on : "; the client's own state did not allow it" + on;
        chain.say(
                pressRecord.pressedAt,
                "pressed " + pressRecord.command
                        + (pressRecord.arguments.isEmpty() ? "" : " with " + pressRecord.arguments)
                        + (pressRecord.predictedAt == Nanos.NEVER ? "" : guess));
        chain.follow(pressRecord.requests, true, "the request");
        if (pressRecord.ignoredFor != null) {
            chain.say(
                    pressRecord.ignoredAt, "the server dropped it with no answer: " + silence(pressRecord.ignoredFor));
        }
        PressRecord.Ruling ruling = pressRecord.ruling;
        if (ruling != null) {
            ruling(ruling, pressRecord.ticksLate());
            if (evidence.shot != null) {
                // The ack tells the shooter nothing of a hit.
                return;
            }
        }
        if (!ackIsTheNews(pressRecord)) {
            boolean tooLate = pressRecord.timedOut && pressRecord.acks.soonest() != null;
            chain.follow(pressRecord.acks, false, tooLate ? "the late ack" : "the ack");
        }
        outcome(pressRecord);
    }

    private void ruling(PressRecord.Ruling ruling, long ticksLate) {
        String late = ticksLate == 0 ? "" : ", " + Wording.counted(ticksLate, "tick") + " late";
        chain.say(
                ruling.at(),
                ruling.verdict().accepted()
                        ? "the server applied it" + late
                        : "the server refused it" + late + ": "
                                + ruling.verdict().reason());
    }

    private boolean ackIsTheNews(PressRecord pressRecord) {
        MessageCopies.Copy ack = pressRecord.acks.soonest();
        return ack != null && ack.place() == 1 && ack.flight().equals(evidence.news);
    }

    private static String silence(TimeoutCause why) {
        return switch (why) {
            case RATE_LIMITED -> "the rate limit had no token left";
            case NO_SESSION -> "the player had no session";
            case LOCKED -> "the player's profile was locked";
            default -> why.name().toLowerCase(Locale.ROOT);
        };
    }

    private void outcome(PressRecord pressRecord) {
        if (pressRecord.timedOut) {
            chain.say(
                    pressRecord.closedAt,
                    "timed out after " + Wording.duration(pressRecord.closedAt - pressRecord.pressedAt));
        }
        if (!pressRecord.rolledBack) {
            return;
        }
        boolean moved = evidence.overruling != null && !evidence.overruling.compared() && evidence.metres() > 0;
        String text = moved
                ? "pulled back " + Wording.length(evidence.metres())
                : "took the " + pressRecord.command + " back";
        if (pressRecord.applied) {
            text += " although the server kept the " + pressRecord.command;
        } else if (pressRecord.ruling == null && pressRecord.outcome != null) {
            text += ", as the server had not run it: " + pressRecord.outcome.reason();
        }
        chain.say(pressRecord.closedAt, text);
        for (PressRecord newer : pressRecord.wiped) {
            chain.say(
                    pressRecord.closedAt,
                    "that also wiped out the " + newer.command + " pressed at " + Wording.time(newer.pressedAt));
        }
    }

    private void correction(Evidence.Overruling correction) {
        Divergence culprit = evidence.culprit;
        if (evidence.pressRecord == null) {
            origin(correction, culprit);
        }
        if (evidence.news != null) {
            chain.arrival(
                    evidence.news,
                    false,
                    correction.compared()
                            ? "the snapshot for " + evidence.setup.step(correction.number())
                            : "the server's notice");
        }
        if (correction.cause() == Cause.BACKLOG) {
            chain.say(
                    evidence.at,
                    "snapshots were queued on the way down, so the client's history ran out before they came");
        } else if (correction.cause() == Cause.HISTORY_FULL) {
            chain.say(evidence.at, "the client's history had run out while it waited for a snapshot");
        }
        if (correction.compared() && culprit == null) {
            chain.say(
                    evidence.at,
                    correction.cause() == Cause.DRIFT
                            ? "no input, command or event since the ends last agreed explains the difference: they step differently"
                            : "the client had no prediction of that tick, and started over from it");
        } else if (culprit != null && !evidence.shown.contains(culprit)) {
            chain.say(evidence.at, "the difference goes back to before the previous snapshot");
        }
        String again = correction.replayed() > 0
                ? "ran " + Wording.counted(correction.replayed(), "tick") + " again, and "
                : "";
        chain.say(evidence.at, "the client " + again + movement(correction, "the player"));
    }

    private void origin(Evidence.Overruling correction, @Nullable Divergence culprit) {
        if (culprit != null && culprit.cause() == null) {
            missed(culprit);
        } else if (culprit != null && culprit.streamed()) {
            chain.say(
                    culprit.time(), "the server changed a streamed field, which the client reads only from snapshots");
        } else if (evidence.changedAt != Long.MIN_VALUE) {
            chain.say(
                    evidence.changedAt,
                    switch (correction.cause()) {
                        case OTHER_PLAYER -> "on the server, another player moved or changed this one";
                        case CONTROL_CHANGED -> "the server gave the player control of " + evidence.controls;
                        case MOVEMENT_MONITOR ->
                            "the movement monitor did not believe how far the player had come since it last looked,"
                                    + " and put them back";
                        case INPUT_LATE -> "the server ran an edge press from an input that had come late";
                        default -> "the server changed the player, which the client could not predict";
                    });
        } else if (culprit != null) {
            chain.say(
                    evidence.news == null ? evidence.at : evidence.news.sentAt,
                    "the player had touched another at " + evidence.setup.step(culprit.number())
                            + ", whom the client sees only as of its last snapshot");
        }
    }

    private void missed(Divergence input) {
        String name = "input " + input.number();
        if (!input.missedInput()) {
            chain.say(
                    input.time(),
                    "the server passed " + evidence.setup.step(input.number())
                            + ", for which it had no input from this session");
            return;
        }
        MessageCopies copies = evidence.copiesOf(input.number());
        if (copies.sent() > 0 && copies.first().get(0).flight().lost == null) {
            chain.say(copies.first().get(0).flight().sentAt, name + " left the client");
        }
        chain.follow(copies, true, name);
        long more = evidence.shown.stream()
                .filter(other -> other.missedInput() && other.number() > input.number())
                .count();
        String others = more == 0 ? "" : ", and then " + more + " more";
        chain.say(
                input.time(),
                input.stoodIn()
                        ? "the server guessed wrong for " + name + others
                        : "the server skipped " + name + others);
    }

    private void rewind(Evidence.Overruling rewind) {
        if (evidence.peer >= 0) {
            String name = "player " + (evidence.peer + 1) + "'s input for frame " + rewind.number();
            MessageCopies copies = evidence.copiesOf(rewind.number());
            if (copies.sent() > 0) {
                chain.say(
                        copies.first().get(0).flight().sentAt,
                        name + " left" + (rewind.cause() == Cause.SERVER_EVENT ? ", with a game event in it" : ""));
            }
            chain.follow(copies, false, "the input");
            if (evidence.peerBehind > 0) {
                chain.say(
                        evidence.at,
                        "player " + (evidence.peer + 1) + " was running "
                                + Wording.counted(evidence.peerBehind, "frame")
                                + " behind this peer"
                                + (evidence.peerSlowerBy > 0
                                        ? ", since its clock is "
                                                + Wording.amount(Dimension.SHARE, evidence.peerSlowerBy) + " slower"
                                        : ""));
            }
            chain.say(evidence.at, "this peer had already run frame " + rewind.number() + " on a wrong guess");
        }
        chain.say(
                evidence.at,
                "it ran " + Wording.counted(rewind.replayed(), "frame") + " again, and "
                        + movement(rewind, "a player"));
    }

    private static String movement(Evidence.Overruling correction, String whom) {
        if (correction.metres() == 0) {
            return "left " + (whom.equals("a player") ? "everyone" : whom) + " in place";
        }
        return (correction.snapped() ? "snapped " : "moved ") + whom + " " + Wording.length(correction.metres());
    }
}
