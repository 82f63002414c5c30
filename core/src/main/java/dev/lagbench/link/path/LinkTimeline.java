package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Network;
import dev.lagbench.schedule.Occurrences;
import dev.lagbench.schedule.Schedule;
import java.util.List;

/**
 * What the timeline does to one player's link.
 *
 * @param layers in file order, each over the last
 * @param entriesUntil entries start only before this time
 * @param clearAt from this time the link has its base delay and no fault
 */
public record LinkTimeline(
        List<Layer> layers, List<Entry> stalls, List<Entry> outages, long entriesUntil, long clearAt) {
    /**
     * When a timeline entry applies. Players whose entries have equal streams meet it together.
     *
     * @param name what is noted once it has met a packet, such as {@code timeline.2}
     */
    public record Entry(String name, Schedule schedule, Chance chance) {
        Occurrences start(long until) {
            return schedule.start(chance, until);
        }
    }

    /** Keys that are laid over the player's network for packets sent during an entry. */
    public record Layer(Entry when, Network network) {}

    public static LinkTimeline none(long entriesUntil, long clearAt) {
        return new LinkTimeline(List.of(), List.of(), List.of(), entriesUntil, clearAt);
    }
}
