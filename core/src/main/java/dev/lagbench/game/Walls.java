package dev.lagbench.game;

import dev.lagbench.settings.Block;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;

/** Straight walls of no thickness and any height. A body stays a margin away from them. */
public final class Walls {
    private static final Setting<Values> FROM = Setting.of("from", Point.BLOCK, "One end.");
    private static final Setting<Values> TO = Setting.of("to", Point.BLOCK, "The other end.");
    static final Block WALL = Block.of(FROM, TO)
            .suchAs("walls: [{ from: { x: -5m, z: 3m }, to: { x: 5m, z: 3m } }]")
            .checkedBy((wall, reading) -> {
                if (Point.of(wall.get(FROM)).equals(Point.of(wall.get(TO)))) {
                    reading.problem(wall.origin(), "a wall needs two different ends: give 'from' and 'to'");
                }
            });

    /** A wall from a point, along a unit direction. */
    public record Wall(double x, double z, double alongX, double alongZ, double length) {
        static Wall between(Point from, Point to) {
            double dx = to.x() - from.x();
            double dz = to.z() - from.z();
            double length = Math.sqrt(dx * dx + dz * dz);
            return new Wall(from.x(), from.z(), dx / length, dz / length, length);
        }

        /** The share of a move that is made before it comes within the margin of this wall. */
        double reach(double px, double pz, double dx, double dz, double margin) {
            double side = (px - x) * alongZ - (pz - z) * alongX;
            double approach = -Math.signum(side) * (dx * alongZ - dz * alongX);
            if (approach <= 1e-12 || Math.abs(side) - approach >= margin) {
                return 1;
            }
            double share = Math.max(0, Math.abs(side) - margin) / approach;
            double last = Math.min(1, Math.abs(side) / approach);
            double along = (px - x) * alongX + (pz - z) * alongZ;
            double speed = dx * alongX + dz * alongZ;
            double entering = along + speed * share;
            double crossing = along + speed * last;
            return Math.max(entering, crossing) < 0 || Math.min(entering, crossing) > length ? 1 : share;
        }
    }

    private final Wall[] walls;

    /** The two ends of each of a game's walls. */
    public static List<List<Point>> ends(Rules rules) {
        return rules.settings().get(GameSettings.WALLS).stream()
                .map(wall -> List.of(Point.of(wall.get(FROM)), Point.of(wall.get(TO))))
                .toList();
    }

    Walls(List<Values> written) {
        walls = written.stream()
                .map(wall -> Wall.between(Point.of(wall.get(FROM)), Point.of(wall.get(TO))))
                .toArray(Wall[]::new);
    }

    public List<Wall> all() {
        return List.of(walls);
    }

    /** The share of a straight move, from 0 to 1, that is made before the first wall stops it. */
    public double reach(State body, double dx, double dz, double margin) {
        double share = 1;
        for (Wall wall : walls) {
            share = Math.min(share, wall.reach(body.x(), body.z(), dx, dz, margin));
        }
        return share;
    }

    /** Moves a body, sliding along the first wall that it meets. Says whether it met one. */
    public boolean slide(State body, double dx, double dz, double margin) {
        if (walls.length == 0) {
            body.move(dx, 0, dz);
            return false;
        }
        return slideAmongWalls(body, dx, dz, margin);
    }

    private boolean slideAmongWalls(State body, double dx, double dz, double margin) {
        Wall met = null;
        double share = 1;
        for (Wall wall : walls) {
            double reach = wall.reach(body.x(), body.z(), dx, dz, margin);
            if (reach < share) {
                share = reach;
                met = wall;
            }
        }
        body.move(dx * share, 0, dz * share);
        if (met == null) {
            return false;
        }
        double rest = (dx * met.alongX() + dz * met.alongZ()) * (1 - share);
        rest *= reach(body, rest * met.alongX(), rest * met.alongZ(), margin);
        body.move(rest * met.alongX(), 0, rest * met.alongZ());
        return true;
    }
}
