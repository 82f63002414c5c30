package dev.lagbench.observe;

import static dev.lagbench.observe.Observed.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.View;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On the screen, a shot from (1, 2) hits a target at (31, 42) on tick 50. Its line runs along (0.6, 0.8). */
class ShotTraceTest {
    private final Observed run = new Observed(10_000, Metrics.ROLLBACKS);
    private final State present = state(99, 99);
    private final ServerTicks ticks = new ServerTicks();
    private final ShotTrace shots = new ShotTrace(
            run.context,
            run.counters,
            new OtherPlayers(Crowd.of(List.of(state(1, 2), present)), player -> present, ticks));
    private final TracedPress press = new TracedPress(Observed.RULES.commands().get(0), 1, 0);
    private final List<ShotFinding> found = new ArrayList<>();

    ShotTraceTest() {
        ticks.stepped(0, 0, 1e7);
        run.counters.listener = new IncidentListener() {
            @Override
            public void shot(Press shot, ShotFinding finding, long at) {
                found.add(finding);
            }
        };
        press.number = 50;
        press.judgedOn = 50;
        press.shown = true;
        shots.onScreen(press, shot(1, state(1, 2), state(31, 42), 50));
    }

    private static Shot shot(int hit, State shooter, State target, double tick) {
        return new Shot(hit, shooter, View.of(tick, Crowd.of(List.of(shooter, target)), false));
    }

    private ShotFinding miss(State shooter, State target, double tick) {
        shots.cast(shot(Step.NOBODY, shooter, target, tick));
        shots.judged(press, Verdict.ACCEPTED);
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    /** The target is off across the line by 2m. The shooter is off by so much across it, and so much along it. */
    @ParameterizedTest
    @CsvSource({"1, 0, PAST_LIMIT", "3, 0, OWN_POSITION", "1, 20, PAST_LIMIT", "2, 20, OWN_POSITION"})
    void whoeverWasFurtherOffAcrossTheLineIsToBlame(double across, double along, DenialCause cause) {
        State shooter = state(1 - 0.8 * across + 0.6 * along, 2 + 0.6 * across + 0.8 * along);
        ShotFinding finding = miss(shooter, state(31 + 0.8 * 2, 42 - 0.6 * 2), 60);
        assertThat(finding.denial()).isEqualTo(cause);
        assertThat(finding.passedBy()).isCloseTo(across + 2, within(1e-9));
    }

    /** Only going too little far back can be the fault of a command that ran late. */
    @ParameterizedTest
    @CsvSource({
        "60, 50, PAST_LIMIT",
        "60, 51, COMMAND_LATE",
        "40, 50, TOO_FAR_BACK",
        "40, 51, TOO_FAR_BACK",
        "50, 50, GUESSED_POSITION"
    })
    void theTickThatTheServerWentBackToGivesTheCause(double tick, long judgedOn, DenialCause cause) {
        press.judgedOn = judgedOn;
        assertThat(miss(state(1, 2), state(35, 42), tick).denial()).isEqualTo(cause);
    }

    @Test
    void aServerThatNamesTheRightTickButJudgesByThePresentDidNotRewind() {
        assertThat(miss(state(1, 2), present, 50).denial()).isEqualTo(DenialCause.NO_REWIND);
    }

    /** A press that the player never saw take effect was no shot. */
    @ParameterizedTest
    @CsvSource({"true, 1", "false, 0"})
    void aRefusedShotIsDeniedIfItWasShown(boolean shown, long denied) {
        press.shown = shown;
        press.allowed = true;
        press.serverVerdict = Verdict.FAULTED;
        shots.judged(press, Verdict.FAULTED);
        assertThat(run.count(Metrics.SHOTS)).isEqualTo(denied);
        assertThat(run.count(DenialCause.REFUSED.counter())).isEqualTo(denied);
    }

    /** The request was sent twice. One that timed out and is still on its way is left for the server to judge. */
    @ParameterizedTest
    @CsvSource({"2, true, , COMMAND_LOST", "1, true, , ", "1, false, , COMMAND_LATE", "1, true, REQUEST_LATE, REFUSED"})
    void aShotThatTheClientGivesUpOnIsDeniedForItsRequestsFate(
            int lost, boolean timedOut, TimeoutCause ignoredFor, DenialCause cause) {
        press.requestsSent = 2;
        press.requestsLost = lost;
        press.timedOut = timedOut;
        press.ignoredFor = ignoredFor;
        shots.closed(press);
        assertThat(found)
                .extracting(ShotFinding::denial)
                .isEqualTo(Stream.ofNullable(cause).toList());
    }
}
