import java.util.ArrayDeque;
import org.HdrHistogram.Histogram;
import umontreal.ssj.randvar.NormalACRGen;
import umontreal.ssj.randvar.NormalGen;
import umontreal.ssj.rng.LFSR113;
import umontreal.ssj.rng.RandomStream;
import umontreal.ssj.simevents.Event;
import umontreal.ssj.simevents.Sim;
import umontreal.ssj.simevents.eventlist.DoublyLinked;
import umontreal.ssj.simevents.eventlist.Henriksen;

/**
 * The work of w1.yaml on SSJ's simevents, with its fastest generators. Arguments: players, simulated seconds, and the
 * event list: "linked" is the fastest for one player, and "henriksen" for more.
 */
public final class Ssj {
    static final double STEP = 5.0 / 60;
    static final Histogram delays = new Histogram(10_000_000, 3);
    static long sent, delivered, corrections, replayed;

    record Input(int seq, double dx, double dy) {}

    abstract static class Packet extends Event {
        double delay;

        abstract void receive();

        @Override
        public void actions() {
            delivered++;
            delays.recordValue((long) (delay * 1e6));
            receive();
        }
    }

    static final class Link {
        final RandomStream random = new LFSR113();
        final NormalGen latency = new NormalACRGen(random, 0.075, 0.010);

        void send(Packet p) {
            sent++;
            if (random.nextDouble() < 0.02) {
                return;
            }
            p.delay = Math.max(0, latency.nextDouble());
            p.schedule(p.delay);
        }
    }

    /** One client and the server's state for it; the event is the client's tick. */
    static final class Session extends Event {
        final RandomStream player = new LFSR113();
        final Link up = new Link(), down = new Link();
        final ArrayDeque<Input> pending = new ArrayDeque<>();
        Input older, old;
        double x, y, dx = 1, dy, serverX, serverY;
        int seq, lastTick, lastSeq;

        @Override
        public void actions() {
            if (player.nextDouble() < 1.0 / 32) {
                double angle = player.nextInt(0, 7) * Math.PI / 4;
                dx = Math.cos(angle);
                dy = Math.sin(angle);
            }
            Input a = older, b = old, c = new Input(++seq, dx, dy);
            older = b;
            old = c;
            x += dx * STEP;
            y += dy * STEP;
            pending.add(c);
            up.send(new Packet() {
                @Override
                void receive() {
                    apply(a);
                    apply(b);
                    apply(c);
                }
            });
            schedule(1.0 / 60);
        }

        void apply(Input in) {
            if (in == null || in.seq <= lastSeq) {
                return;
            }
            serverX += in.dx * STEP;
            serverY += in.dy * STEP;
            lastSeq = in.seq;
        }

        void sendSnapshot(int tick) {
            int ack = lastSeq;
            double sx = serverX, sy = serverY;
            down.send(new Packet() {
                @Override
                void receive() {
                    reconcile(tick, ack, sx, sy);
                }
            });
        }

        void reconcile(int tick, int ack, double px, double py) {
            if (tick <= lastTick) {
                return;
            }
            lastTick = tick;
            while (!pending.isEmpty() && pending.peek().seq <= ack) {
                pending.remove();
            }
            for (Input in : pending) {
                px += in.dx * STEP;
                py += in.dy * STEP;
            }
            replayed += pending.size();
            if ((px - x) * (px - x) + (py - y) * (py - y) > 1e-8) {
                corrections++;
            }
            x = px;
            y = py;
        }
    }

    public static void main(String[] args) {
        int n = Integer.parseInt(args[0]);
        long start = System.nanoTime();
        Sim.init(
                switch (args[2]) {
                    case "henriksen" -> new Henriksen();
                    case "linked" -> new DoublyLinked();
                    default -> throw new IllegalArgumentException("unknown variant " + args[2]);
                });
        Session[] sessions = new Session[n];
        for (int i = 0; i < n; i++) {
            sessions[i] = new Session();
            sessions[i].schedule(i / 60.0 / n);
        }
        new Event() {
            int tick;

            @Override
            public void actions() {
                tick++;
                for (Session s : sessions) {
                    s.sendSnapshot(tick);
                }
                schedule(0.05);
            }
        }.schedule(0.05);
        new Event() {
            @Override
            public void actions() {
                Sim.stop();
            }
        }.schedule(Long.parseLong(args[1]));
        Sim.start();
        System.out.println("wall=" + (System.nanoTime() - start) / 1e9 + " sent=" + sent + " delivered=" + delivered
                + " corrections=" + corrections + " replayed=" + replayed
                + " p99_us=" + delays.getValueAtPercentile(99));
    }
}
