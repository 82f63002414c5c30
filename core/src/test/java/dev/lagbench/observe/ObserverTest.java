package dev.lagbench.observe;

import static dev.lagbench.observe.Observed.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Shot;
import dev.lagbench.game.Step;
import dev.lagbench.game.View;
import dev.lagbench.link.Link;
import dev.lagbench.link.Rig;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import dev.lagbench.node.ServerReport;
import dev.lagbench.results.Violation;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One player, who plays for ten seconds, and whose netcode's reports are made by hand. Times are in milliseconds. */
class ObserverTest {
    private static final Controls HELD = Controls.beforePlay(Observed.RULES.inputs());
    private static final Metric.Counter OWN = Metric.counter("own", "");

    private final Observed run = new Observed(
            10_000,
            Metrics.INPUTS,
            Metrics.INPUTS_LOST,
            Metrics.LEAD,
            Metrics.UNREACHED,
            Metrics.CORRECTIONS,
            Metrics.TIMEOUTS,
            TimeoutCause.ACK_LOST.counter(),
            Metrics.CONFIRM_TIME,
            OWN);
    private final Link link = new Rig("delay: 50", LinkTimeline.none(run.context.playEnd(), Nanos.NEVER)).link;
    private final HostTime clientTime = new HostTime(run.clock);
    private final Observer observer = new Observer(run.context, 0, run.meter, link, clientTime);
    private final ClientReport client = observer.clientReport();
    private final ServerReport server = observer.serverReport();

    private record Inputs(long firstInput, int inputCount) implements Message {
        @Override
        public int bytes() {
            return inputCount;
        }
    }

    private record Request(List<Press> requests) implements Message {
        @Override
        public int bytes() {
            return 1;
        }
    }

    private Press press() {
        return observer.press(Observed.RULES.commands().get(0), Step.NOBODY, run.clock.now());
    }

    /** The client takes a snapshot that was sent just now. */
    private void snapshot() {
        Packet packet = new Packet(1);
        packet.depart(run.clock.now());
        packet.arrive(run.clock.now());
        clientTime.handling(packet);
        client.snapshot(true);
    }

    /** A snapshot puts the client a metre east after this input. It had predicted every state at the origin. */
    private void correct(long number) {
        snapshot();
        client.corrected(new Correction(number, state(0), state(1), 1, 0, false, null, each -> state(0)));
    }

    private void agreeAfterPlay() {
        run.at(10_000);
        makeInputs(1, 1);
        server.applied(1, state(0));
    }

    private List<String> brokenAtTheEnd() {
        observer.finish();
        return run.context.violations().stream().map(Violation::check).toList();
    }

    private void makeInputs(long first, long last) {
        LongStream.rangeClosed(first, last).forEach(number -> client.madeInput(number, HELD, state(0)));
    }

    /** Inputs 3 to 5 reach the server while the player has no session, and have their turn once it is back. */
    @ParameterizedTest
    @CsvSource({"2, 1", "3, 0", "5, 0", "6, 1"})
    void anInputThatWasTurnedAwayWasNotLost(long number, long lost) {
        makeInputs(1, 6);
        observer.serverReceives(new Inputs(1, 1));
        observer.setConnected(false);
        observer.serverReceives(new Inputs(3, 2));
        observer.serverReceives(new Inputs(5, 1));
        observer.serverReceives(new Inputs(9, 0));
        observer.setConnected(true);
        server.missed(number, null, state(0));
        observer.finish();
        assertThat(run.count(Metrics.INPUTS_LOST)).isEqualTo(lost);
    }

    @ParameterizedTest
    @CsvSource({"0, ''", "1, ends_agree"})
    void theEndsHaveToAgreeAgainOnceTheServerMovesThePlayer(double metres, String broken) {
        agreeAfterPlay();
        observer.serverWatcher().changed(Cause.SERVER_EVENT, state(0), state(metres));
        assertThat(String.join(", ", brokenAtTheEnd())).isEqualTo(broken);
    }

