package dev.lagbench.game;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The states of all players, numbered from 0, and then of any entities, to read only. Finding those near a point takes constant time. */
public final class Crowd {
    private static final int[] NOBODY = {};
    private static final double CELL = 8;
    private static final int SMALL = 8;

    private final @Nullable State[] states;
    private int[] firstInCell = NOBODY;
    private int[] nextInCell = NOBODY;
    private int[] filedIn = NOBODY;
    private boolean indexed;
    private int present;

    /** Where this is only the part of another crowd that one player can see. */
    private final @Nullable Visibility visibility;

    private final @Nullable EntityLayout entities;

    /** Those who are present, in order, where that is only a few of a large crowd. */
    private int @Nullable [] members;

    private @Nullable NearestPlayers nearestPlayers;

    Crowd(@Nullable State[] states, @Nullable EntityLayout entities) {
        this.entities = entities;
        this.states = states;
        this.visibility = null;
        for (State state : states) {
            present += state == null ? 0 : 1;
        }
    }

    private Crowd(@Nullable State[] states, @Nullable EntityLayout entities, int[] members) {
        this.states = states;
        this.entities = entities;
        this.visibility = null;
        this.members = members;
        this.present = members.length;
    }

    private Crowd(Crowd all, Visibility visibility, int present) {
        this.states = all.states;
        this.entities = all.entities;
        this.visibility = visibility;
        this.present = present;
    }

    /** A view of these states, with null for a player who is absent. */
    public static Crowd of(List<@Nullable State> states) {
        return new Crowd(states.toArray(new State[0]), null);
    }

    public int size() {
        return states.length;
    }

    /** How many are players. The numbers from there up to {@link #size} are entities. */
    public int players() {
        return states.length - (entities == null ? 0 : entities.count);
    }

    /** The player who controls an entity, or {@link Step#NOBODY}. */
    public int controller(int entity) {
        State state = get(entity);
        return entities == null || state == null ? Step.NOBODY : (int) state.get(entities.controller);
    }

    /** How many players and entities it has a state for. */
    public int present() {
        return present;
    }

    /** Null while the player is disconnected, or is too far off to be in this snapshot. */
    public @Nullable State get(int player) {
        State state = states[player];
        return state == null || visibility == null || visibility.includes(player) ? state : null;
    }

    /** What a snapshot for one player carries: that player, and at most so many of the nearest others. */
    public Crowd visibleTo(int player, int others) {
        State viewer = states[player];
        return others >= present - 1 || viewer == null
                ? this
                : new Crowd(this, new Visibility(this, player, others), others + 1);
    }

    /** At most so many of the others who are here, the nearest to this player first. */
    public int[] nearestTo(int player, int count) {
        if (visibility != null) {
            return Arrays.stream(visibility.all.nearestTo(player, count))
                    .filter(visibility::includes)
                    .toArray();
        }
        return states[player] == null ? NOBODY : nearestPlayers().to(player, count);
    }

    NearestPlayers nearestPlayers() {
        if (nearestPlayers == null) {
            nearestPlayers = new NearestPlayers(states);
        }
        return nearestPlayers;
    }

    /** Copies of those who are here, each moved a share of the way to where a later crowd has them. */
    Crowd towards(Crowd later, double share) {
        int[] numbers = members();
        @Nullable State[] moved = new State[states.length];
        int[] known = share == 0 || later.visibility == null ? null : later.members();
        for (int player : numbers) {
            State state = Objects.requireNonNull(states[player]).copy();
            State end = later.states[player];
            if (end != null && (known == null || Arrays.binarySearch(known, player) >= 0)) {
                state.move((end.x() - state.x()) * share, (end.y() - state.y()) * share, (end.z() - state.z()) * share);
            }
            moved[player] = state;
        }
        return new Crowd(moved, entities, numbers);
    }

    private int[] members() {
        if (visibility != null && members == null) {
            members = visibility.members();
        }
        if (members != null) {
            return members;
        }
        int[] all = new int[present];
        for (int player = 0, count = 0; count < all.length; player++) {
            if (states[player] != null) {
                all[count++] = player;
            }
        }
        return all;
    }

    void copyFrom(Crowd other) {
        for (int player = 0; player < states.length; player++) {
            State own = states[player];
            State theirs = other.states[player];
            if (own != null && theirs != null) {
                own.copyFrom(theirs);
                moved(player);
            } else if (own != null || theirs != null) {
                put(player, theirs == null ? null : theirs.copy());
            }
        }
    }

