package dev.lagbench.game;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where a player's state holds the entities that they control. Each has a place after the player's own fields, so any
 * netcode that predicts, compares and restores one state does so for the whole set.
 */
final class EntityLayout {
    /** Every entity has these two after the game's fields. */
    final Field controller;

    final Field handovers;
    final int count;

    /** Of the fields that a player and an entity both have. */
    private final int width;

    /** For each place, the number of the entity in it. That entity's fields follow. */
    private final Field[] places;

    private final int stateWidth;
    private final Map<Field, Field> originals = new HashMap<>();

    /** Declares what entities need, after all that the game declared. */
    EntityLayout(Declarations declared) {
        count = declared.entities.size();
        controller = declared.kept(Field.exact("controller").startingAt(Step.NOBODY));
        handovers = declared.kept(Field.exact("handovers"));
        width = declared.slots;
        List<Field> own = List.copyOf(declared.fields);
        places = new Field[Math.min(count, declared.mostControlled)];
        for (int place = 0; place < places.length; place++) {
            String name = place == 0 ? "entity" : "entity" + (place + 1);
            places[place] = declared.kept(Field.exact(name).startingAt(Step.NOBODY));
            for (Field field : own) {
                Field copy = field.named(name + "_" + field.name()).startingAt(0);
                originals.put(declared.place(copy, field.motion()), field);
            }
        }
        stateWidth = declared.slots;
    }

    Field original(Field field) {
        return originals.getOrDefault(field, field);
    }

    boolean isPlace(Field field) {
        return Arrays.asList(places).contains(field);
    }

    int places() {
        return places.length;
    }

    /** The entity in one of a player's places, or {@link Step#NOBODY}. */
    int entityIn(State player, int place) {
        return (int) player.get(places[place]);
    }

    /** The player's first place with this entity in it, or -1. {@link Step#NOBODY} finds an empty one. */
    int placeOf(State player, int entity) {
        for (int place = 0; place < places.length; place++) {
            if (entityIn(player, place) == entity) {
                return place;
            }
        }
        return -1;
    }

    /** A copy of the entity in a place, as a state of its own. */
    State read(State player, int place) {
        State entity = new State(new double[stateWidth]);
        for (Field each : places) {
            entity.set(each, Step.NOBODY);
        }
        readInto(entity, player, place);
        return entity;
    }

    void readInto(State entity, State player, int place) {
        System.arraycopy(player.values, start(place), entity.values, 0, width);
    }

    void write(State player, int place, State entity) {
        System.arraycopy(entity.values, 0, player.values, start(place), width);
    }

    SortedMap<Integer, State> controlled(State player) {
        SortedMap<Integer, State> controlled = new TreeMap<>();
        for (int place = 0; place < places.length; place++) {
            if (entityIn(player, place) != Step.NOBODY) {
                controlled.put(entityIn(player, place), read(player, place));
            }
        }
        return controlled;
    }

    double handovers(State player, int place) {
        return player.values[start(place) + handovers.slot()];
    }

    Change taking(int entity, State state) {
        return player -> {
            int place = placeOf(player, Step.NOBODY);
            if (place >= 0) {
                player.set(places[place], entity);
                write(player, place, state);
            }
        };
    }

    Change releasing(int entity) {
        return player -> {
            int place = placeOf(player, entity);
            if (place >= 0) {
                player.set(places[place], Step.NOBODY);
                Arrays.fill(player.values, start(place), start(place) + width, 0);
            }
        };
    }

    /** A change to an entity, as a change to the player who controls it. */
    Change changing(int entity, Change change) {
        return player -> {
            int place = placeOf(player, entity);
            if (place >= 0) {
                State state = read(player, place);
                change.apply(state);
                write(player, place, state);
            }
        };
    }

    /** Whether a field belongs to the same thing in two states of a player: no entity in its place has changed hands. */
    boolean comparable(Field field, State a, State b) {
        return field.slot() < width || sameEntity((field.slot() - width) / (width + 1), a, b);
    }

    private boolean sameEntity(int place, State a, State b) {
        return entityIn(a, place) == entityIn(b, place) && handovers(a, place) == handovers(b, place);
    }

    /** The furthest that any entity which is in both states lies apart. */
    double distance(State a, State b) {
        double furthest = 0;
        for (int place = 0; place < places.length; place++) {
            if (sameEntity(place, a, b)) {
                furthest =
                        Math.max(furthest, Field.POSITION.at(start(place), true).distance(a, b));
            }
        }
        return furthest;
    }

    private int start(int place) {
        return places[place].slot() + 1;
    }
}
