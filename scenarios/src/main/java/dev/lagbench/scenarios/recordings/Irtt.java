package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.io.Reader;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads the JSON of {@code irtt client -o}, whose numbers are nanoseconds. */
final class Irtt {
    private static final long ABSENT = Long.MIN_VALUE;
    /** Short enough that two clocks drift apart by well under a millisecond. */
    private static final long OFFSET_WINDOW = 10 * Nanos.SECOND;

    private final JsonParser json;
    private final LongColumn times = new LongColumn();
    private final LongColumn roundTrips = new LongColumn();
    private final LongColumn sendDelays = new LongColumn();

    // The probe that is being read.
    private long wall;
    private long monotonic;
    private long roundTrip;
    private long sendDelay;
    private String lost = "";

    private Irtt(JsonParser json) {
        this.json = json;
    }

    static boolean recognises(String head) {
        return head.stripLeading().startsWith("{") && (head.contains("\"irtt\"") || head.contains("\"round_trips\""));
    }

    static Recording read(Reader text, RecordingLines notes) {
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            Irtt irtt = new Irtt(json);
            json.nextToken();
            while (json.nextToken() == JsonToken.PROPERTY_NAME) {
                if (json.nextToken() == JsonToken.START_ARRAY && "round_trips".equals(json.currentName())) {
                    irtt.probes();
                } else {
                    json.skipChildren();
                }
            }
            if (json.nextToken() != null) {
                throw new BadValue("more follows irtt's JSON; keep one result in a file");
            }
            return Probes.timed(irtt.times, irtt.roundTrips, irtt.upTrips(notes), false, notes);
        } catch (JacksonException bad) {
            String place = bad.getLocation() == null
                    ? ""
                    : " at line " + bad.getLocation().getLineNr();
            throw new BadValue("the JSON is damaged or cut short" + place);
        }
    }

    private void probes() {
        while (json.nextToken() != JsonToken.END_ARRAY) {
            wall = ABSENT;
            monotonic = ABSENT;
            roundTrip = ABSENT;
            sendDelay = ABSENT;
            lost = "false";
            if (json.currentToken() == JsonToken.START_OBJECT) {
                fields("");
            }
            long time = monotonic == ABSENT ? wall : monotonic;
            boolean replied = lost.equals("false");
            if (time < 0 || (replied && (roundTrip < 0 || roundTrip > Probes.LONGEST_TRIP))) {
                throw new BadValue("line " + json.currentLocation().getLineNr() + ": round trip " + (times.size() + 1)
                        + " needs timestamps.client.send and, unless it is lost, a delay.rtt from 0 to 10min");
            }
            times.add(time);
            sendDelays.add(replied ? sendDelay : ABSENT);
            roundTrips.add(
                    switch (lost) {
                        case "false" -> roundTrip;
                        case "true_up" -> RecordedDelays.LOST_UP;
                        case "true_down" -> RecordedDelays.LOST_DOWN;
                        default -> RecordedDelays.LOST;
                    });
        }
    }

    /** Reads an object that is known by its own name, and enters only those that lead to what is needed. */
    private void fields(String object) {
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = json.currentName();
            JsonToken value = json.nextToken();
            if (value == JsonToken.START_OBJECT
                    && Set.of("timestamps", "client", "send", "delay").contains(name)) {
                fields(name);
            } else if (value == JsonToken.VALUE_NUMBER_INT) {
                number(object + "." + name, json.getLongValue());
            } else if (name.equals("lost") && value.isScalarValue()) {
                lost = json.getString();
            } else {
                json.skipChildren();
            }
        }
    }

    private void number(String path, long value) {
        switch (path) {
            case "send.wall" -> wall = value;
            case "send.monotonic" -> monotonic = value;
            case "delay.rtt" -> roundTrip = value;
            case "delay.send" -> sendDelay = value;
            default -> {}
        }
    }

    /** One-way delays carry the offset of the two clocks. It is what makes the quickest trip each way equal. */
    private long[] upTrips(RecordingLines notes) {
        long[] ups = new long[times.size()];
        int from = 0;
        while (from < ups.length) {
            double leastUp = Double.POSITIVE_INFINITY;
            double leastDown = Double.POSITIVE_INFINITY;
            int to = from;
            for (; to < ups.length && times.get(to) - times.get(from) < OFFSET_WINDOW; to++) {
                if (sendDelays.get(to) != ABSENT) {
                    leastUp = Math.min(leastUp, (double) sendDelays.get(to));
                    leastDown = Math.min(leastDown, (double) (roundTrips.get(to) - sendDelays.get(to)));
                }
            }
            long offset = Math.round((leastUp - leastDown) / 2);
            for (int i = from; i < to; i++) {
                long up = sendDelays.get(i) == ABSENT ? roundTrips.get(i) / 2 : sendDelays.get(i) - offset;
                ups[i] = Math.max(0, Math.min(roundTrips.get(i), up));
            }
            from = to;
        }
        notes.note("Each direction keeps its own delays and losses, where irtt has them. The clocks' offset is removed"
                + " by taking the quickest trip each way in every 10s as equal.");
        return ups;
    }
}
