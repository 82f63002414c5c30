package dev.lagbench.explain;

import dev.lagbench.measure.Cause;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.observe.Divergence;
import dev.lagbench.settings.Dimension;
import dev.lagbench.story.Incident;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts one episode into words. It knows only what the observer does, so it serves any model. */
final class Narrator {
    private final Episode episode;
    private final Chain chain = new Chain();

    private Narrator(Episode episode) {
        this.episode = episode;
    }

    /** One incident for each count, all with the same chain. */
    static List<Incident> tell(Episode episode) {
        Chain chain = new Narrator(episode).chain();
        List<Incident.Fact> facts = chain.facts();
        List<Incident.Exchange> messages = chain.messages();
        List<Incident.Difference> differences = episode.overruling == null
                ? List.of()
                : episode.overruling.gaps().stream().map(Gap::inWords).toList();
        return episode.counts.stream()
                .map(count -> new Incident(
                        count.kind(),
                        count.cause(),
                        episode.player + 1,
                        episode.at,
                        title(episode, count.kind()),
                        episode.metres(),
                        facts,
                        count.kind() == Incident.Kind.CORRECTION ? differences : List.of(),
                        new Remedies(episode).of(count.kind()).orElse(null),
                        messages))
                .toList();
    }

    private static String title(Episode episode, Incident.Kind kind) {
        Attempt attempt = episode.attempt;
        if (episode.title != null) {
            return episode.title;
        }
        if (kind == Incident.Kind.CORRECTION) {
            return (episode.overruling != null && episode.overruling.snapped() ? "snapped" : "corrected")
                    + (attempt == null ? "" : " over " + attempt.command);
        }
        if (attempt == null) {
            return "rewound";
        }
        return attempt.command + (kind == Incident.Kind.TIMEOUT ? " timed out" : " rolled back");
    }

    private Chain chain() {
        episode.background.forEach(fact -> chain.say(fact.at(), fact.text()));
        Attempt attempt = episode.attempt;
        Episode.Overruling overruling = episode.overruling;
        if (attempt != null) {
            press(attempt);
        }
        if (overruling != null && episode.setup.serverless()) {
            rewind(overruling);
        } else if (overruling != null && (overruling.compared() || attempt == null)) {
            correction(overruling);
        }
        return chain;
    }

    private void press(Attempt attempt) {
        String on = attempt.number < 0 ? "" : " at " + episode.setup.step(attempt.number);
        String guess = attempt.allowed ? "; the client ran it" + on : "; the client's own state did not allow it" + on;
        chain.say(attempt.pressedAt, "pressed " + attempt.command + (attempt.predictedAt == Nanos.NEVER ? "" : guess));
        chain.follow(attempt.requests, true, "the request");
        if (attempt.ignoredFor != null) {
            chain.say(attempt.ignoredAt, "the server dropped it with no answer: " + silence(attempt.ignoredFor));
        }
        Attempt.Ruling ruling = attempt.ruling;
        if (ruling != null) {
            String late = attempt.ticksLate() == 0 ? "" : ", " + Words.counted(attempt.ticksLate(), "tick") + " late";
            chain.say(
                    ruling.at(),
                    ruling.verdict().accepted()
                            ? "the server applied it" + late
                            : "the server refused it" + late + ": "
                                    + ruling.verdict().reason());
        }
        if (!ackIsTheNews(attempt)) {
            boolean tooLate = attempt.timedOut && attempt.acks.soonest() != null;
            chain.follow(attempt.acks, false, tooLate ? "the late ack" : "the ack");
        }
        outcome(attempt);
    }

    private boolean ackIsTheNews(Attempt attempt) {
        Copies.Copy ack = attempt.acks.soonest();
        return ack != null && ack.place() == 1 && ack.flight().equals(episode.news);
    }

    private static String silence(TimeoutCause why) {
        return switch (why) {
            case RATE_LIMITED -> "the rate limit had no token left";
            case NO_SESSION -> "the player had no session";
            case LOCKED -> "the player's profile was locked";
            default -> why.name().toLowerCase(Locale.ROOT);
        };
    }

    private void outcome(Attempt attempt) {
        if (attempt.timedOut) {
            chain.say(attempt.closedAt, "timed out after " + Words.duration(attempt.closedAt - attempt.pressedAt));
        }
        if (!attempt.rolledBack) {
            return;
        }
        boolean moved = episode.overruling != null && !episode.overruling.compared() && episode.metres() > 0;
        String text = moved ? "pulled back " + Words.length(episode.metres()) : "took the " + attempt.command + " back";
        if (attempt.applied) {
            text += " although the server kept the " + attempt.command;
        } else if (attempt.ruling == null && attempt.outcome != null) {
            text += ", as the server had not run it: " + attempt.outcome.reason();
        }
        chain.say(attempt.closedAt, text);
        for (Attempt newer : attempt.wiped) {
            chain.say(
                    attempt.closedAt,
                    "that also wiped out the " + newer.command + " pressed at " + Words.time(newer.pressedAt));
        }
    }

