package dev.lagbench.run;

import dev.lagbench.explain.Recorder;
import dev.lagbench.observe.Observer;
import java.util.List;
import java.util.stream.Stream;

/**
 * The players of a run with a server. Those who can meet are all in one {@link Star}. Those who cannot are split among
 * small ones, each with a server of its own, which changes no result. A small room can then play for seconds at a time
 * while its state is in the cache, where a whole crowd would have to be fetched again on every tick.
 */
final class Rooms implements Topology {
    private final List<Star> rooms;

    /** In the order of their players. Each but the last is as large as the first. */
    Rooms(List<Star> rooms) {
        this.rooms = rooms;
    }

    @Override
    public boolean settled() {
        if (!rooms.stream().allMatch(Star::serverIdle)) {
            return false;
        }
        boolean all = true;
        for (Star room : rooms) {
            all &= room.settlePlayers();
        }
        return all;
    }

    @Override
    public boolean drained() {
        return observers().allMatch(Observer::drained);
    }

    @Override
    public boolean creeping(long mostSteps) {
        return observers().anyMatch(observer -> observer.creeping(mostSteps));
    }

    @Override
    public void finish() {
        observers().forEach(Observer::finish);
    }

    private Stream<Observer> observers() {
        return rooms.stream().flatMap(room -> room.observers().stream());
    }

    @Override
    public void showTo(Recorder recorder) {
        int size = rooms.get(0).observers().size();
        for (Star room : rooms) {
            room.showTo(recorder, player -> rooms.get(player / size).stateOnServer(player % size));
        }
    }
}
