package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.exec.Runner;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Peer;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.ServerReport;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvariantsTest {
    private static final String BLINKS = """
            runs: 1
            duration: 5s
            network: { latency: 100ms }
            players: [ { script: [ { move: forward }, { press: blink, at: 1s } ] } ]
            timeline: [ { at: 3s, event: teleport } ]
            """;

    private static final Tampering.Hook SKIP = call -> null;
    private static final Tampering.Hook TWICE = call -> {
        call.proceed();
        return call.proceed();
    };

    private static Violation breaks(
            String check, Class<?> type, String method, Tampering.Hook hook, String... settings) {
        List<Violation> violations = new Runner(new Tampering(type, method, hook).of(BLINKS, settings))
                .play(7)
                .violations();
        assertThat(violations).extracting(Violation::check).containsExactly(check);
        return violations.get(0);
    }

    @Test
    void wrappingAloneChangesNothing() {
        assertThat(Played.play(new Tampering(Client.class, "onPress", Tampering.Call::proceed).of(BLINKS))
                        .tally())
                .isEqualTo(Played.play(BLINKS).tally());
    }

    @ParameterizedTest
    @ValueSource(strings = {"netcode.model=intent", "netcode.model=replay"})
    void aCommandResolvedTwiceOrNever(String model) {
        Violation twice = breaks("resolved_once", ClientReport.class, "resolved", TWICE, model);
        assertThat(List.of(twice.run(), twice.player())).containsExactly(7, 1);
        assertThat(twice.atNanos()).isBetween(1_100_000_000L, 1_200_000_000L);
        assertThat(breaks("resolved_once", Client.class, "onPress", SKIP, model).message())
                .contains("blink", "never resolved");
    }

    @Test
    void aCommandOrAnInputAppliedTwice() {
        assertThat(breaks("applied_once", ServerReport.class, "judged", TWICE).message())
                .contains("blink");
        assertThat(breaks("applied_once", ServerReport.class, "applied", TWICE).message())
                .contains("input");
    }

    @Test
    void aBufferPastItsBound() {
        breaks("bounded_buffers", ClientReport.class, "buffer", call -> {
            call.args()[2] = 3;
            return call.proceed();
        });
    }

    @Test
    void aClientThatTakesAnOldSnapshot() {
        breaks(
                "snapshots_advance",
                ClientReport.class,
                "snapshot",
                call -> {
                    call.args()[0] = true;
                    return call.proceed();
                },
                "network.down.reorder={rate: 20%, by: 200ms}");
    }

    @Test
    void aClientThatKeepsWalkingOffTheServersState() {
        Violation violation = breaks("ends_agree", Client.class, "onTick", call -> {
            ((Client) call.target()).state().move(1, 0, 0);
            return call.proceed();
        });
        assertThat(violation.message()).contains("position");
    }

    @Test
    void aClientThatIgnoresTheServer() {
        breaks("ends_agree", Client.class, "onMessage", SKIP, "players=[{script: [{move: forward}]}]");
    }

    @Test
    void aPeerThatDropsAPressOrConfirmsNoFrame() {
        // The blink at 1s is never resolved; and with no frame confirmed, the peers' ends cannot be shown to agree.
        assertThat(peersBreak(Peer.class, "onPress")).containsOnly("resolved_once");
        assertThat(peersBreak(PeerReport.class, "confirmedFrame")).containsOnly("ends_agree");
    }

    private static List<String> peersBreak(Class<?> type, String skipped) {
        return new Runner(new Tampering(type, skipped, SKIP).of(BLINKS, "netcode.model=peer", "players.1.count=2"))
                .play(7).violations().stream().map(Violation::check).toList();
    }

    @Test
    void anOutcomeOnAClient() {
        breaks("client_outcome", ClientNode.class, "readControls", call -> {
            ((ClientNode) call.target()).simulation().outcome(0, victim -> {});
            return call.proceed();
        });
    }

    /** No netcode can make a packet vanish, so this reaches into the link. */
    @Test
    void aPacketThatVanishes() {
        breaks("packets_accounted", ClientNode.class, "firstState", call -> {
            Object sender = field(call.target(), "up").get(call.target());
            Object pipe = field(sender, "channel").get(sender);
            field(pipe, "everSent").setLong(pipe, 1);
            return call.proceed();
        });
    }

    @Test
    void aValueTooLargeToHoldIsRefused() {
        // 2^50 micrometres.
        assertThat(Played.play(recording(1_125_899_906)).max("correction_size"))
                .isCloseTo(1.1259e9, withinPercentage(0.1));
        assertThatThrownBy(() -> Played.play(recording(1_125_899_907)))
                .hasMessageContaining("'correction_size' takes numbers from zero up to 1125899906, not 1.125899907E9");
    }

    private static Scenario recording(double metres) {
        return new Tampering(ClientReport.class, "snapshot", call -> {
                    ((ClientReport) call.target()).record(Metrics.CORRECTION_SIZE, metres);
                    return call.proceed();
                })
                .of(BLINKS);
    }

    private static java.lang.reflect.Field field(Object owner, String name) throws NoSuchFieldException {
        var field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