    @Test
    void aStateFromBeforeTheServerMovedThePlayerShowsNoAgreement() {
        run.at(10_000);
        server.applied(1, state(0));
        observer.serverWatcher().changed(Cause.SERVER_EVENT, state(0), state(1));
        makeInputs(1, 1);
        assertThat(brokenAtTheEnd()).containsExactly("ends_agree");
    }

    @Test
    void aPlayerSettlesOnceNoPressIsOpenOrOnItsWayAndThenCountsNoMore() {
        Press press = press();
        agreeAfterPlay();
        assertThat(observer.settle()).isFalse();
        client.timedOut(press);
        link.up().send(new MessagePacket(new Request(List.of(press))), run.at(10_000));
        assertThat(observer.settle()).isFalse();
        link.up().poll(run.at(10_050));
        correct(1);
        assertThat(observer.settle()).isTrue();
        correct(2);
        assertThat(run.count(Metrics.CORRECTIONS)).isEqualTo(1);
    }

    @Test
    void endsThatStillStepAreWaitedForUpToALimit() {
        makeInputs(1, 5);
        server.applied(7, state(0));
        assertThat(observer.creeping(3)).isTrue();
        assertThat(observer.creeping(3)).isFalse();
        server.applied(8, state(0));
        assertThat(observer.creeping(3)).isFalse();
    }

    /** The link is cleared of faults 10s after play. */
    @ParameterizedTest
    @CsvSource({"19999, 0", "20000, 1"})
    void aClientIsUnreachedUnlessASnapshotComesBeforeTheLinkIsCleared(long time, long unreached) {
        run.at(time);
        snapshot();
        observer.finish();
        assertThat(run.count(Metrics.UNREACHED)).isEqualTo(unreached);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aContactThatOnlyOneEndSawIsTheCause(boolean onClient) {
        (onClient ? observer.clientWatcher() : observer.serverWatcher()).touched(1);
        correct(1);
        assertThat(run.count(Cause.OTHER_PLAYER.counter())).isEqualTo(1);
    }

    @Test
    void aPressThatRanLateIsTheCause() {
        server.pressedLate(1, state(1));
        correct(1);
        assertThat(run.count(Cause.INPUT_LATE.counter())).isEqualTo(1);
    }

    /** The first change leaves the ends a nanometre apart, which is within any tolerance. */
    @ParameterizedTest
    @CsvSource({"0, OTHER_PLAYER", "1e-9, OTHER_PLAYER", "1, SERVER_EVENT"})
    void theCauseIsTheEarliestChangeThatPassesTheTolerance(double metres, Cause cause) {
        observer.serverWatcher().changed(Cause.SERVER_EVENT, state(0), state(metres));
        server.applied(1, state(metres));
        observer.serverWatcher().changed(Cause.OTHER_PLAYER, state(metres), state(1));
        correct(1);
        assertThat(run.count(cause.counter())).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"0, DRIFT", "1e-9, OTHER_PLAYER"})
    void aDifferenceWithinToleranceIsTheCauseWhenItGrowsUnlessItHadGone(double metres, Cause cause) {
        observer.serverWatcher().changed(Cause.OTHER_PLAYER, state(0), state(1e-9));
        snapshot();
        client.confirmed(1, state(0), state(1e-9));
        client.confirmed(2, state(0), state(metres));
        correct(3);
        assertThat(run.count(cause.counter())).isEqualTo(1);
    }

    /** Each write to a streamed field outdates the one before, and so does any other change. */
    @Test
    void aChangeWithinToleranceOutweighsStreamedWrites() {
        snapshot();
        observer.serverWatcher().streamed(state(1e-9));
        client.confirmed(1, state(0), state(1e-9));
        observer.serverWatcher().changed(Cause.OTHER_PLAYER, state(0), state(1e-9));
        observer.serverWatcher().streamed(state(1e-9));
        client.confirmed(2, state(0), state(1e-9));
        correct(3);
        assertThat(run.count(Cause.OTHER_PLAYER.counter())).isEqualTo(1);
    }

