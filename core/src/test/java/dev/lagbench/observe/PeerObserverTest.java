package dev.lagbench.observe;

import static dev.lagbench.observe.Observed.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.link.Rig;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.Press;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two peers, who play for ten seconds. Times are in milliseconds. */
class PeerObserverTest {
    private final Observed run =
            new Observed(10_000, Metrics.COMMANDS, Metrics.REFUSED, Metrics.refused("faulted"), Metrics.CONFIRM_TIME);
    private final Pipe pipe = new Rig("delay: 50").link.up();
    private final HostTime hostTime = new HostTime(run.clock);
    private final List<PeerObserver> peers = new ArrayList<>();
    private final PeerObserver first;
    private final PeerObserver second;

    PeerObserverTest() {
        PeerObserver.join(peers, run.context, run.meter, new HostTime(run.clock), Map.of(1, pipe));
        PeerObserver.join(peers, run.context, new Meter(), hostTime, Map.of());
        first = peers.get(0);
        second = peers.get(1);
    }

    private static Packet sentAt(long now) {
        Packet packet = new Packet(1);
        packet.depart(now);
        return packet;
    }

    private List<String> brokenAtTheEnd() {
        run.at(10_000);
        first.finish();
        return run.context.violations().stream()
                .map(each -> each.check() + ": " + each.message())
                .toList();
    }

    @Test
    void aPacketThatVanishesBreaksAnInvariant() throws ReflectiveOperationException {
        java.lang.reflect.Field sent = pipe.getClass().getDeclaredField("everSent");
        sent.setAccessible(true);
        sent.setLong(pipe, 1);
        assertThat(brokenAtTheEnd()).singleElement().asString().startsWith("packets_accounted");
    }

    @Test
    void aPeerHasSettledOnceItsPressesFramesAndPacketsAreDone() {
        Press press = first.press(Observed.RULES.commands().get(0), Step.NOBODY, 0);
        assertThat(first.settled()).isFalse();
        first.resolved(press, Verdict.ACCEPTED);
        assertThat(first.settled()).isTrue();
        second.madeInput(0);
        assertThat(first.settled()).isFalse();
        first.confirmedFrame(0, 0);
        assertThat(first.settled()).isTrue();
        pipe.send(new Packet(1), 0);
        assertThat(first.settled()).isFalse();
    }

    /** Only a loss in the second before the stop is named, and peers that stop within 2s stop together. */
    @ParameterizedTest
    @CsvSource({"6900, every peer", "7000, this peer"})
    void aStopIsDatedAndTracedToTheLossBeforeIt(long otherStops, String who) {
        first.madeInput(9);
        first.lost(sentAt(run.at(1000)), LossReason.QUEUE);
        run.at(4400);
        first.confirmedFrame(3, 0);
        first.lost(sentAt(run.at(4500)), LossReason.RANDOM);
        first.lost(sentAt(run.at(4600)), LossReason.BURST);
        second.lost(sentAt(nanos(3900)), LossReason.OUTAGE);
        run.at(5000);
        first.confirmedFrame(4, 0);
        run.at(otherStops);
        second.confirmedFrame(4, 0);
        assertThat(brokenAtTheEnd())
                .containsExactly("ends_agree: " + who + " froze at " + Wording.time(nanos(5000))
                        + ", after a packet was lost at " + Wording.time(nanos(4500))
                        + " (random), and no frame after 4 was ever confirmed");
    }

    @Test
    void packetsThatStopArrivingCutOffTheSenderAndTheReceiver() {
        for (long time = 0; time < 10_000; time += 20) {
            Packet packet = sentAt(run.at(time));
            first.sends(1);
            packet.arrive(nanos(time));
            hostTime.handling(packet);
            if (time <= 7000) {
                second.receives(0);
            }
        }
        List<Downtime.Span> spans = new ArrayList<>();
        first.downtime().outgoing.stillOpen(nanos(10_000), spans::add);
        second.downtime().incoming.stillOpen(nanos(10_000), spans::add);
        Downtime.Span cut = new Downtime.Span(DowntimeCause.CUT_OFF, nanos(7000), nanos(10_000));
        assertThat(spans).containsExactly(cut, cut);
    }

    @Test
    void aPressThatWasPredictedAndRefusedHasAConfirmTimeButIsNoRollback() {
        Press press = first.press(Observed.RULES.commands().get(0), Step.NOBODY, 0);
        first.predicted(press, 0, true, true);
        run.at(2);
        first.resolved(press, Verdict.FAULTED);
        assertThat(run.samples(Metrics.CONFIRM_TIME).mean()).isEqualTo(2000);
        assertThat(run.count(Metrics.ROLLBACKS)).isZero();
    }

    /** With no misprediction reported, the rewind's own time decides. Otherwise that of the input does. */
    @Test
    void aRewindCountsIfItBelongsToPlay() {
        first.rewound(3, null, null);
        assertThat(run.count(Metrics.REWINDS)).isEqualTo(1);
        second.madeInput(0);
        run.at(10_000);
        first.rewound(3, null, null);
        assertThat(run.count(Metrics.REWINDS)).isEqualTo(1);
        first.mispredicted(1, 0, false);
        first.rewound(3, null, null);
        assertThat(run.count(Metrics.REWINDS)).isEqualTo(2);
    }
}
