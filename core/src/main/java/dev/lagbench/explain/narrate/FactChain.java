package dev.lagbench.explain.narrate;

import dev.lagbench.explain.record.MessageCopies;
import dev.lagbench.explain.record.MessageRecord;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.results.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The facts and the messages of one incident, as they are gathered. */
final class FactChain {
    private final List<Incident.Fact> facts = new ArrayList<>();
    private final List<Incident.Exchange> messages = new ArrayList<>();

    void say(long at, String text) {
        facts.add(new Incident.Fact(at, text));
    }

    /** Tells how something travelled. It says nothing if no copy is known. */
    void follow(MessageCopies copies, boolean up, String label) {
        if (copies.sent() == 0) {
            return;
        }
        MessageCopies.Copy soonest = copies.soonest();
        MessageRecord first = copies.first().get(0).flight();
        if (first.lost != null) {
            boolean all = soonest == null && copies.sent() > 1;
            say(
                    first.sentAt,
                    label + " was " + first.fate() + (all ? "; none of its " + copies.sent() + " copies arrived" : ""));
        }
        for (MessageCopies.Copy copy : copies.first()) {
            if (soonest == null || copy.place() < soonest.place()) {
                draw(copy.flight(), up, name(copy, label));
            }
        }
        if (soonest != null) {
            arrival(soonest.flight(), up, name(soonest, label));
        }
    }

    private static String name(MessageCopies.Copy copy, String label) {
        return copy.place() == 1 ? label : "copy " + copy.place() + " of " + label;
    }

    void arrival(MessageRecord flight, boolean up, String label) {
        draw(flight, up, label);
        String fate = flight.fate();
        if (flight.arrives()) {
            say(
                    flight.arrivesAt,
                    label + " arrived after " + Wording.duration(flight.trip()) + (fate.isEmpty() ? "" : ", " + fate));
        } else {
            say(flight.sentAt, label + " left, and was " + fate);
        }
    }

    private void draw(MessageRecord flight, boolean up, String label) {
        messages.add(new Incident.Exchange(
                up,
                label.replaceFirst("^the ", ""),
                flight.sentAt,
                flight.arrives() ? flight.arrivesAt : null,
                flight.fate()));
    }

    /** Facts of one moment stay in the order in which they were said. */
    List<Incident.Fact> facts() {
        return facts.stream()
                .sorted(Comparator.comparingLong(Incident.Fact::at))
                .toList();
    }

    List<Incident.Exchange> messages() {
        return messages.stream()
                .sorted(Comparator.comparingLong(Incident.Exchange::sentAt))
                .toList();
    }
}