    @Test
    void aMissedInputComesBeforeWhatElseHappenedOnItsTick() {
        makeInputs(1, 1);
        observer.clientWatcher().touched(1);
        server.missed(1, null, state(1));
        correct(1);
        assertThat(run.count(Cause.INPUT_LOST.counter())).isEqualTo(1);
    }

    @Test
    void aTickWithNoInputIsBlamedOnWhatHeldTheClientUpThenHoweverLateItShows() {
        run.at(1000);
        client.historyFull();
        server.missed(1, null, state(1));
        run.at(5000);
        correct(1);
        assertThat(run.count(Cause.HISTORY_FULL.counter())).isEqualTo(1);
    }

    @Test
    void aShotThatTheServerDropsIsDeniedThoughTheClientNeverHears() {
        Observed shooting = new Observed(10_000, Metrics.SHOTS);
        Observer shooter = new Observer(shooting.context, 0, shooting.meter, link, new HostTime(shooting.clock));
        Crowd players = Crowd.of(List.of(state(0), state(5)));
        shooter.measureAgainst(new OtherPlayers(players, players::get, new ServerTicks()));
        Press press = shooter.press(Observed.RULES.commands().get(0), 1, 0);
        shooter.clientReport().shot(press, new Shot(1, state(0), View.of(Double.NaN, players, false)));
        shooter.serverReport().ignored(press, TimeoutCause.REQUEST_LATE);
        assertThat(shooting.count(DenialCause.REFUSED.counter())).isEqualTo(1);
    }

    /** Far more changes than are kept. Those in the middle are the cause until a snapshot has shown the last. */
    @Test
    void changesThatWereForgottenAreStillTheCause() {
        for (int number = 1; number <= 600; number++) {
            server.applied(number, state(1));
            observer.serverWatcher().changed(Cause.SERVER_EVENT, state(0), state(1));
        }
        List.of(200, 300, 600, 601).forEach(this::correct);
        assertThat(run.count(Cause.SERVER_EVENT.counter())).isEqualTo(3);
        assertThat(run.count(Cause.DRIFT.counter())).isEqualTo(1);
    }

    /** The request is sent twice, and the server has not judged it when the correction comes. */
    @ParameterizedTest
    @CsvSource({"1, INPUT_LATE, REQUEST_LATE", "2, INPUT_LOST, REQUEST_LOST"})
    void aPressIsLostOnlyIfEveryRequestIs(int lost, Cause cause, TimeoutCause why) {
        Press press = press();
        client.predicted(press, 1, true, true);
        Request request = new Request(List.of(press));
        observer.clientSends(request);
        observer.clientSends(request);
        IntStream.range(0, lost).forEach(each -> Observer.LOSSES.lost(new MessagePacket(request), LossReason.RANDOM));
        correct(1);
        client.timedOut(press);
        assertThat(run.count(cause.counter())).isEqualTo(1);
        assertThat(run.count(why.counter())).isEqualTo(1);
    }

    @Test
    void netcodesOwnCountsAndSamplesCountDuringPlayAlone() {
        for (long time : new long[] {0, 9999, 10_000}) {
            run.at(time);
            client.count(OWN, 3);
            client.count(TimeoutCause.ACK_LOST.counter(), 5);
            client.record(Metrics.CONFIRM_TIME, 1.5);
        }
        assertThat(run.count(OWN)).isEqualTo(2 * 3);
        assertThat(run.count(Metrics.TIMEOUTS)).isEqualTo(2 * 5);
        assertThat(run.samples(Metrics.CONFIRM_TIME).count()).isEqualTo(2);
        assertThat(run.samples(Metrics.CONFIRM_TIME).mean()).isEqualTo(1500);
    }

    /** The client makes input 5 when the server is 5ms, or 0.3 ticks, past its turn for input 2. */
    @Test
    void theLeadCountsThePartOfATickThatTheServerIsInto() {
        makeInputs(1, 4);
        run.at(1000);
        run.context.server().ticks();
        server.applied(2, state(0));
        run.at(1005);
        makeInputs(5, 5);
        assertThat(observer.lead()).isCloseTo(5 - 2 - 0.3, within(1e-9));
    }
}