    private void correction(Episode.Overruling correction) {
        Divergence culprit = episode.culprit;
        if (episode.attempt == null) {
            origin(correction, culprit);
        }
        if (episode.news != null) {
            chain.arrival(
                    episode.news,
                    false,
                    correction.compared()
                            ? "the snapshot for " + episode.setup.step(correction.number())
                            : "the server's notice");
        }
        if (correction.cause() == Cause.BACKLOG) {
            chain.say(
                    episode.at,
                    "snapshots were queued on the way down, so the client's history ran out before they came");
        } else if (correction.cause() == Cause.HISTORY_FULL) {
            chain.say(episode.at, "the client's history had run out while it waited for a snapshot");
        }
        if (correction.compared() && culprit == null) {
            chain.say(
                    episode.at,
                    correction.cause() == Cause.DRIFT
                            ? "no input, command or event since the ends last agreed explains the difference: they step differently"
                            : "the client had no prediction of that tick, and started over from it");
        } else if (culprit != null && !episode.shown.contains(culprit)) {
            chain.say(episode.at, "the difference goes back to before the previous snapshot");
        }
        String again =
                correction.replayed() > 0 ? "ran " + Words.counted(correction.replayed(), "tick") + " again, and " : "";
        chain.say(episode.at, "the client " + again + movement(correction, "the player"));
    }

    private void origin(Episode.Overruling correction, @Nullable Divergence culprit) {
        if (culprit != null && culprit.cause() == null) {
            missed(culprit);
        } else if (episode.changedAt != Long.MIN_VALUE) {
            chain.say(
                    episode.changedAt,
                    switch (correction.cause()) {
                        case OTHER_PLAYER -> "on the server, another player moved or changed this one";
                        case INPUT_LATE -> "the server ran an edge press from an input that had come late";
                        default -> "the server changed the player, which the client could not predict";
                    });
        } else if (culprit != null) {
            chain.say(
                    episode.news == null ? episode.at : episode.news.sentAt,
                    "the player had touched another at " + episode.setup.step(culprit.number())
                            + ", whom the client sees only as of its last snapshot");
        }
    }

    private void missed(Divergence input) {
        String name = "input " + input.number();
        if (!input.missedInput()) {
            chain.say(
                    input.time(),
                    "the server passed " + episode.setup.step(input.number())
                            + ", for which it had no input from this session");
            return;
        }
        Copies copies = episode.copiesOf(input.number());
        if (copies.sent() > 0 && copies.first().get(0).flight().lost == null) {
            chain.say(copies.first().get(0).flight().sentAt, name + " left the client");
        }
        chain.follow(copies, true, name);
        long more = episode.shown.stream()
                .filter(other -> other.missedInput() && other.number() > input.number())
                .count();
        String others = more == 0 ? "" : ", and then " + more + " more";
        chain.say(
                input.time(),
                input.stoodIn()
                        ? "the server guessed wrong for " + name + others
                        : "the server skipped " + name + others);
    }

    private void rewind(Episode.Overruling rewind) {
        if (episode.peer >= 0) {
            String name = "player " + (episode.peer + 1) + "'s input for frame " + rewind.number();
            Copies copies = episode.copiesOf(rewind.number());
            if (copies.sent() > 0) {
                chain.say(
                        copies.first().get(0).flight().sentAt,
                        name + " left" + (rewind.cause() == Cause.SERVER_EVENT ? ", with a game event in it" : ""));
            }
            chain.follow(copies, false, "the input");
            if (episode.peerBehind > 0) {
                chain.say(
                        episode.at,
                        "player " + (episode.peer + 1) + " was running " + Words.counted(episode.peerBehind, "frame")
                                + " behind this peer"
                                + (episode.peerSlowerBy > 0
                                        ? ", since its clock is " + Words.amount(Dimension.SHARE, episode.peerSlowerBy)
                                                + " slower"
                                        : ""));
            }
            chain.say(episode.at, "this peer had already run frame " + rewind.number() + " on a wrong guess");
        }
        chain.say(
                episode.at,
                "it ran " + Words.counted(rewind.replayed(), "frame") + " again, and " + movement(rewind, "a player"));
    }

    private static String movement(Episode.Overruling correction, String whom) {
        if (correction.metres() == 0) {
            return "left " + (whom.equals("a player") ? "everyone" : whom) + " in place";
        }
        return (correction.snapped() ? "snapped " : "moved ") + whom + " " + Words.length(correction.metres());
    }
}