    void put(int player, @Nullable State state) {
        present += (state == null ? 0 : 1) - (states[player] == null ? 0 : 1);
        states[player] = state;
        indexed = false;
        nearestPlayers = null;
    }

    /** Keeps the grid true to a player's new position, so that no later step of the same tick misses them. */
    void moved(int player) {
        if (nearestPlayers != null) {
            nearestPlayers = null;
        }
        State state = indexed ? states[player] : null;
        if (state != null && bucketOf(state) != filedIn[player]) {
            unfile(player);
            file(player, state);
        }
    }

    Crowd frozen() {
        @Nullable State[] copies = new State[states.length];
        for (int i = 0; i < copies.length; i++) {
            State state = states[i];
            copies[i] = state == null ? null : state.copy();
        }
        return new Crowd(copies, entities);
    }

    /** The players within a distance along the ground, in order, leaving one out. */
    public int[] near(double x, double z, double distance, int except) {
        if (visibility != null) {
            return visibility.near(x, z, distance, except);
        }
        if (members != null) {
            return nearAmong(members, x, z, distance, except);
        }
        int[] found = NOBODY;
        if (states.length <= SMALL || distance > 2 * CELL) {
            for (int player = 0; player < states.length; player++) {
                found = player != except && within(player, x, z, distance) ? plus(found, player) : found;
            }
            return found;
        }
        return nearInGrid(x, z, distance, except);
    }

    private int[] nearInGrid(double x, double z, double distance, int except) {
        index();
        int[] found = NOBODY;
        for (long cx = cell(x - distance); cx <= cell(x + distance); cx++) {
            for (long cz = cell(z - distance); cz <= cell(z + distance); cz++) {
                for (int player = firstInCell[bucket(cx, cz)]; player >= 0; player = nextInCell[player]) {
                    found = player != except && within(player, x, z, distance) ? plus(found, player) : found;
                }
            }
        }
        return found;
    }

    private int[] nearAmong(int[] candidates, double x, double z, double distance, int except) {
        int[] found = new int[candidates.length];
        int count = 0;
        for (int player : candidates) {
            if (player != except && within(player, x, z, distance)) {
                found[count++] = player;
            }
        }
        return Arrays.copyOf(found, count);
    }

    private boolean within(int player, double x, double z, double distance) {
        State state = states[player];
        if (state == null) {
            return false;
        }
        double dx = state.x() - x;
        double dz = state.z() - z;
        return dx * dx + dz * dz <= distance * distance;
    }

    /** Two cells can share a bucket, so a player can be met twice. */
    private static int[] plus(int[] sorted, int player) {
        int place = -Arrays.binarySearch(sorted, player) - 1;
        if (place < 0) {
            return sorted;
        }
        int[] more = Arrays.copyOf(sorted, sorted.length + 1);
        System.arraycopy(sorted, place, more, place + 1, sorted.length - place);
        more[place] = player;
        return more;
    }

    private void index() {
        if (indexed) {
            return;
        }
        indexed = true;
        if (nextInCell.length == 0) {
            firstInCell = new int[Integer.highestOneBit(states.length) * 4];
            nextInCell = new int[states.length];
            filedIn = new int[states.length];
        }
        Arrays.fill(firstInCell, -1);
        for (int player = 0; player < states.length; player++) {
            State state = states[player];
            if (state != null) {
                file(player, state);
            }
        }
    }

    private void file(int player, State state) {
        int bucket = bucketOf(state);
        filedIn[player] = bucket;
        nextInCell[player] = firstInCell[bucket];
        firstInCell[bucket] = player;
    }

    private void unfile(int player) {
        int before = firstInCell[filedIn[player]];
        if (before == player) {
            firstInCell[filedIn[player]] = nextInCell[player];
            return;
        }
        while (nextInCell[before] != player) {
            before = nextInCell[before];
        }
        nextInCell[before] = nextInCell[player];
    }

    private int bucketOf(State state) {
        return bucket(cell(state.x()), cell(state.z()));
    }

    private static long cell(double coordinate) {
        return (int) Math.floor(coordinate / CELL);
    }

    private int bucket(long cx, long cz) {
        return (int) ((cx * 0x9E3779B97F4A7C15L + cz * 0xC2B2AE3D27D4EB4FL) >>> 40) & (firstInCell.length - 1);
    }
}
