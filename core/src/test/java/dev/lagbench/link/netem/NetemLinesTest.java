package dev.lagbench.link.netem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Probe;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetemLinesTest {
    private static Network read(String line, Reading reading) {
        Tree.Entry netem = new Tree.Entry("netem", Origin.DEFAULT, new Tree.Text(line, Origin.DEFAULT));
        Network network = Network.TYPE.read(new Tree.Keys(List.of(netem), Origin.DEFAULT), reading);
        Network.TYPE.validate(network, reading);
        return network;
    }

    private static String meaning(String line) {
        Reading reading = new Reading(60);
        Network network = read(line, reading);
        return reading.problems().stream().map(Problem::message).findFirst().orElse(network.describe(Direction.DOWN));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delay 50ms 10ms loss 1%",
                "NETEM Latency 0.05s 10000usec 25% drop 1 0%",
                "loss random 1% del 50msec 10ms dist uniform",
                "$ sudo /sbin/tc qdisc add dev eth0 root handle 1: netem delay 50ms 10ms loss 1% # mobile",
                "tc qdisc replace dev $IF parent 1:1 netem \\\r\n  delay 50ms 10ms \\\r\n  loss 1%\r\n",
                "delay 50ms\u00a010ms\n\nloss 1%",
                "tc qdisc del dev lo root 2>/dev/null; tc qdisc add dev lo root netem delay 50ms 10ms loss 1% && tc qdisc show",
                "qdisc netem 800b: parent 1:5 limit 1000 delay 50.0ms  10.0ms loss 1%",
                """
                $ tc -s qdisc
                qdisc noqueue 0: dev lo root refcnt 2
                qdisc netem 8001: dev eth0 root refcnt 2 limit 1000 delay 50ms  10ms loss 1% seed 17434265512339874321
                 Sent 980 bytes 10 pkt (dropped 0, overlimits 0 requeues 0)
                 backlog 0b 0p requeues 0
                """,
                """
                qdisc fq_codel 0: dev eth1 root refcnt 2 limit 10240p flows 1024 quantum 1514 target 5ms ecn
                 Sent 980 bytes 10 pkt (dropped 0, overlimits 0 requeues 0)
                 backlog 0b 0p requeues 0
                  maxpacket 98 drop_overlimit 0 new_flow_count 2 ecn_mark 0
                  new_flows_len 0 old_flows_len 0
                qdisc netem 8001: dev eth0 root refcnt 2 limit 1000 delay 50ms  10ms loss 1%
                 Sent 980 bytes 10 pkt (dropped 1, overlimits 0 requeues 0)
                 rate 0bit 0pps backlog 0b 0p requeues 0
                 delayed 10 dropped 1 corrupted 0 duplicated 0 reordered 0 ecn_marked 0
                qdisc fq 8002: dev eth2 root refcnt 2 limit 10000p flow_limit 100p
                 Sent 980 bytes 10 pkt (dropped 0, overlimits 0 requeues 0)
                  flows 3 (inactive 1 throttled 0)
                  gc 0 highprio 0 throttled 2 latency 8us
                  pkts_too_long 0 alloc_errors 0 horizon_drops 1 horizon_caps 0
                """,
                "delay 50ms 10ms\nSent 980 bytes 10 pkt\nloss 1%"
            })
    void everyWayToPasteALineMeansTheSame(String line) {
        assertThat(meaning(line)).isEqualTo("delay 50ms, jitter 10ms, unordered, loss 1%, limit 1000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rate 1mbit                                   | bandwidth 1Mbit/s, queue off
            rate 1Mbps                                   | bandwidth 8Mbit/s
            rate 1kibit                                  | bandwidth 1.024kbit/s
            loss 0.5                                     | loss 0.5%
            loss gemodel p 1% r 10% 1-h 70% 1-k 0.1%     | loss gemodel 1% 10% 70% 0.1%
            loss state 7%                                | loss state 7% 93% 0% 100% 0%
            loss state p13 1% p31 9% p32 2% p23 3% p14 4% | loss state 1% 9% 2% 3% 4%
            delay 1ms reorder 25% dup 1% gap 5           | reorder 25% early, gap 5
            slot 800us 10ms packets 42 bytes 64k         | slot every 0.8ms..10ms
            delay 100                                    | as in 100ms or 100us
            rate 50%                                     | 'rate 50%' needs one of tc's units
            loss 101%                                    | from 0% to 100%
            loss 5% 25%                                  | 'loss gemodel 3.75% 71.25%' for that share in bursts
            loss 0.3% 25%                                | Write 'loss 0%' for what Linux does
            duplicate 1% 50%                             | or 'duplicate 1%'
            corrupt 1% 50%                               | or 'corrupt 1%'
            delay 10ms reorder 25% 50%                   | or 'reorder 25%'
            delay 1s 1s 50%                              | a correlation on 'delay'
            loss 1% ecn                                  | 'ecn' is not supported
            delay 9ms 1ms distribution experimental      | 'distribution experimental' is not supported
            delay 9ms distribution normal                | needs a delay and a jitter
            slot distribution normal 1ms 1ms             | 'slot distribution' is not supported
            slot 5ms delay 9ms 1ms                       | 'slot' is not supported with a jitter
            rate 1mbit 20                                | 'packetoverhead' of 'rate' is not supported
            rate 1mbit cellsize 53                       | 'cellsize' of 'rate' is not supported
            reorder 5%                                   | needs a 'delay'
            delay 9ms gap 5                              | 'gap' needs 'reorder'
            loss state 60% 50% 60%                       | over 100%
            delay 1ms latency 2ms                        | given twice
            dealy 5ms                                    | did you mean 'delay'
            delay                                        | needs a value
            tc qdisc add dev a root tbf rate 1mbit       | 'tbf' is not netem
            netem delay 1ms; netem delay 2ms             | more than one netem line
            tc qdisc del dev a root                      | found no netem options
            """)
    void aLineIsHonouredOrRefusedByName(String line, String expected) {
        assertThat(meaning(line)).contains(expected);
    }

    @Test
    void linuxLosesFarLessThanACorrelatedLineAsks() {
        assertThat(meaning("loss 5% 25%")).containsPattern("'loss 0\\.(18|19|2)%' for what Linux does");
    }

    @Test
    void aLineIsTheWholeLinkUnlessItLiesOnAPreset() {
        String full = "netem: delay 9ms 1ms loss gemodel 1% corrupt 1% reorder 1% duplicate 1% rate 1mbit slot 1ms";
        assertThat(Networks.of(full, "netem: loss 2%").describe(Direction.UP))
                .isEqualTo("delay 0ms, loss 2%, limit 1000");
        assertThat(Networks.of(full, "netem: off").describe(Direction.UP)).isEqualTo("delay 0ms");
        assertThat(Networks.of("preset: unity-4g, netem: loss 2%").describe(Direction.UP))
                .isEqualTo("delay 100ms, jitter 20ms, unordered, loss 2%, limit 1000");
        assertThat(Networks.of("latency: 8ms, loss: 3%, netem: delay 1s loss state 1%")
                        .describe(Direction.UP))
                .isEqualTo("delay 4ms, loss 3%, limit 1000");
    }

    @Test
    void anyJumbleIsRefusedOrPlaysAndLoadsAgain() {
        String[] words = ("delay 10ms|delay 50ms 9ms|loss 5%|loss gemodel 1|loss state 9 9|reorder 50%|gap 3|rate 9kbit"
                        + "|slot 3ms|packets 2|bytes 1k|limit 5|corrupt 9|duplicate 100|distribution pareto|seed 1|0|100%"
                        + "|1e99s|1e-99|-1|99999999999999999999|1us|1min|.|%|\\|;|\n|#|qdisc|netem|dev|loss|rate|slot|limit|p|é|d")
                .split("\\|");
        Random random = new Random(4);
        int taken = 0;
        for (int i = 0; i < 4000; i++) {
            StringBuilder line = new StringBuilder();
            for (int left = random.nextInt(6); left >= 0; left--) {
                line.append(words[random.nextInt(random.nextBoolean() ? 16 : words.length)])
                        .append(' ');
            }
            Reading reading = new Reading(60);
            Network network = read(line.toString(), reading);
            if (reading.problems().isEmpty()) {
                taken++;
                assertThat(Probe.of(network, LinkTimeline.none(Nanos.NEVER, Nanos.NEVER), 1, 30, 2, 100))
                        .as(line.toString())
                        .isEqualTo(Probe.of(Networks.written(Network.TYPE, network), 30, 2, 100));
            }
        }
        assertThat(taken).isBetween(400, 3600);
    }
}
