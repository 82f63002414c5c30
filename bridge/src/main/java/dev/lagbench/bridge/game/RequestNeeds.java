package dev.lagbench.bridge.game;

import dev.lagbench.bridge.Json;

/** What one type of request has to carry. A child asks for players and draws, since most steps use neither. */
final class RequestNeeds {
    private static final int MOST_DRAWS = 4096;

    private boolean players;
    private int draws;

    boolean players() {
        return players;
    }

    int draws() {
        return draws;
    }

    /** Learns from a reply, and says whether the request has to be made again. */
    boolean unmet(Json reply) {
        Json need = reply.get("need");
        if (!need.present()) {
            players = reply.get("read_players").flag();
            return false;
        }
        if (need.text().equals("players") && !players) {
            players = true;
        } else if (need.text().equals("draws") && draws < MOST_DRAWS) {
            draws = Math.max(1, 2 * draws);
        } else {
            throw need.expected("players where none were sent, or draws up to " + MOST_DRAWS + " for one step,");
        }
        return true;
    }
}
